"""Signing in and out. A browser trades a key, an invitation or its provider's word for an HttpOnly cookie."""

import html
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field

from citedesk.admin.people import subject_for
from citedesk.auth import keys
from citedesk.auth.callers import bearer_token, cookie_name
from citedesk.auth.oidc import Provider
from citedesk.auth.origins import INVITATION_PATH, is_secure, public_url
from citedesk.errors import CitedeskError, InputError, NotFoundError
from citedesk.schemas import Role
from citedesk.storage.workspace import Workspace
from citedesk.web.dependencies import CallerDep, WorkspaceDep

_OIDC_PATH = "/auth/oidc"
_CALLBACK_PATH = f"{_OIDC_PATH}/callback"
OPEN_PATHS = (INVITATION_PATH, f"{_OIDC_PATH}/login", _CALLBACK_PATH)
_OIDC_SECONDS = 600
_PAGE = Path(__file__).parents[1] / "static" / "signing-in.html"


class _FailsAsAPage(APIRoute):
    """A browser is sent to these routes, so its person gets a page that says what to do."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_explain(request: Request) -> Response:
            try:
                return await handle(request)
            except CitedeskError as error:
                if "text/html" not in request.headers.get("accept", ""):
                    raise
                failure = f'data-failure="{html.escape(str(error))}"'
                return HTMLResponse(_PAGE.read_text("utf-8").replace('data-failure=""', failure), error.status)

        return handle_or_explain


router = APIRouter(tags=["access"])
_pages = APIRouter(route_class=_FailsAsAPage, include_in_schema=False)


class Identity(BaseModel):
    model_config = ConfigDict(json_schema_extra={"examples": [{"subject": "E1024", "role": "user", "local": False}]})

    subject: str
    role: Role
    local: bool = Field(description="The person at the desk's own machine, while it has no keys.")


@router.get("/auth/me", responses={401: {"description": "Not signed in. `sign_in` lists the ways: key, oidc."}})
async def who_am_i(caller: CallerDep) -> Identity:
    """The caller, as the desk knows them."""
    return Identity(subject=caller.subject, role=caller.role, local=caller.local)


@router.post("/auth/sign-in")
def sign_in(request: Request, response: Response, caller: CallerDep, workspace: WorkspaceDep) -> Identity:
    """Trades the bearer token of this request for a cookie."""
    token = bearer_token(request)
    if token is None:
        raise InputError("There is no key to sign in with. Send it as 'Authorization: Bearer KEY'.")
    set_cookie(request, response, workspace, keys.sign_in(workspace, token))
    return Identity(subject=caller.subject, role=caller.role, local=False)


@router.post("/auth/sign-out", status_code=204)
def sign_out(request: Request, response: Response, workspace: WorkspaceDep) -> None:
    """Ends this browser's sign-in, also for its open sockets. The key stays valid."""
    for token in filter(None, [request.cookies.get(cookie_name(workspace)), bearer_token(request)]):
        keys.sign_out(workspace, token)
    response.delete_cookie(cookie_name(workspace))


@_pages.get(INVITATION_PATH)
async def invitation_page() -> FileResponse:
    return FileResponse(_PAGE)


@_pages.get(f"{_OIDC_PATH}/login")
async def begin_oidc(request: Request, workspace: WorkspaceDep) -> RedirectResponse:
    url, kept = await _provider(request).begin(_callback(request))
    response = RedirectResponse(url, 303)
    # Lax, since it must come back with the provider's redirect. Any replica can then finish the sign-in.
    response.set_cookie(
        _flow_cookie(workspace), kept, _OIDC_SECONDS, path=_OIDC_PATH, secure=is_secure(request), httponly=True
    )
    return response


@_pages.get(_CALLBACK_PATH)
async def finish_oidc(request: Request, workspace: WorkspaceDep, code: str = "", state: str = "") -> RedirectResponse:
    kept = request.cookies.get(_flow_cookie(workspace), "")
    subject, role, email = await _provider(request).finish(_callback(request), code, state, kept)
    subject = await run_in_threadpool(subject_for, workspace, subject, email)
    token = await run_in_threadpool(keys.create_key, workspace, role, subject, keys.SIGN_IN_LIFETIME, "oidc")
    response = RedirectResponse("/", 303)
    response.delete_cookie(_flow_cookie(workspace), path=_OIDC_PATH)
    set_cookie(request, response, workspace, keys.SignIn(token))
    return response


router.include_router(_pages)


def set_cookie(request: Request, response: Response, workspace: Workspace, sign_in: keys.SignIn) -> None:
    # Only a card's has a Max-Age: on a shared computer, closing the browser signs out.
    max_age = int(sign_in.kept_for.total_seconds()) if sign_in.kept_for else None
    response.set_cookie(
        cookie_name(workspace), sign_in.token, max_age, secure=is_secure(request), httponly=True, samesite="strict"
    )
    response.headers["Cache-Control"] = "no-store"


def _flow_cookie(workspace: Workspace) -> str:
    return f"{cookie_name(workspace)}.oidc"


def _provider(request: Request) -> Provider:
    provider: Provider | None = request.app.state.oidc
    if provider is None:
        raise NotFoundError("This desk has no sign-in provider. Sign in with a key, or set CITEDESK_OIDC_ISSUER.")
    return provider


def _callback(request: Request) -> str:
    return (public_url() or str(request.base_url).rstrip("/")) + _CALLBACK_PATH
