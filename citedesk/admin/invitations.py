"""Sign-in links, to hand over, send by e-mail or print as cards."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta

from pydantic import BaseModel

from citedesk.auth import keys
from citedesk.auth.origins import INVITATION_PATH
from citedesk.errors import CitedeskError, InputError
from citedesk.records.listed_people import Contact, contacts, has_left
from citedesk.records.own import owners
from citedesk.schemas import Role
from citedesk.storage.database import now
from citedesk.storage.workspace import Workspace

_LETTER = """{greeting}

You can now ask your questions at {title}. This link signs you in, for the next {days} days:

{link}

It opens your own record, so please do not pass it on.
"""


class Invitation(BaseModel):
    subject: str
    link: str
    expires: datetime
    name: str
    email: str
    sent: str = ""  # yes, or no and why; empty if it was not to be sent


def link_for(address: str, token: str) -> str:
    return f"{address}{INVITATION_PATH}#{token}"


def contacts_of(workspace: Workspace) -> dict[str, Contact]:
    return contacts(workspace) if workspace.pack.config.records else {}


def still_here(workspace: Workspace, named: Sequence[str] | None) -> tuple[list[str], int]:
    """Of these owners, or of all, those who have not left; and how many have."""
    known = owners(workspace)
    if not known:
        raise InputError("This desk has no table of people. Add one, or give people access one by one.")
    if strangers := set(named or []).difference(known):
        raise InputError(f"No row is owned by {', '.join(sorted(strangers))}. Write it as the owner column does.")
    staying = [owner for owner in named or known if not has_left(workspace, owner)]
    if not staying:
        raise InputError("The table says that they have left. If not, correct it, or people.left_when in the settings.")
    return staying, len(named or known) - len(staying)


def invite(
    workspace: Workspace,
    subjects: list[str],
    address: str,
    days: int,
    *,
    role: Role = "user",
    kind: keys.Kind = "invitation",
    send_to: Callable[[str, str, str], None] | None = None,
) -> Iterator[Invitation]:
    people, title, lifetime = contacts_of(workspace), workspace.pack.title, timedelta(days=days)
    for subject, token in zip(subjects, keys.create_keys(workspace, role, subjects, lifetime, kind), strict=True):
        person = people.get(subject, Contact(email=subject if "@" in subject else ""))
        one = Invitation(subject=subject, link=link_for(address, token), expires=now() + lifetime, **vars(person))
        if send_to:
            greeting = f"Hello {person.name}," if person.name else "Hello,"
            letter = _LETTER.format(greeting=greeting, title=title, link=one.link, days=days)
            one.sent = _sent(send_to, person.email, f"Your sign-in link for {title}", letter)
        yield one


def _sent(send_to: Callable[[str, str, str], None], address: str, subject: str, body: str) -> str:
    if not address:
        return "no: the table has no address for them"
    try:
        send_to(address, subject, body)
    except CitedeskError as error:
        return f"no: {error}"
    return "yes"
