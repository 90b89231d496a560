"""The chat apps that the settings name. An app's SDK is imported only then."""

import logging
from typing import TYPE_CHECKING, NamedTuple

from citedesk import mail
from citedesk.auth.origins import public_url
from citedesk.channels.chat_app import ChatApp
from citedesk.channels.people import address_of
from citedesk.settings import needing, setting
from citedesk.storage.workspace import Workspace

if TYPE_CHECKING:
    from citedesk.channels.slack import Slack
    from citedesk.channels.teams import Teams


class ChatApps(NamedTuple):
    slack: "Slack | None" = None
    teams: "Teams | None" = None

    @property
    def by_name(self) -> dict[str, ChatApp]:
        return {app.name: app for app in self if app}


def configured_apps(workspace: Workspace) -> ChatApps:
    """Makes no call to them, so that an outage there does not keep the desk from starting."""
    apps = ChatApps()
    if any(setting(f"CITEDESK_SLACK_{name}") for name in ("BOT_TOKEN", "SIGNING_SECRET", "APP_TOKEN", "STAFF_CHANNEL")):
        with needing("slack"):
            from citedesk.channels.slack import Slack
        apps = apps._replace(slack=Slack(workspace))
    if setting("CITEDESK_TEAMS_APP_ID") or workspace.settings.teams_staff_channel:
        with needing("teams"):
            from citedesk.channels.teams import Teams
        apps = apps._replace(teams=Teams(workspace))
    if workspace.settings.staff_email:
        mail.server()
    if apps.by_name:
        address_of(workspace, "")  # a wrong email_column should stop the start, not the first question
    if (apps.by_name or workspace.settings.staff_email) and not public_url():
        logging.getLogger("citedesk").warning("Sources and tickets get no links until CITEDESK_PUBLIC_URL is set.")
    return apps
