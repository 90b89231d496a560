"""Tickets as they are stored and read: a question handed to a person, and the messages that follow it."""

from collections import defaultdict
from datetime import datetime
from functools import cache
from typing import Any, Literal, Self

import sqlalchemy as sa
from pydantic import BaseModel, Field

from citedesk.errors import NotFoundError
from citedesk.library.events import FORGOTTEN
from citedesk.safety.help_lines import Instruction
from citedesk.schemas import Caller, Strict
from citedesk.storage.database import UtcDateTime, metadata
from citedesk.storage.workspace import Workspace
from citedesk.tickets.askers import name_of

MOST_LISTED = 1000
UNNAMED = "someone who asked"
State = Literal["open", "answered", "closed"]  # waiting for staff; waiting for the asker, if for anyone; done
Delivery = Literal["off", "pending", "sent", "failed"]


def _part_of_a_ticket() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["pack", "ticket_id"], ["tickets.pack", "tickets.id"], ondelete="CASCADE")


tickets = sa.Table(
    "tickets",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("subject", sa.String, nullable=False),
    sa.Column("question", sa.Text, nullable=False),
    sa.Column("context", sa.JSON, nullable=False),
    sa.Column("created_at", UtcDateTime, nullable=False),
    sa.Column("updated_at", UtcDateTime),
    sa.Column("state", sa.String, nullable=False),
    sa.Column("assignee", sa.String),
    sa.Column("urgent", sa.Boolean, nullable=False),
    sa.Column("confidential", sa.Boolean, nullable=False),
    sa.Column("name", sa.Text),
    sa.Column("contact", sa.Text),  # not masked: it was left so that staff can call back
    sa.Column("origin", sa.JSON(none_as_null=True)),
    sa.Column("seen_at", UtcDateTime),  # the asker has read what staff wrote up to then
    sa.Column("request_key", sa.String),  # unique, and cleared by the first answer, so that a repeat makes no other
    sa.Index("ix_tickets_request_key", "pack", "request_key", unique=True),
)
messages = sa.Table(
    "ticket_messages",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("ticket_id", sa.String, primary_key=True),
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("author", sa.String, nullable=False),
    sa.Column("from_staff", sa.Boolean, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("created_at", UtcDateTime, nullable=False),
    sa.Column("edited_at", UtcDateTime),
    sa.Column("answer_id", sa.String),  # its approved copy
    _part_of_a_ticket(),
)
notices = sa.Table(
    "ticket_notices",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("ticket_id", sa.String, primary_key=True),
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("message_id", sa.String),  # none for the ticket's opening
    sa.Column("channel", sa.String, nullable=False),
    sa.Column("state", sa.String, nullable=False, index=True),
    sa.Column("error", sa.Text),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("next_attempt_at", UtcDateTime, nullable=False),
    _part_of_a_ticket(),
)


class Origin(Strict):
    """Where a question was asked, if not on the desk's own page, so that replies can be delivered there."""

    channel: str
    address: dict[str, str] = {}


class Exchange(BaseModel):
    question: str
    answer: str


class Message(BaseModel):
    id: str
    author: str
    author_name: str = Field(default="", description="Of a member of staff.")
    from_staff: bool
    text: str
    created_at: datetime
    edited_at: datetime | None
    answer_id: str | None = Field(description="The approved answer that was made from it.")
    is_new: bool = Field(description="Staff wrote or changed it since the asker last looked.")
    delivery_error: str | None = Field(description="Why it has not reached the asker's channel, or the staff's.")


class Ticket(BaseModel):
    id: str
    subject: str
    name: str | None = Field(description="The asker's, where the pack's table has it.")
    contact: str | None = Field(description="Ways to reach the asker: those they left, then those in their record.")
    question: str
    context: list[Exchange]
    created_at: datetime
    updated_at: datetime
    state: State
    assignee: str | None
    urgent: bool
    confidential: bool
    origin: Origin | None = Field(default=None, exclude=True)
    messages: list[Message]
    reply: str | None = Field(description="The latest message from staff.")
    replied_by: str | None
    replied_at: datetime | None
    announcement: Delivery
    announcement_error: str | None


class Receipt(Ticket):
    """A ticket just after its asker wrote on it."""

    message: str = Field(description="For the asker. In an emergency it starts with the instruction.")
    is_emergency: bool
    call: str | None = Field(description="The number to dial, in an emergency.")

    @classmethod
    def of(cls, ticket: Ticket, sent: str, instruction: Instruction | None = None) -> Self:
        message, call = (f"{instruction.text}\n\n{sent}", instruction.call) if instruction else (sent, None)
        return cls(**dict(ticket), message=message, is_emergency=bool(instruction), call=call)


def may_read_confidential(workspace: Workspace, caller: Caller) -> bool:
    named = workspace.pack.config.tickets.confidential_staff
    return caller.is_staff and caller.subject in named if named else caller.role == "admin"


def visible_to(workspace: Workspace, caller: Caller) -> sa.ColumnElement[bool]:
    if may_read_confidential(workspace, caller):
        return sa.true()
    own = tickets.c.subject == caller.subject
    return sa.or_(own, ~tickets.c.confidential) if caller.is_staff else own


def list_tickets(workspace: Workspace, caller: Caller, *, mine: bool = False, wanted: str = "") -> list[Ticket]:
    """Each wanted word must be in it. The subject is not searched, as staff may not know whose a correction is."""
    which = tickets.c.subject == caller.subject if mine else visible_to(workspace, caller)
    return [_as_seen_by(caller, ticket) for ticket in select_tickets(workspace, which, *map(_holds, wanted.split()))]


def _holds(word: str) -> sa.ColumnElement[bool]:
    t, m = tickets.c, messages.c
    written = sa.exists().where(m.pack == t.pack, m.ticket_id == t.id, m.text.icontains(word, autoescape=True))
    return sa.or_(written, *(place.icontains(word, autoescape=True) for place in (t.question, t.name, t.contact, t.id)))


def get_ticket(workspace: Workspace, caller: Caller, ticket_id: str) -> Ticket:
    if ticket_id.isalnum() and (
        found := select_tickets(workspace, tickets.c.id == ticket_id, visible_to(workspace, caller))
    ):
        return _as_seen_by(caller, found[0])
    raise NotFoundError("There is no such ticket. Look for it in your list of tickets.")


def _as_seen_by(caller: Caller, ticket: Ticket) -> Ticket:
    """Someone whom staff wrote to first stays unnamed until they write back."""
    begun_by_staff = ticket.messages and ticket.messages[0].created_at <= ticket.created_at
    if begun_by_staff and all(message.from_staff for message in ticket.messages) and caller.subject != ticket.subject:
        return ticket.model_copy(update={"subject": UNNAMED})
    return ticket


def select_tickets(workspace: Workspace, *conditions: sa.ColumnElement[bool]) -> list[Ticket]:
    """No rights are checked. Open ones come first, the urgent at their top; then the latest to change."""
    t = tickets.c
    rank = sa.case((t.state == "closed", 3), (t.state == "answered", 2), (t.urgent, 0), else_=1)
    query = tickets.select().where(*conditions).order_by(rank, t.updated_at.desc()).limit(MOST_LISTED)
    rows = workspace.select_rows(query)
    parts: dict[tuple[sa.Table, str], list[Any]] = defaultdict(list)
    for table in (messages, notices):
        for part in workspace.select_rows(table.select().where(table.c.ticket_id.in_([row.id for row in rows]))):
            parts[table, part.ticket_id].append(part)
    found, named = [_ticket(row, parts[messages, row.id], parts[notices, row.id]) for row in rows], cache(name_of)
    for message in (message for ticket in found for message in ticket.messages if message.from_staff):
        message.author_name = named(workspace, message.author)
    return found


def _ticket(row: sa.Row[Any], written: list[Any], sent: list[Any]) -> Ticket:
    errors = {notice.message_id: notice.error for notice in sent if notice.error}
    thread = [
        Message(
            **message._asdict(),
            is_new=message.from_staff and (not row.seen_at or (message.edited_at or message.created_at) > row.seen_at),
            delivery_error=errors.get(message.id),
        )
        for message in sorted(written, key=lambda message: message.created_at)
    ]
    last = next((message for message in reversed(thread) if message.from_staff), None)
    announced = {notice.state for notice in sent if notice.message_id is None}
    return Ticket(
        **row._asdict(),
        messages=thread,
        reply=last.text if last else None,
        replied_by=last.author if last else None,
        replied_at=last.created_at if last else None,
        announcement=next((state for state in ("failed", "pending", "sent") if state in announced), "off"),
        announcement_error=errors.get(None),
    )


def forget(workspace: Workspace, subject: str) -> int:
    """Their own tickets go. What they wrote to others stays, without their name."""
    workspace.update_rows(messages, messages.c.author == subject, author=FORGOTTEN)
    workspace.update_rows(tickets, tickets.c.assignee == subject, assignee=None)
    return workspace.delete_rows(tickets, tickets.c.subject == subject)


def expire(workspace: Workspace, before: datetime) -> int:
    """An open ticket is kept: someone is waiting for it."""
    return workspace.delete_rows(tickets, tickets.c.state != "open", tickets.c.updated_at < before)
