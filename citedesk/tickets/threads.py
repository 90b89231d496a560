"""What happens on a ticket once it is open: messages both ways, who has it, and its state."""

import secrets
from datetime import datetime

import sqlalchemy as sa

from citedesk.auth.keys import list_keys
from citedesk.crew.urgent import emergency_in, instruction
from citedesk.errors import ForbiddenError, InputError, NotFoundError
from citedesk.safety import harassment
from citedesk.safety.help_lines import the_confidential_way
from citedesk.safety.masking import contact_details, mask
from citedesk.schemas import Caller
from citedesk.storage.database import now
from citedesk.storage.workspace import Workspace
from citedesk.tickets import notices
from citedesk.tickets.tickets import Receipt, Ticket, get_ticket, messages, tickets

MOST_MESSAGES = 200


def reply_to(workspace: Workspace, staff: Caller, ticket_id: str, text: str, answer_id: str | None = None) -> Ticket:
    """Whoever first replies has the ticket, unless someone has it already."""
    _check_room(get_ticket(workspace, staff, ticket_id))
    with workspace.database.begin() as connection:
        add_message(connection, workspace, ticket_id, staff, text, from_staff=True, answer_id=answer_id)
    return get_ticket(workspace, staff, ticket_id)


def write_back(workspace: Workspace, caller: Caller, ticket_id: str, text: str) -> Receipt:
    """It opens the ticket again. Phone numbers and e-mail addresses stay readable; other personal numbers do not."""
    pack, ticket = workspace.pack, _own(workspace, caller, ticket_id)
    if not (emergency := emergency_in(masked := mask(text, pack), pack)):
        _check_room(ticket)
    new = [way for way in contact_details(text, pack) if way not in (ticket.contact or "")][:3]
    with workspace.database.begin() as connection:
        add_message(connection, workspace, ticket_id, caller, mask(text, pack, keep_contacts=True), from_staff=False)
        if new:
            contact = ", ".join(filter(None, [*new, ticket.contact]))
            connection.execute(_update(workspace, ticket_id).values(contact=contact))
        if emergency:
            connection.execute(_update(workspace, ticket_id).values(urgent=True))
    sent = "Staff have your message."
    if harassment.is_reported(masked) and not ticket.confidential:
        sent += f" All staff can read this ticket. {the_confidential_way(pack)}"
    urgently = instruction(workspace, caller, emergency) if emergency else None
    return Receipt.of(get_ticket(workspace, caller, ticket_id), sent, urgently)


def add_message(
    connection: sa.Connection,
    workspace: Workspace,
    ticket_id: str,
    author: Caller,
    text: str,
    *,
    from_staff: bool,
    answer_id: str | None = None,
) -> None:
    pack, message_id = workspace.pack.id, secrets.token_hex(6)
    taken = {"state": "answered", "request_key": None, "assignee": sa.func.coalesce(tickets.c.assignee, author.subject)}
    update = _update(workspace, ticket_id).values(updated_at=now(), **(taken if from_staff else {"state": "open"}))
    origin = connection.scalar(update.returning(tickets.c.origin))
    said = {"author": author.subject, "from_staff": from_staff, "text": text, "answer_id": answer_id}
    connection.execute(
        messages.insert().values(pack=pack, ticket_id=ticket_id, id=message_id, created_at=now(), **said)
    )
    channels = _askers_channel(origin) if from_staff else notices.staff_channels(workspace)
    notices.queue(connection, pack, ticket_id, message_id, channels)


def edit_reply(
    workspace: Workspace, staff: Caller, ticket_id: str, message_id: str, text: str, answer_id: str | None = None
) -> Ticket:
    """The asker sees it as new again. `answer_id` names its approved copy, which this leaves as it is."""
    ticket = get_ticket(workspace, staff, ticket_id)
    old = next((message for message in ticket.messages if message.id == message_id and message.from_staff), None)
    if old is None:
        raise NotFoundError("This ticket has no such reply from staff. Its `messages` list their ids.")
    if old.author != staff.subject and staff.role != "admin":
        raise ForbiddenError(f"That reply is {old.author}'s. Add one of your own, or ask an admin to edit it.")
    m = messages.c
    update = messages.update().where(m.pack == workspace.pack.id, m.ticket_id == ticket_id, m.id == message_id)
    with workspace.database.begin() as connection:
        connection.execute(update.values(answer_id=answer_id or old.answer_id))
        if text != old.text:
            connection.execute(update.values(text=text, edited_at=now()))
            origin = connection.scalar(
                _update(workspace, ticket_id).values(updated_at=now()).returning(tickets.c.origin)
            )
            notices.queue(connection, workspace.pack.id, ticket_id, message_id, _askers_channel(origin))
    return get_ticket(workspace, staff, ticket_id)


def change(workspace: Workspace, caller: Caller, ticket_id: str, changes: dict[str, str | bool | None]) -> Ticket:
    """Sets any of state, assignee and urgent. An asker may only close their ticket, or open it again."""
    ticket = get_ticket(workspace, caller, ticket_id)
    if not caller.is_staff and set(changes) - {"state"}:
        raise ForbiddenError("Only staff assign a ticket or mark it urgent. You may close it, or write on it.")
    if (assignee := changes.get("assignee")) and assignee not in (
        able := assignees(workspace, caller, ticket.confidential)
    ):
        raise InputError(f"{assignee} cannot read this ticket. Assign it to one of: {', '.join(able)}.")
    freed = {"request_key": None} if changes.get("state") == "closed" else {}
    workspace.update_rows(tickets, tickets.c.id == ticket_id, updated_at=now(), **changes, **freed)
    return get_ticket(workspace, caller, ticket_id)


def assignees(workspace: Workspace, staff: Caller, confidential: bool) -> list[str]:
    """Staff who hold a key or a sign-in, or have had a ticket; for a confidential ticket, those who may read it."""
    if confidential:
        admins = {key.subject for key in list_keys(workspace) if key.role == "admin"}
        admins |= {staff.subject} if staff.role == "admin" else set()
        return sorted(workspace.pack.config.tickets.confidential_staff or admins)
    known = {row.assignee for row in workspace.select_rows(sa.select(tickets.c.assignee).distinct()) if row.assignee}
    return sorted({staff.subject, *known, *(key.subject for key in list_keys(workspace) if key.role != "user")})


def mark_seen(workspace: Workspace, caller: Caller, ticket_id: str, until: datetime | None = None) -> Ticket:
    """`until` is the time of the last message that was shown, so that one which came meanwhile stays new."""
    _own(workspace, caller, ticket_id)
    workspace.update_rows(tickets, tickets.c.id == ticket_id, seen_at=min(until or now(), now()))
    return get_ticket(workspace, caller, ticket_id)


def _own(workspace: Workspace, caller: Caller, ticket_id: str) -> Ticket:
    ticket = get_ticket(workspace, caller, ticket_id)
    if ticket.subject != caller.subject:
        raise ForbiddenError("That is for the person who asked. Staff write with POST /tickets/{id}/reply.")
    return ticket


def _check_room(ticket: Ticket) -> None:
    if len(ticket.messages) >= MOST_MESSAGES:
        raise InputError(f"A ticket holds {MOST_MESSAGES} messages, and this one is full. Open another.")


def _askers_channel(origin: dict[str, str] | None) -> list[str]:
    return [origin["channel"]] if origin else []


def _update(workspace: Workspace, ticket_id: str) -> sa.Update:
    return tickets.update().where(tickets.c.pack == workspace.pack.id, tickets.c.id == ticket_id)
