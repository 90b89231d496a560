"""People with no sign-in, where the pack lets them in. Each makes up a token, which only keeps them apart."""

import hashlib
import re

from starlette.requests import HTTPConnection

from citedesk.auth.rates import RateLimiter
from citedesk.errors import ForbiddenError, UnauthorizedError
from citedesk.schemas import Caller
from citedesk.storage.workspace import Workspace

TOKEN = re.compile(r"visitor_[0-9a-f]{32,64}")
CREDENTIAL = "visitor"
_ROUTES = re.compile(
    r"GET /(auth/me|desk|examples|tickets|sources/.+)"
    r"|POST /(ask|feedback|tickets|tickets/\w+/(messages|seen))|PATCH /tickets/\w+"
)


def visitor(connection: HTTPConnection, token: str) -> Caller:
    scope = connection.scope
    if not connection.app.state.workspace.pack.config.widget.visitors:
        raise UnauthorizedError("This desk takes no visitors. Sign in, or ask its admin to set widget.visitors.")
    if not _ROUTES.fullmatch(f"{scope.get('method')} {scope['path'].removeprefix(scope.get('root_path', ''))}"):
        raise ForbiddenError("A visitor may ask with POST /ask, read public documents and open tickets. Sign in.")
    return Caller(subject=f"visitor:{_hash(token)}", role="user", credential=CREDENTIAL, documents_only=True)


def count(rates: RateLimiter, workspace: Workspace, connection: HTTPConnection) -> None:
    """By network address, since a token costs nothing; and all together, so that staff are still served."""
    config, address = workspace.pack.config.widget, _hash(connection.client.host if connection.client else "")
    if connection.scope["method"] == "GET":
        rates.count(workspace, f"visitors reading from {address}")
    else:
        rates.count(workspace, f"visitors posting from {address}", config.visitor_posts_per_minute)
        rates.count(workspace, "visitors posting", config.all_visitors_posts_per_minute)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
