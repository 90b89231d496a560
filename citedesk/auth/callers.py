"""Who is asking: the holder of a bearer token or a cookie, or the person at this machine."""

from starlette.requests import HTTPConnection

from citedesk.auth import keys, visitors
from citedesk.auth.origins import is_foreign, is_local
from citedesk.errors import ForbiddenError, UnauthorizedError
from citedesk.schemas import LOCAL_ADMIN, Caller
from citedesk.storage.workspace import Workspace

_CREATE = "citedesk keys create --role user|staff|admin --subject ID"


def cookie_name(workspace: Workspace) -> str:
    return f"citedesk_{workspace.pack.id}"  # browsers share cookies between the ports of a host


def bearer_token(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else None


def identify(connection: HTTPConnection) -> Caller:
    state = connection.app.state
    if (token := bearer_token(connection)) is not None:
        if visitors.TOKEN.fullmatch(token):
            return visitors.visitor(connection, token)
        path = connection.scope["path"].removeprefix(connection.scope.get("root_path", ""))
        return keys.caller_for(state.workspace, token, signing_in=path == "/auth/sign-in")
    if state.oidc is None and not keys.is_locked(state.workspace):
        if is_local(connection) and not is_foreign(connection):
            return LOCAL_ADMIN
        raise UnauthorizedError(f"This desk serves only the machine it runs on until it has keys. Run there: {_CREATE}")
    cookie = connection.cookies.get(cookie_name(state.workspace))
    if cookie is None:
        raise UnauthorizedError(f"Sign in, or send 'Authorization: Bearer KEY'. An admin makes a key with: {_CREATE}")
    if is_foreign(connection):
        raise ForbiddenError(
            "A sign-in works only from the desk's own pages. Behind a proxy, set CITEDESK_PUBLIC_URL to their address."
        )
    return keys.caller_for(state.workspace, cookie)
