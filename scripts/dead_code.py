"""Lists the functions, classes and constants that only tests use, or nothing does. Run: python scripts/dead_code.py"""

import sys
from pathlib import Path

from vulture import Vulture

ROOT = Path(__file__).resolve().parents[1]
_REGISTERED = [
    "@router.*",
    "@_pages.*",
    "@app.*",
    "@*.command",
    "@*.callback",
    "@*_validator",
    "@sa.event.*",
    "@server.tool",
]
_CALLED_BY_A_LIBRARY = [
    *("upgrade", "process_bind_param", "process_result_value", "missing_host_key", "add_messages", "FUNCTIONS"),
    *(
        "on_messages",
        "on_reset",
        "produced_message_types",
        "supports_function_calling",
        "_run",
        "_create_initial_state",
    ),
]
_NAMED_BY_THE_TASKS = ["check_job_application_status", "check_appointment_status"]


def main() -> None:
    finder = Vulture(ignore_names=_CALLED_BY_A_LIBRARY + _NAMED_BY_THE_TASKS, ignore_decorators=_REGISTERED)
    finder.scavenge([*ROOT.glob("*.py"), *(ROOT / name for name in ("citedesk", "eval", "scripts"))])
    # Vulture cannot see a field being read by a page or a library.
    dead = [one for one in finder.get_unused_code() if one.typ not in ("variable", "attribute") or one.name.isupper()]
    sys.exit("\n".join(one.get_report() for one in dead) or None)


if __name__ == "__main__":
    main()
