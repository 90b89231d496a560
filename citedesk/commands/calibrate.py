"""citedesk calibrate: refit the gate on an owner's labelled questions."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from citedesk.commands.display import ProgressLines, say
from citedesk.commands.options import PackOption
from citedesk.errors import InputError


def calibrate(
    cases: Annotated[Path | None, typer.Option(help="Labelled questions, CSV or JSONL, as for citedesk eval.")] = None,
    error_rate: Annotated[float, typer.Option(help="The share of answers that may be wrong.")] = 0.1,
    sure_error_rate: Annotated[float, typer.Option(help="The share of sure answers that may be wrong.")] = 0.05,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the gate that citedesk ships with.")] = False,
    pack: PackOption = None,
) -> None:
    """Refit when the desk answers and when it is sure, on your own labelled questions."""
    from citedesk.admin.calibration import Calibrated, calibrate_gate, check_request
    from citedesk.admin.relay import find_server
    from citedesk.evaluation.cases import load_cases
    from citedesk.library.store import Library
    from citedesk.search.stored_gate import drop_gate
    from citedesk.storage.workspace import open_workspace

    if reset == (cases is not None):
        raise InputError("Give either --cases FILE, to calibrate, or --reset, to undo a calibration.")
    workspace = open_workspace(pack)
    if cases is None:
        say("The shipped gate decides again." if drop_gate(workspace) else "This pack has no calibration.")
        return
    questions = load_cases(cases)
    rates = {"error_rate": error_rate, "sure_error_rate": sure_error_rate}
    check_request(questions, **rates)
    say(f"Asking {len(questions)} questions, which takes a few seconds each.", aside=True)
    if server := find_server(workspace):
        sent = [question.model_dump() for question in questions]
        result = Calibrated.model_validate(server.call("calibrate", cases=sent, **rates))
    else:
        with closing(Library(workspace)) as library:
            library.sync(ProgressLines())
            result = calibrate_gate(workspace, library.corpus(), questions, **rates)
    for name, tally in (("Shipped gate", result.before), ("Calibrated", result.after)):
        sure = f"sure: {tally.sure_right} right, {tally.sure_wrong} wrong"
        say(f"{name + ':':<14}{tally.right} right, {tally.wrong} wrong, {tally.declined} declined; {sure}")
    sure = f"is sure from {result.sure:.2f}" if result.sure <= 1 else "is never sure, as no level kept to that rate"
    say(f"The desk now answers from a confidence of {result.threshold:.2f}, and {sure}.")
    say("Check it on other questions: citedesk eval.")
