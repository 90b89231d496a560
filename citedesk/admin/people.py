"""Everyone whom the desk knows, from its table or by a key, with the access that each has."""

from collections import defaultdict
from typing import get_args

from pydantic import BaseModel, Field

from citedesk.admin.invitations import contacts_of
from citedesk.auth.keys import Key, list_keys
from citedesk.records.listed_people import Contact, has_left
from citedesk.schemas import Role
from citedesk.storage.workspace import Workspace

MOST_LISTED = 200


class Person(BaseModel):
    subject: str
    name: str
    email: str
    role: Role | None = Field(description="The highest of their keys; null if they have none.")
    keys: list[Key]
    has_left: bool


class People(BaseModel):
    people: list[Person] = Field(description=f"Staff first, and at most {MOST_LISTED}.")
    total: int


def list_people(workspace: Workspace, wanted: str = "") -> People:
    known, held = contacts_of(workspace), defaultdict[str, list[Key]](list)
    for key in list_keys(workspace):
        held[key.subject].append(key)
    everyone = dict.fromkeys(held, Contact()) | known
    found = [s for s, one in everyone.items() if wanted.casefold() in f"{s} {one.name} {one.email}".casefold()]
    roles = {subject: max((key.role for key in own), key=get_args(Role).index) for subject, own in held.items()}
    found.sort(
        key=lambda subject: (roles.get(subject, "user") == "user", (everyone[subject].name or subject).casefold())
    )
    people = [
        Person(
            subject=subject,
            role=roles.get(subject),
            keys=held[subject],
            has_left=bool(known) and has_left(workspace, subject),
            **vars(everyone[subject]),
        )
        for subject in found[:MOST_LISTED]
    ]
    return People(people=people, total=len(found))


def subject_for(workspace: Workspace, subject: str, verified_email: str) -> str:
    """The one person in the table who has that address, unless the desk knows them by `subject` already."""
    known = contacts_of(workspace) if verified_email else {}
    if subject in known or subject in workspace.pack.config.tickets.confidential_staff:
        return subject
    theirs = [owner for owner, one in known.items() if one.email.casefold() == verified_email.casefold()]
    return theirs[0] if len(theirs) == 1 else subject
