"""Cases that staff have saved, each with the review that it had then. A signed one no longer changes."""

import secrets
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, Field

from citedesk import clock
from citedesk.errors import ConflictError, NotFoundError
from citedesk.library.events import FORGOTTEN
from citedesk.rules.review import Review
from citedesk.schemas import Decision
from citedesk.storage import undone
from citedesk.storage.database import UtcDateTime, metadata, now
from citedesk.storage.workspace import Workspace

cases = sa.Table(
    "cases",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("policy", sa.String, nullable=False),
    sa.Column("subject", sa.String, nullable=False),  # the patient's number, by which `forget` finds the case
    sa.Column("patient", sa.String, nullable=False),
    sa.Column("request", sa.String, nullable=False),
    sa.Column("decision", sa.String, nullable=False),
    sa.Column("case", sa.JSON, nullable=False),
    sa.Column("as_of", sa.Date),
    sa.Column("checked_on", sa.Date, nullable=False),
    sa.Column("review", sa.JSON, nullable=False),
    sa.Column("updated_at", UtcDateTime, nullable=False),
    sa.Column("author", sa.String),  # the signer
)


class ListedCase(BaseModel):
    id: str
    policy: str
    patient: str
    request: str
    decision: Decision
    updated_at: datetime
    signer: str | None = Field(validation_alias="author", description="If set, `updated_at` is when they signed.")


class SavedCase(ListedCase):
    revision: int
    case: dict[str, Any]
    as_of: date | None
    checked_on: date
    review: Review


class Checked(BaseModel):
    """A case as it was given, with what came of it."""

    subject: str
    request: str
    case: dict[str, Any]
    as_of: date | None
    review: Review

    def row(self) -> dict[str, Any]:
        review = self.review.model_dump(mode="json")
        listed = {name: review[name] for name in ("policy", "patient", "decision")}
        return self.model_dump() | listed | {"review": review, "checked_on": clock.today(), "updated_at": now()}


def add(workspace: Workspace, checked: Checked) -> SavedCase:
    case_id = secrets.token_hex(8)
    workspace.insert_row(cases, id=case_id, revision=1, **checked.row())
    return find(workspace, case_id)


def change(workspace: Workspace, case_id: str, revision: int, checked: Checked) -> SavedCase:
    return _update(workspace, case_id, revision, checked.row())


def sign(workspace: Workspace, case_id: str, revision: int, signer: str) -> SavedCase:
    saved = find(workspace, case_id)
    if saved.checked_on != clock.today() and not saved.signer:
        raise ConflictError("The case was last checked on an earlier day. Save it again, read the draft, then sign.")
    return _update(workspace, case_id, revision, {"author": signer, "updated_at": now()})


def find(workspace: Workspace, case_id: str) -> SavedCase:
    if not (rows := workspace.select_rows(cases.select().filter_by(id=case_id))):
        raise NotFoundError("There is no such case. It may have been deleted; the list has those that are kept.")
    return SavedCase.model_validate(rows[0]._asdict())


def listing(workspace: Workspace) -> list[ListedCase]:
    """The latest first."""
    columns = [cases.c[name] for name in ("id", "policy", "patient", "request", "decision", "updated_at", "author")]
    rows = workspace.select_rows(sa.select(*columns).order_by(cases.c.updated_at.desc()))
    return [ListedCase.model_validate(row._asdict()) for row in rows]


def delete(workspace: Workspace, case_id: str) -> None:
    find(workspace, case_id)
    with workspace.database.begin() as connection:
        undone.note(connection, workspace.pack.id, "case", case_id)
        connection.execute(cases.delete().filter_by(pack=workspace.pack.id, id=case_id))


def forget(workspace: Workspace, subject: str) -> int:
    """A patient's cases go. Those that somebody signed stay, without the name."""
    unnamed = workspace.update_rows(cases, cases.c.author == subject, author=FORGOTTEN)
    return unnamed + workspace.delete_rows(cases, cases.c.subject == subject)


def expire(workspace: Workspace, before: datetime) -> int:
    return workspace.delete_rows(cases, cases.c.updated_at < before)


def _update(workspace: Workspace, case_id: str, revision: int, values: dict[str, Any]) -> SavedCase:
    unsigned = (cases.c.id == case_id, cases.c.revision == revision, cases.c.author.is_(None))
    is_done = workspace.update_rows(cases, *unsigned, **values, revision=revision + 1)
    saved = find(workspace, case_id)
    if not is_done and saved.signer:
        raise ConflictError(f"{saved.signer} has signed this case, so it cannot change. Save a copy as a new case.")
    if not is_done:
        raise ConflictError("Somebody else has changed this case since you opened it. Open it again from the list.")
    return saved
