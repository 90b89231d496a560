"""Task 11: the desk over HTTP and WebSocket. Run: uvicorn api:app"""

import gc
import logging
import sys
from asyncio import AbstractEventLoop, Task, create_task, get_running_loop, run_coroutine_threadsafe
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from threading import Lock
from typing import Any, Literal

from fastapi import APIRouter, FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import BaseModel, ValidationError
from starlette.requests import HTTPConnection
from starlette.types import Message

from citedesk import __version__
from citedesk.admin.relay import serve_commands
from citedesk.admin.retention import apply_retention
from citedesk.errors import InputError, RetryLaterError, TooLargeError, describe_invalid
from citedesk.library.syncing import Progress
from citedesk.models.fetching_all import build_instructed_model
from citedesk.models.instructed import instructed_model
from citedesk.progress import listening
from citedesk.safety import meaning
from citedesk.schemas import AskRequest, Caller, CrewResponse
from citedesk.storage.traces import Trace
from citedesk.storage.workspace import Workspace, open_workspace
from citedesk.tickets.webhook import announce_due
from citedesk.web import page_data
from citedesk.web.background import FolderWatcher, repeating
from citedesk.web.dependencies import CallerDep, StaffDep
from citedesk.web.examples import Examples
from citedesk.web.failures import Failure, handle_failures, status_and_detail
from citedesk.web.health import write_problems
from citedesk.web.middleware import admit_frame, install_access
from citedesk.web.pages import install_pages
from citedesk.web.recording import Recorder, RecordingMiddleware
from citedesk.web.routes import (
    chat_apps,
    documents,
    market,
    outdated,
    people,
    records,
    reports,
    rules,
    scopes,
    set_up,
    settings,
    sources,
    tickets,
)
from citedesk.web.urgent import despite
from citedesk.web.waiting import WaitingRoom
from crew_agents import Desk, ask

MAX_IN_FLIGHT = 64
FIRST_SYNC_WAIT_SECONDS = 10  # a small pack is whole when the server opens; a large one is read while it serves
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # at Python's 700, a fifth of the start goes on looking for garbage
router = APIRouter()


class Health(BaseModel):
    status: Literal["ok", "degraded", "unavailable"] = "ok"
    problems: list[str] = []
    indexing: bool
    progress: Progress | None


@router.get(
    "/health", tags=["service"], responses={503: {"model": Health, "description": "The home cannot be written."}}
)
async def health(request: Request, response: Response) -> Health:
    state = request.app.state
    found = Health(
        indexing=state.watcher.indexing or state.desk.sources.is_starting, progress=state.library.folder.progress
    )
    found.problems, can_answer = write_problems(state.workspace.settings)
    if found.problems:
        found.status, response.status_code = ("degraded", 200) if can_answer else ("unavailable", 503)
    return found


@router.get("/metrics", tags=["service"], response_class=Response)
async def metrics(request: Request, _: StaffDep) -> Response:
    """This process's counts and times, in Prometheus's text form."""
    return Response(request.app.state.recorder.metrics(), media_type=CONTENT_TYPE_LATEST)


@router.post("/ask", tags=["questions"])
async def ask_over_http(body: AskRequest, request: Request, caller: CallerDep) -> CrewResponse:
    """Messages with the same session_id, from the same caller, are one conversation."""
    return await _answer(request, body, caller, request.state.trace)


@router.websocket("/ws/chat")
async def chat(socket: WebSocket, progress: bool = False) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        coming = create_task(socket.receive())
        while (message := await coming)["type"] == "websocket.receive":
            trace, coming = Trace("/ws/chat"), create_task(socket.receive())  # to close the socket is to cancel
            reading = partial(_send_reading, socket, get_running_loop()) if progress else None
            with listening(reading, partial(_is_a_goodbye, coming)):
                status, reply = await _answer_frame(socket, message.get("text") or message.get("bytes") or "", trace)
            await socket.app.state.recorder.record(trace, "/ws/chat", status)
            try:
                await socket.send_json(reply)
                if status == 401:
                    return await socket.close(1008)
            except RuntimeError:  # the client left while its question was being answered
                return None
    return None


def _is_a_goodbye(coming: Task[Message]) -> bool:
    return coming.done() and (coming.cancelled() or coming.result()["type"] == "websocket.disconnect")


def _send_reading(socket: WebSocket, loop: AbstractEventLoop, reading: dict[str, str | bool]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # the client has left
        run_coroutine_threadsafe(socket.send_json({"reading": reading}), loop).result()


async def _answer_frame(socket: WebSocket, frame: str | bytes, trace: Trace) -> tuple[int, dict[str, Any]]:
    try:
        caller = await admit_frame(socket, frame)
        trace.subject = caller.subject
        try:
            body = AskRequest.model_validate_json(frame)
        except ValidationError as error:
            raise InputError(describe_invalid(error.errors())) from None
        return 200, (await _answer(socket, body, caller, trace)).model_dump(mode="json")
    except Exception as error:
        status, detail = status_and_detail(error)
        return status, {"detail": detail, "status": status, "trace_id": trace.id}


async def _answer(connection: HTTPConnection, body: AskRequest, caller: Caller, trace: Trace) -> CrewResponse:
    app = connection.app
    waiting: WaitingRoom = app.state.waiting
    work = partial(ask, body.query, body.session_id, caller=caller, desk=app.state.desk, trace=trace)
    try:
        if connection.state.over_limit:
            raise connection.state.over_limit
        return await waiting.run(work)
    except (RetryLaterError, TooLargeError) as error:
        return await despite(error, app.state.workspace, body, caller, trace)


class _Serving:
    """The desk and its background work, which are opened anew whenever the settings change, here or on a replica."""

    def __init__(self, app: FastAPI) -> None:
        self._app, self._jobs, self._lock = app, ExitStack(), Lock()

    @contextmanager
    def running(self, workspace: Workspace) -> Iterator[None]:
        state = self._app.state
        with closing(Desk(workspace, may_be_new=True)) as desk, self._jobs:
            state.waiting, state.follow_settings = WaitingRoom(MAX_IN_FLIGHT), self.follow_settings
            state.recorder = Recorder(lambda *line: state.desk.logger.write(*line), lambda: state.waiting.taken)
            if workspace.pack.config.documents.sources or desk.lookups or not desk.library.is_empty():
                logging.getLogger("citedesk").info("Loading the models; the first start downloads them.")
                desk.retriever.warm_up()
                desk.personal.warm_up()
            meaning.warm_up(workspace.pack)
            build_instructed_model()
            self._serve(desk)
            state.watcher.first_sync_done.wait(FIRST_SYNC_WAIT_SECONDS)
            with repeating(self.follow_settings, 1):
                yield

    def follow_settings(self) -> Workspace:
        state = self._app.state
        with self._lock:
            workspace: Workspace = state.workspace.latest()
            if workspace is not state.workspace:
                desk = Desk(workspace, library=state.library)  # if it cannot be opened, the old one serves on
                self._jobs.close()
                desk.library.follow(workspace)
                self._serve(desk)
            return workspace

    def _serve(self, desk: Desk) -> None:
        state, workspace, start = self._app.state, desk.workspace, self._jobs.enter_context
        state.workspace, state.desk, state.library, state.approved = workspace, desk, desk.library, desk.approved
        state.examples = Examples(workspace, desk.lookups, desk.library, desk.retriever)
        state.watcher = FolderWatcher(desk.library)
        desk.sources.follow_pack()
        start(repeating(desk.sources.sync_and_log, 1))  # before the watcher, whose end stops a sync
        start(state.watcher.running())
        start(repeating(partial(apply_retention, workspace), 3600))
        start(repeating(partial(announce_due, workspace), 1))
        start(serve_commands(workspace, desk.commands()))
        start(chat_apps.serving(self._app, partial(ask, desk=desk), desk.logger.write))


@contextmanager
def _running_alone(app: FastAPI) -> Iterator[None]:
    """Serves the pack that the settings name, in a process that does nothing else and so can be tuned to it."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with _Serving(app).running(open_workspace()):
        gc.freeze()  # a full collection over the libraries' millions of objects would stall every request
        sys.setswitchinterval(0.001)  # the event loop queues for the GIL behind every busy request
        with repeating(partial(_prepare_when_idle, app), 1):
            yield


def _prepare_when_idle(app: FastAPI) -> None:
    """What takes seconds and would otherwise fall on a question. The desk opens, and reads its documents, first."""
    if not app.state.watcher.indexing:
        app.state.desk.retriever.index_words()
        instructed_model()


def create_app(workspace: Workspace | None = None) -> FastAPI:
    """Nothing is loaded until the app starts. Without a workspace, it serves the pack that the settings name."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        _log_beside_uvicorn()
        with _Serving(app).running(workspace) if workspace else _running_alone(app):
            yield

    app = FastAPI(
        title="citedesk",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,  # install_pages serves one that loads nothing from other hosts
        redoc_url=None,
        responses={"4XX": {"model": Failure}, 422: {"model": Failure}, 503: {"model": Failure}},
    )
    app.include_router(router)
    parts = (documents, sources, records, outdated, rules, scopes, market, tickets, reports, page_data, chat_apps)
    for part in (*parts, settings, people, set_up):
        app.include_router(part.router)
    handle_failures(app)
    install_access(app)
    install_pages(app)
    app.add_middleware(RecordingMiddleware)
    return app


def _log_beside_uvicorn() -> None:
    log, handlers = logging.getLogger("citedesk"), logging.getLogger("uvicorn").handlers
    if handlers and not log.handlers:
        log.handlers, log.propagate = list(handlers), False
        log.setLevel(logging.INFO)


app = create_app()
