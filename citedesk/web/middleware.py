"""The door of the service. Every path needs a caller unless it is listed here as open."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile

import anyio
import sqlalchemy as sa
from fastapi import FastAPI
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from citedesk.auth import visitors
from citedesk.auth.callers import identify
from citedesk.auth.oidc import configured_provider
from citedesk.auth.origins import public_url
from citedesk.auth.rates import RateLimiter
from citedesk.errors import (
    CitedeskError,
    RateLimitedError,
    RetryLaterError,
    UnauthorizedError,
    UnavailableError,
    explained,
)
from citedesk.packs.brand import logo_file
from citedesk.records.listed_people import require_listed
from citedesk.safety.help_lines import with_the_way_to_help
from citedesk.schemas import Caller
from citedesk.settings import load_settings
from citedesk.web.bodies import MAX_BODY_BYTES, Body, body_limit, check_size, declared_size
from citedesk.web.routes import chat_apps, sign_in, widget

MAX_FRAME_BYTES = MAX_BODY_BYTES
OPEN_PATHS = ("/", "/console", "/health", *sign_in.OPEN_PATHS, *widget.OPEN_PATHS)
_THREADS = 4
_QUESTION_PATHS = ("/ask", "/ws/chat")
_POLICY_VIOLATION = 1008


def install_access(app: FastAPI) -> None:
    """The app's own lifespan must set app.state.workspace."""
    serving = app.router.lifespan_context

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        load_settings()  # reads .env
        public_url()  # a mistake in it should stop the start, not the first sign-in
        app.state.oidc, app.state.rates = configured_provider(), RateLimiter()
        # Threads of its own: a refusal must not queue behind slow questions, nor they behind a slow database.
        app.state.admitting = anyio.CapacityLimiter(_THREADS)
        async with serving(app):
            logo_file(app.state.workspace.pack)  # and so should a logo that is missing
            yield

    app.router.lifespan_context = lifespan
    app.include_router(sign_in.router)
    app.include_router(widget.router)
    app.add_middleware(AccessMiddleware)


async def admit_frame(websocket: WebSocket, frame: str | bytes) -> Caller:
    """The checks of a request, made again for each frame, since a socket can outlive its key."""
    caller = await _admit(websocket)
    size = len(frame.encode(errors="replace") if isinstance(frame, str) else frame)
    check_size(size, MAX_FRAME_BYTES, "frame")
    return caller


async def _admit(connection: HTTPConnection) -> Caller:
    return await anyio.to_thread.run_sync(_identify_and_count, connection, limiter=connection.app.state.admitting)


def _identify_and_count(connection: HTTPConnection) -> Caller:
    try:
        caller = connection.state.caller = identify(connection)
        connection.state.over_limit = None
        require_listed(connection.app.state.workspace, caller)
        if caller.credential == visitors.CREDENTIAL:
            visitors.count(connection.app.state.rates, connection.app.state.workspace, connection)
        elif not caller.local:
            connection.app.state.rates.count(connection.app.state.workspace, caller.subject)
    except RateLimitedError as error:
        if _path(connection) not in _QUESTION_PATHS:
            raise
        connection.state.over_limit = error  # raised once the question has been read
    except (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError) as error:
        raise UnavailableError(f"Nobody can be let in. {explained(error)}") from error
    return caller


def _path(connection: HTTPConnection) -> str:
    return str(connection.scope["path"].removeprefix(connection.scope.get("root_path", "")))


class AccessMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(HTTPConnection(scope), Body(receive), send)
        elif scope["type"] == "websocket":
            await self._handshake(WebSocket(scope, receive, send), receive, send)
        else:
            await self._app(scope, receive, send)

    async def _request(self, request: HTTPConnection, body: Body, send: Send) -> None:
        scope, workspace = request.scope, request.app.state.workspace
        method, path = scope["method"], _path(request)
        is_open = method in ("GET", "HEAD") and (path in OPEN_PATHS or path.startswith("/static/"))
        with SpooledTemporaryFile(MAX_BODY_BYTES, dir=workspace.folder) as spool:
            try:
                if not is_open:
                    is_signed = path in chat_apps.SIGNED_PATHS  # its route checks the signature
                    limit = MAX_BODY_BYTES if is_signed else body_limit(method, path, await _admit(request))
                    if (size := declared_size(request)) is None:
                        await body.spool(spool, limit)
                    else:
                        check_size(size, limit)
            except ClientDisconnect:
                return
            except (CitedeskError, OSError) as error:
                if not (known := explained(error)):
                    raise
                await body.refuse(_refusal(request, known), send)
                return
            await self._app(scope, body.receive, send)

    async def _handshake(self, websocket: WebSocket, receive: Receive, send: Send) -> None:
        try:
            await _admit(websocket)
        except CitedeskError as error:
            if "websocket.http.response" in websocket.scope.get("extensions", {}):
                await websocket.send_denial_response(_refusal(websocket, error))
            else:
                await websocket.close(_POLICY_VIOLATION)
            return
        await self._app(websocket.scope, receive, send)


def _refusal(connection: HTTPConnection, error: CitedeskError) -> JSONResponse:
    if isinstance(error, UnauthorizedError):
        ways = ["key", "oidc"] if connection.app.state.oidc else ["key"]
        ways += ["visitor"] if connection.app.state.workspace.pack.config.widget.visitors else []
        return JSONResponse({"detail": str(error), "sign_in": ways}, error.status, {"WWW-Authenticate": "Bearer"})
    headers = {"Retry-After": str(error.retry_after)} if isinstance(error, RetryLaterError) else None
    path, pack = _path(connection), connection.app.state.workspace.pack
    was_typed = path in _QUESTION_PATHS or (path.startswith("/tickets") and connection.scope.get("method") == "POST")
    detail = with_the_way_to_help(str(error), pack) if was_typed else str(error)
    return JSONResponse({"detail": detail}, error.status, headers)
