"""Announces tickets in the form of Slack's incoming webhooks."""

import html

import httpx

from citedesk.network import retry_after
from citedesk.storage.workspace import Workspace
from citedesk.tickets.notices import WEBHOOK, Undelivered, deliver_due
from citedesk.tickets.tickets import Message, Ticket

TIMEOUT_SECONDS = 5


def announce_due(workspace: Workspace) -> None:
    if workspace.settings.webhook_url:
        deliver_due(workspace, {WEBHOOK: _post})


def announcement(workspace: Workspace, ticket: Ticket, message: Message | None) -> str:
    """Words for a channel that all staff read: never who asked, how to reach them, or a crisis or confidence."""
    what = "New message on a question" if message else "New question"
    head = f"{'URGENT: ' if ticket.urgent else ''}{what} for {workspace.pack.title} (ticket {ticket.id})"
    if ticket.confidential:
        return f"{head}. It is confidential."
    return f"{head}." if ticket.urgent else f"{head}:\n{ticket.question}"


def _post(workspace: Workspace, ticket: Ticket, message: Message | None) -> Undelivered | None:
    # Unescaped, <!channel> in a question would ring everyone.
    text = html.escape(announcement(workspace, ticket, message), quote=False)
    body = {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    try:
        response = httpx.post(workspace.settings.webhook_url or "", json=body, timeout=TIMEOUT_SECONDS)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        return Undelivered(f"The webhook cannot be reached ({type(error).__name__}). Check CITEDESK_WEBHOOK_URL.")
    if response.is_success:
        return None
    wait = retry_after(response.headers)
    advice = "It asked the desk to wait." if wait else "Check its address."
    return Undelivered(f"The webhook answered HTTP {response.status_code}. {advice}", wait)
