"""Where Slack and Teams call the desk. They hold no key: each request proves itself by its signature."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool

from citedesk.auth.callers import bearer_token
from citedesk.channels.configured import ChatApps, configured_apps
from citedesk.channels.inbox import Inbox
from citedesk.channels.notifying import senders
from citedesk.channels.responding import Ask
from citedesk.errors import NotFoundError
from citedesk.storage.traces import Trace
from citedesk.tickets.notices import deliver_due
from citedesk.web.background import repeating

SIGNED_PATHS = ("/slack/events", "/teams/messages")
_POLL_SECONDS = 0.25
_RECONNECT_SECONDS = 15

router = APIRouter(include_in_schema=False)


@contextmanager
def serving(app: FastAPI, ask: Ask, write_log: Callable[[Trace, int], None]) -> Iterator[None]:
    workspace = app.state.workspace
    apps = app.state.chat_apps = configured_apps(workspace)
    with ExitStack() as stack:
        if apps.by_name:
            inbox = stack.enter_context(closing(Inbox(workspace, apps.by_name, ask, write_log)))
            stack.enter_context(repeating(inbox.hand_out, _POLL_SECONDS))
        if apps.by_name or workspace.settings.staff_email:
            for name, sender in senders(apps.by_name).items():  # apart, so that one's outage delays no other
                stack.enter_context(repeating(partial(deliver_due, workspace, {name: sender}), 1))
        if apps.slack:
            stack.callback(apps.slack.close)
            stack.enter_context(repeating(apps.slack.connect, _RECONNECT_SECONDS))
        yield


@router.post("/slack/events")
async def slack_events(request: Request) -> Response:
    apps: ChatApps = request.app.state.chat_apps
    if not apps.slack:
        raise NotFoundError(
            "This desk is not set up for Slack. Set CITEDESK_SLACK_BOT_TOKEN (docs/deploy/chat-apps.md)."
        )
    status, text, media_type = await run_in_threadpool(apps.slack.receive, await request.body(), request.headers)
    return Response(text, status, media_type=media_type)


@router.post("/teams/messages")
async def teams_messages(request: Request) -> Response:
    apps: ChatApps = request.app.state.chat_apps
    if not apps.teams:
        raise NotFoundError("This desk is not set up for Teams. Set CITEDESK_TEAMS_APP_ID (docs/deploy/chat-apps.md).")
    await apps.teams.receive(await request.body(), bearer_token(request) or "")
    return Response()
