"""What routes ask FastAPI for: the workspace, the library, and a caller of the right role."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from citedesk.admin.settings import change_settings, changed_meanwhile
from citedesk.errors import ForbiddenError
from citedesk.packs.overlay import Data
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
        raise ForbiddenError("This needs the staff role. An admin can give it to you.")
    return caller


async def _admin(caller: CallerDep) -> Caller:
    if caller.role != "admin":
        raise ForbiddenError("This needs the admin role. An admin can give it to you.")
    return caller


StaffDep = Annotated[Caller, Depends(_staff)]
AdminDep = Annotated[Caller, Depends(_admin)]


@dataclass(frozen=True)
class Editing:
    """An admin's way to change the settings. A change is in force on this replica when it returns."""

    follow: Callable[[], Workspace]
    actor: str

    def change(self, patch: Data, revision: int | None = None) -> Workspace:
        workspace = self.follow()
        if revision not in (None, workspace.revision):
            raise changed_meanwhile()
        change_settings(workspace, patch, self.actor)
        return self.follow()


async def _editing(connection: HTTPConnection, admin: AdminDep) -> Editing:
    return Editing(connection.app.state.follow_settings, admin.subject)


EditingDep = Annotated[Editing, Depends(_editing)]
