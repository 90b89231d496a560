"""The chat on other sites' pages, and the firm's logo and colour."""

import json
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from citedesk.auth import keys
from citedesk.auth.callers import bearer_token, cookie_name
from citedesk.errors import NotFoundError
from citedesk.packs.brand import DEFAULT_COLOUR, logo_file, palette
from citedesk.storage.workspace import Workspace
from citedesk.web.dependencies import WorkspaceDep
from citedesk.web.pages import CONTENT_POLICY, STATIC

OPEN_PATHS = ("/widget.js", "/widget", "/widget/sign-in", "/brand.css", "/logo")
_FOR_ANY_SITE = {"Cross-Origin-Resource-Policy": "cross-origin"}
_KEPT = {"Cache-Control": "max-age=300"}

router = APIRouter(include_in_schema=False)


@router.get("/widget.js")
def script(workspace: WorkspaceDep) -> Response:
    config = workspace.pack.config
    colours = palette(config.brand.colour or DEFAULT_COLOUR, dark=False)
    given = {"title": workspace.pack.title, "origins": config.widget.origins, **colours._asdict()}
    text = (STATIC / "widget" / "launcher.js").read_text("utf-8").replace("(SETTINGS)", f"({json.dumps(given)})")
    return Response(text, media_type="text/javascript", headers=_FOR_ANY_SITE | _KEPT)


@router.get("/widget")
def frame(workspace: WorkspaceDep) -> FileResponse:
    """The one page that may be framed. The browser holds it to the pack's origins."""
    ancestors = " ".join(workspace.pack.config.widget.origins) or "'none'"
    policy = {"Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors {ancestors}", "Cache-Control": "no-store"}
    return FileResponse(STATIC / "chat.html", headers=policy | _FOR_ANY_SITE)


@router.get("/widget/sign-in")
def sign_in_window(workspace: WorkspaceDep) -> FileResponse:
    """A window of the desk's own, where its cookie works. It must keep its tie to the frame that opened it."""
    return FileResponse(_page(workspace), headers={"Cross-Origin-Opener-Policy": "unsafe-none"})


@router.post("/widget/token")
def token(request: Request, workspace: WorkspaceDep) -> dict[str, str]:
    """Trades a key or a cookie for a token that the frame holds, since its browser may refuse it cookies."""
    _page(workspace)
    held = bearer_token(request) or request.cookies.get(cookie_name(workspace), "")
    return {"token": keys.sign_in(workspace, held).token}


@router.get("/brand.css")
def colours(workspace: WorkspaceDep) -> Response:
    def rule(dark: bool) -> str:
        shades = palette(colour, dark=dark)._asdict()
        return f"html:root {{ {' '.join(f'--{name}: {shade};' for name, shade in shades.items())} }}".replace("_", "-")

    colour = workspace.pack.config.brand.colour
    text = f"{rule(False)}\n@media (prefers-color-scheme: dark) {{ {rule(True)} }}\n" if colour else ""
    return Response(text, media_type="text/css", headers=_KEPT)


@router.get("/logo")
def logo(workspace: WorkspaceDep) -> FileResponse:
    # An SVG that is opened by itself is a page, and could hold a script.
    policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"}
    return FileResponse(logo_file(workspace.pack) or STATIC / "icon.svg", headers=policy)


def _page(workspace: Workspace) -> Path:
    if not workspace.pack.config.widget.origins:
        raise NotFoundError("This desk has no widget. List the sites that may show it under widget.origins.")
    return STATIC / "widget" / "sign-in.html"
