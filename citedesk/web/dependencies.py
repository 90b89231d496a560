"""What routes ask FastAPI for: the workspace, the library, and a caller of the right role."""

from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from citedesk.errors import ForbiddenError
from citedesk.schemas import Caller
from citedesk.storage.workspace import Workspace
from citedesk.tickets.asking_again import AskingAgain

PATIENCE_SECONDS = 10  # that one list spends on asking again


async def _workspace(connection: HTTPConnection) -> Workspace:
    return connection.app.state.workspace  # type: ignore[no-any-return]


# Only declared, so that the OpenAPI page and generated clients know to send a key.
_bearer = HTTPBearer(auto_error=False, description="A key from citedesk keys create. Not needed before the first key.")


async def _caller(connection: HTTPConnection, _: Annotated[object, Depends(_bearer)]) -> Caller:
    return connection.state.caller  # type: ignore[no-any-return]  # set by citedesk.web.middleware


async def _asking_again(connection: HTTPConnection) -> AskingAgain:
    return connection.app.state.desk.asking_again  # type: ignore[no-any-return]


AskingAgainDep = Annotated[AskingAgain, Depends(_asking_again)]
WorkspaceDep = Annotated[Workspace, Depends(_workspace)]
CallerDep = Annotated[Caller, Depends(_caller)]


async def _staff(caller: CallerDep) -> Caller:
    if not caller.is_staff:
        raise ForbiddenError("This needs the staff role. Ask an admin for a key: citedesk keys create --role staff.")
    return caller


async def _admin(caller: CallerDep) -> Caller:
    if caller.role != "admin":
        raise ForbiddenError("This needs the admin role. Ask an admin for a key: citedesk keys create --role admin.")
    return caller


StaffDep = Annotated[Caller, Depends(_staff)]
AdminDep = Annotated[Caller, Depends(_admin)]
