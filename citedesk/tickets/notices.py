"""Tells staff of a ticket, and the asker of a reply. What is due waits in the database, so none is lost."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

import sqlalchemy as sa

from citedesk.storage.database import now
from citedesk.storage.workspace import Workspace
from citedesk.tickets.tickets import Message, Ticket, notices, select_tickets, tickets

WEBHOOK = "webhook"
RETRY_SECONDS: tuple[float, ...] = (2, 10, 60, 300, 1800)
LONGEST_WAIT_SECONDS = 24 * 3600
_LEASE = timedelta(seconds=60)  # longer than any sender may take


@dataclass(frozen=True)
class Undelivered:
    error: str  # shown to staff, so it leaves out addresses and tokens
    retry_after: float = 0  # seconds that the other side asked for


# Gets a ticket that was just opened (no message), the asker's further message, or a reply for `ticket.origin`.
Sender = Callable[[Workspace, Ticket, Message | None], Undelivered | None]


def staff_channels(workspace: Workspace) -> list[str]:
    """Those on which staff hear of a new ticket, and of an asker who writes back."""
    settings = workspace.settings
    addresses = {
        WEBHOOK: settings.webhook_url,
        "email": settings.staff_email,
        "slack staff": settings.slack_staff_channel,
        "teams staff": settings.teams_staff_channel,
    }
    return [channel for channel, address in addresses.items() if address]


def queue(
    connection: sa.Connection, pack: str, ticket_id: str, message_id: str | None, channels: Iterable[str]
) -> None:
    about = {"pack": pack, "ticket_id": ticket_id, "message_id": message_id}
    for channel in channels:
        values = {"id": secrets.token_hex(6), "state": "pending", "attempts": 0, "next_attempt_at": now()}
        connection.execute(notices.insert().values(**about, **values, channel=channel))


def deliver_due(workspace: Workspace, senders: Mapping[str, Sender]) -> None:
    n = notices.c
    update = partial(workspace.update_rows, notices, n.state == "pending")
    due = notices.select().where(n.state == "pending", n.channel.in_(senders), n.next_attempt_at <= now())
    for row in workspace.select_rows(due.order_by(n.next_attempt_at)):
        this = (n.ticket_id == row.ticket_id, n.id == row.id)
        # One replica wins the attempt. If it dies while sending, the lease runs out and another tries.
        still_due = (n.attempts == row.attempts, n.next_attempt_at <= now())
        if not update(*this, *still_due, attempts=row.attempts + 1, next_attempt_at=now() + _LEASE):
            continue
        for ticket in select_tickets(workspace, tickets.c.id == row.ticket_id):
            message = next((message for message in ticket.messages if message.id == row.message_id), None)
            failure = senders[row.channel](workspace, ticket, message)
            if failure is None:
                update(*this, state="sent", error=None)
                continue
            if row.attempts < len(RETRY_SECONDS):
                again = now() + timedelta(seconds=RETRY_SECONDS[row.attempts])
                update(*this, error=failure.error, next_attempt_at=again)
            else:
                update(*this, error=failure.error, state="failed")
            # The wait that the other side asks for holds for all that is queued for it.
            if failure.retry_after > 0:
                until = now() + timedelta(seconds=min(failure.retry_after, LONGEST_WAIT_SECONDS))
                update(n.channel == row.channel, n.next_attempt_at < until, next_attempt_at=until)
