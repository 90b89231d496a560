"""citedesk gaps."""

import json
from typing import Any

from citedesk.commands.display import say


def show_gaps(found: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        print(json.dumps(found, indent=2))
        return
    for gap in found:
        thumbs = f"  (thumbs down: {gap['thumbs_down']})" if gap["thumbs_down"] else ""
        say(f"{gap['count']:>5}  {gap['question']}{thumbs}")
        for wording in gap["wordings"][1:]:
            say(f"       also: {wording}")
    if not found:
        say("No gaps: nothing has gone unanswered or been thumbed down.")
