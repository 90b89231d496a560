"""The citedesk command. Heavy parts are imported inside each subcommand, so that --help is quick."""

import gc
import importlib
import os
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from citedesk import __version__
from citedesk.commands import (
    backup,
    calibrate,
    check,
    doctor,
    forget,
    init,
    keys,
    manifest,
    market,
    models,
    records,
    review,
    settings,
)
from citedesk.commands.display import ProgressLines, say, show_reply
from citedesk.commands.gaps import show_gaps
from citedesk.commands.options import JsonOption, PackOption, TokenOption
from citedesk.errors import CitedeskError, explained

if TYPE_CHECKING:
    from citedesk.schemas import CrewResponse
    from citedesk.storage.workspace import Workspace

DEMOS = {number: f"task{number}" for number in range(1, 17)} | {
    6: "task6_tool",
    10: "task_10",
    13: "eval.task13_judge_eval",
}
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(__version__)
        raise typer.Exit


@app.callback()
def _citedesk(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """A support desk that answers from your own documents and tables, with citations."""


@app.command()
def ask(question: str, pack: PackOption = None, as_json: JsonOption = False, token: TokenOption = None) -> None:
    """Ask one question."""
    if not question.strip():
        raise CitedeskError('The question is empty. Type one in quotes: citedesk ask "your question".')
    with _asking(_workspace(pack), token) as answer:
        response = answer(question, uuid.uuid4().hex)
    if as_json:
        print(response.model_dump_json(indent=2))
    else:
        show_reply(response)


@app.command()
def chat(pack: PackOption = None, token: TokenOption = None) -> None:
    """Hold a conversation in the terminal."""
    workspace, session_id = _workspace(pack), uuid.uuid4().hex
    with _asking(workspace, token) as answer, suppress(EOFError, KeyboardInterrupt):
        say(f"{workspace.pack.title}: ask a question, or type exit.")
        while (question := input("\n> ").strip()).lower() not in ("exit", "quit"):
            try:
                if question:
                    show_reply(answer(question, session_id))
            except CitedeskError as error:
                say(str(error), aside=True)


@app.command()
def serve(
    pack: PackOption = None,
    host: Annotated[str, typer.Option(help="Other machines need keys: see citedesk keys.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    create: Annotated[bool, typer.Option("--create", help="Make the pack's folder if it is missing.")] = False,
) -> None:
    """Serve the chat page, the console and the API. An empty folder opens the guided set-up."""
    import uvicorn

    from citedesk.packs.pack import bundled_packs
    from citedesk.web.middleware import MAX_FRAME_BYTES

    if create and pack and pack not in bundled_packs():
        with suppress(OSError):  # a folder that is still missing is reported next
            Path(pack).expanduser().mkdir()
    os.environ["CITEDESK_PACK"] = _workspace(pack).settings.pack
    # A frame somewhat over the limit gets a reply that says so; one far over it is not even read.
    uvicorn.run("api:app", host=host, port=port, ws_max_size=16 * MAX_FRAME_BYTES)


@app.command()
def sync(pack: PackOption = None) -> None:
    """Read what changed in the pack's folder and its sources, now."""
    from citedesk.admin.relay import find_server
    from citedesk.library.store import Library
    from citedesk.sources.syncing import Sources

    workspace = _workspace(pack)
    if server := find_server(workspace):
        report = server.call("sync")
    else:
        with closing(Library(workspace)) as library:
            report = Sources(workspace, library).sync(library.sync(ProgressLines()), if_due=False).model_dump()
    say(f"{len(report['indexed'])} documents indexed, {len(report['removed'])} removed.")
    for problem in report["problems"]:
        say(f"Warning: {problem}", aside=True)


@app.command("eval")
def evaluate(
    pack: PackOption = None,
    cases: Annotated[Path | None, typer.Option(help="Your questions and answers, as CSV or JSONL.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Score the desk on your own questions, and on the answers that staff approved."""
    from citedesk.commands.evaluate import run_evaluation
    from citedesk.storage.traces import EVALUATION_SUBJECT

    workspace = _workspace(pack)
    with _asking(workspace, None, subject=EVALUATION_SUBJECT) as answer:
        run_evaluation(workspace, answer, cases, as_json)


@app.command()
def gaps(pack: PackOption = None, as_json: JsonOption = False) -> None:
    """List unanswered and thumbed-down questions, grouped by meaning, the most asked first."""
    with _calling(_workspace(pack), warns=False) as call:
        show_gaps(call("gaps"), as_json)


@app.command()
def mcp(
    pack: PackOption = None,
    token: Annotated[str | None, typer.Option(envvar="CITEDESK_TOKEN", help="Act as the holder of this key.")] = None,
) -> None:
    """Serve ask over the Model Context Protocol, on standard input and output."""
    from citedesk.auth.keys import caller_for, is_locked
    from citedesk.channels.mcp import serve_mcp

    workspace = _workspace(pack)
    # Another program must not become admin by leaving its key out.
    if not token and is_locked(workspace):
        raise CitedeskError("This desk has keys. Give one with --token or CITEDESK_TOKEN; see citedesk keys create.")
    caller_for(workspace, token)  # a wrong key stops the start
    serve_mcp(workspace.pack.title, _asking(workspace, token))


@app.command()
def demo(pack: PackOption = None) -> None:
    """Run the sixteen task demos, and show which pass."""
    from citedesk.commands.demos import ClaimError, scratch_workspace

    failures = 0
    for number, name in DEMOS.items():
        with scratch_workspace(pack) as workspace, redirect_stdout(StringIO()):
            module = importlib.import_module(name)
            try:
                module.demo(workspace)
                fault = ""
            except (ClaimError, CitedeskError) as error:
                fault = str(error)
        failures += bool(fault)
        title = (module.__doc__ or "").partition(": ")[2].partition("Run:")[0].strip().partition("\n")[0]
        say(f"{number:>2}  {'FAIL' if fault else 'pass'}  {name.replace('.', '/') + '.py':<26} {fault or title}")
    if failures:
        raise typer.Exit(1)


def _workspace(pack: str | None) -> "Workspace":
    from citedesk.storage.workspace import open_workspace

    return open_workspace(pack)


@contextmanager
def _asking(
    workspace: "Workspace", token: str | None, **as_caller: str
) -> Iterator[Callable[[str, str], "CrewResponse"]]:
    from citedesk.auth.keys import caller_for
    from citedesk.schemas import CrewResponse

    def answer(query: str, session_id: str) -> CrewResponse:
        caller = caller_for(workspace, token).model_dump() | as_caller  # each time, as a key may be revoked
        return CrewResponse.model_validate(call("ask", query=query, session_id=session_id, caller=caller))

    caller_for(workspace, token)
    with _calling(workspace, warns=token is None) as call:  # warnings name files, which may be for staff only
        yield answer


@contextmanager
def _calling(workspace: "Workspace", warns: bool) -> Iterator[Callable[..., Any]]:
    """The desk's commands, through the server if one holds this pack's index, or else in this process."""
    from citedesk.admin.relay import find_server

    if server := find_server(workspace):
        gc.freeze()  # or a quarter of this short process goes on its last search for garbage
        yield server.call
        return

    from crew_agents import Desk

    with closing(Desk(workspace)) as desk:
        report = desk.sources.sync(desk.library.sync(ProgressLines()))
        for problem in report.problems if warns else []:
            say(f"Warning: {problem}", aside=True)
        yield lambda action, **arguments: desk.commands()[action](**arguments)


for _command in (
    init.init,
    check.check,
    doctor.doctor,
    calibrate.calibrate,
    review.review,
    market.market,
    records.records,
    settings.settings,
    forget.forget,
    backup.backup,
    backup.restore,
):
    app.command()(_command)
app.add_typer(keys.keys, name="keys")
app.add_typer(manifest.manifest, name="manifest")
app.add_typer(models.models, name="models")


def main() -> None:
    try:
        app(prog_name="citedesk")
    except Exception as error:
        if not (known := explained(error)):
            raise
        say(str(known), aside=True)
        sys.exit(1)


if __name__ == "__main__":
    main()
