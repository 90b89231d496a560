"""Teams, on the Microsoft 365 Agents SDK, for a bot of one tenant. Messages go to the inbox; cards come back."""

import asyncio
import hashlib
import html
import re
from collections.abc import Awaitable, Callable
from typing import Any, Literal, TypeVar, get_args

import aiohttp
import jwt
import msal
from microsoft_agents.activity import Activity, ConversationParameters
from microsoft_agents.hosting.core import (
    AgentAuthConfiguration,
    AuthenticationConstants,
    ConnectorClient,
    JwtTokenValidator,
)
from pydantic import ValidationError

from citedesk.channels import inbox
from citedesk.channels.cards import Action, Card
from citedesk.channels.chat_app import AppError, Event, Person, Place
from citedesk.channels.credentials import required, service_address
from citedesk.errors import InputError, UnauthorizedError, UnavailableError
from citedesk.network import may_carry_a_secret, retry_after
from citedesk.storage.workspace import Workspace

TIMEOUT_SECONDS = 10
PAGE_SIZE = 500
_ISSUER = AuthenticationConstants.AGENTS_SDK_TOKEN_ISSUER
_NOT_FROM_TEAMS = "That is not signed by the Bot Framework for this bot. Check CITEDESK_TEAMS_APP_ID."

Json = dict[str, Any]
Result = TypeVar("Result")


class Teams:
    name = "teams"

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._app_id, self._secret = required("CITEDESK_TEAMS_APP_ID"), required("CITEDESK_TEAMS_APP_SECRET")
        self._tenant = required("CITEDESK_TEAMS_TENANT_ID").lower()
        self._login_url = service_address("CITEDESK_TEAMS_LOGIN_URL", "https://login.microsoftonline.com")
        self._service_url = service_address("CITEDESK_TEAMS_SERVICE_URL", "https://smba.trafficmanager.net/teams")
        self._validator = JwtTokenValidator(AgentAuthConfiguration(client_id=self._app_id, tenant_id=self._tenant))
        self._login: msal.ConfidentialClientApplication | None = None

    async def receive(self, body: bytes, token: str) -> None:
        claims = await self._claims(token)
        try:
            activity = Activity.model_validate_json(body)
        except (ValidationError, TypeError, AttributeError):
            raise InputError("That is not an activity of the Bot Framework. Send its body unchanged.") from None
        # The desk sends its own token to that address, so the Bot Framework must have vouched for it.
        url = (activity.service_url or "").rstrip("/")
        if url != str(claims.get("serviceurl")).rstrip("/") or not may_carry_a_secret(url):
            raise UnauthorizedError(_NOT_FROM_TEAMS)
        if activity.type == "message" and str(activity.channel_id) == "msteams" and (event := _event(activity)):
            key = f"{activity.conversation.id} {activity.id}"
            await asyncio.to_thread(inbox.accept, self._workspace, self.name, key, event)

    async def _claims(self, token: str) -> Json:
        try:
            # The SDK would also take a token that Entra gave to any app of the tenant.
            if jwt.decode(token, options={"verify_signature": False}).get("iss") != _ISSUER:
                raise UnauthorizedError(_NOT_FROM_TEAMS)
            return dict((await self._validator.validate_token(token)).claims)
        except jwt.PyJWKClientConnectionError:
            raise UnavailableError("The Bot Framework's keys cannot be fetched. Try again shortly.") from None
        except (jwt.PyJWTError, ValueError, KeyError):
            raise UnauthorizedError(_NOT_FROM_TEAMS) from None

    def person(self, place: Place) -> Person:
        return self._person(self._get(place.service_url, f"{place.conversation}/members/{place.user}"))

    def _person(self, member: Json) -> Person:
        # In a shared channel, a member may be there through another organisation's team.
        tenants = {member.get("tenantId"), (member.get("membershipSource") or {}).get("tenantId") or self._tenant}
        is_ours = (
            all(str(each).lower() == self._tenant for each in tenants) and member.get("userRole", "user") == "user"
        )
        is_guest = not is_ours or "#ext#" in str(member.get("userPrincipalName")).lower()
        return Person(
            member.get("aadObjectId") or member.get("objectId") or member["id"], member.get("email"), is_guest
        )

    def post(self, place: Place, card: Card) -> list[str]:
        message = Activity.model_validate(_message(card))
        self._call(place.service_url, lambda to: to.conversations.send_to_conversation(place.conversation, message))
        return [_session(place.conversation)]

    def direct(self, place: Place) -> Place:
        conversation = self._begin(place.service_url, {}, isGroup=False, members=[{"id": place.user}])
        return Place(user=place.user, conversation=conversation, readers="asker", service_url=place.service_url)

    def find(self, email: str) -> Place | None:
        """Teams lets a bot write only to people whom it has met, so this looks among the staff channel's members."""
        channel, page = self._workspace.settings.teams_staff_channel, {"pageSize": str(PAGE_SIZE)}
        while True:
            found = self._get(self._service_url, f"{channel}/pagedmembers", page)
            for member in found["members"]:
                person = self._person(member)
                if not person.is_guest and (person.email or "").lower() == email.lower():
                    return self.direct(
                        Place(user=member["id"], conversation="", readers="asker", service_url=self._service_url)
                    )
            if not found.get("continuationToken"):
                return None
            page["continuationToken"] = found["continuationToken"]

    def tell_staff(self, card: Card) -> None:
        channel = {"channel": {"id": self._workspace.settings.teams_staff_channel}}
        self._begin(self._service_url, channel, isGroup=True, activity=_message(card))

    def _begin(self, url: str, channel_data: Json, **fields: object) -> str:
        ours = {"bot": {"id": f"28:{self._app_id}"}, "tenantId": self._tenant}
        data = {"channelData": channel_data | {"tenant": {"id": self._tenant}}}
        parameters = ConversationParameters.model_validate(ours | data | fields)
        return str(self._call(url, lambda to: to.conversations.create_conversation(parameters)).id)

    def _get(self, url: str, path: str, query: dict[str, str] | None = None) -> Json:
        # As JSON, because the SDK's models of members reject a null address or a last page's null token.
        async def get(connector: ConnectorClient) -> Json:
            async with connector.client.get(f"v3/conversations/{path}", params=query, raise_for_status=True) as reply:
                return dict(await reply.json())

        return self._call(url, get)

    def _call(self, url: str, work: Callable[[ConnectorClient], Awaitable[Result]]) -> Result:
        async def connected(token: str) -> Result:
            timeout = aiohttp.ClientTimeout(TIMEOUT_SECONDS)
            async with aiohttp.ClientSession(url.rstrip("/") + "/", timeout=timeout, trust_env=True) as session:
                return await work(ConnectorClient(url, token, session=session))

        try:
            return asyncio.run(connected(self._token()))
        except aiohttp.ClientResponseError as error:
            if error.status == 401:
                self._login = None  # and with it the token, which ended early
            may_pass = error.status in (401, 412, 429) or error.status >= 500
            wait = retry_after(error.headers or {})
            raise AppError(f"Teams answered HTTP {error.status}.", may_pass=may_pass, retry_after=wait) from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise AppError(f"Teams or Entra gave no usable reply ({type(error).__name__}).", may_pass=True) from None

    def _token(self) -> str:
        """MSAL keeps it until shortly before it expires. The SDK's wrapper of MSAL sets no time-out."""
        login = self._login = self._login or msal.ConfidentialClientApplication(
            self._app_id,
            self._secret,
            authority=self._login_url + self._tenant,
            instance_discovery=False,
            azure_region=False,
            timeout=TIMEOUT_SECONDS,
        )
        granted = login.acquire_token_for_client([f"{AuthenticationConstants.AGENTS_SDK_SCOPE}/.default"])
        if "access_token" not in granted:
            problem = granted.get("error")
            message = f"Entra gave the bot no token ({problem}). Check CITEDESK_TEAMS_APP_SECRET, which expires."
            raise AppError(message, may_pass=problem not in ("invalid_client", "unauthorized_client"))
        return str(granted["access_token"])


def _event(activity: Activity) -> Event | None:
    conversation, sender = activity.conversation, activity.from_property
    if not (conversation and sender and activity.id) or sender.role == "bot":
        return None
    readers = _readers(activity)
    place = Place(user=sender.id, conversation=conversation.id, readers=readers, service_url=activity.service_url)
    if isinstance(pressed := activity.value, dict) and pressed.get("action") in get_args(Action):
        about, typed = (str(pressed.get(name) or "") for name in ("about", "text"))
        return Event(place=place, action=pressed["action"], about=about, text=typed)
    mentioned = {mention.mentioned.id for mention in activity.get_mentions() if mention.mentioned}
    is_addressed = readers == "asker" or (activity.recipient and activity.recipient.id in mentioned)
    if not (is_addressed and activity.text):
        return None
    text = html.unescape(re.sub(r"<at\b[^>]*>[^<]*</at>", "", activity.text)).strip()
    return Event(place=place, session=_session(conversation.id), text=text or "Hello")


def _readers(activity: Activity) -> Literal["asker", "organisation", "outsiders"]:
    """A shared channel, a group chat or a meeting may hold people of other organisations."""
    data = activity.channel_data if isinstance(activity.channel_data, dict) else {}
    kind = activity.conversation.conversation_type
    if kind == "channel" and (data.get("channel") or {}).get("type") != "shared":
        return "organisation"
    return "asker" if kind == "personal" else "outsiders"


def _session(conversation: str) -> str:
    """In a channel, each thread is a conversation. Its id can be longer than a session's may be."""
    return hashlib.sha256(conversation.encode()).hexdigest()[:32]


def _message(card: Card) -> Json:
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": adaptive_card(card)}
    return {"type": "message", "attachments": [attachment]}


def adaptive_card(card: Card) -> Json:
    """Text runs, in which Teams reads no Markdown."""
    colour = "Attention" if card.is_urgent else "Default"
    body = [_line(card.heading, weight="Bolder", color=colour)] if card.heading else []
    body += [_line(line) for line in card.text.splitlines() if line.strip()]
    body += [_line(note, isSubtle=True, italic=True) for note in card.notes]
    for words, url in card.links:
        link: Json = {"color": "Accent", "selectAction": {"type": "Action.OpenUrl", "url": url}} if url else {}
        body.append(_line(words, size="Small", **link))
    if "write_back" in card.actions:
        body.append(
            {"type": "Input.Text", "id": "text", "label": "Your message", "isMultiline": True, "maxLength": 3000}
        )
    actions = [
        {"type": "Action.Submit", "title": title, "data": {"action": action, "about": about}}
        for action, title, about in card.buttons
    ]
    return {"type": "AdaptiveCard", "version": "1.4", "body": body, "actions": actions}


def _line(text: str, **style: object) -> Json:
    return {"type": "RichTextBlock", "spacing": "Small", "inlines": [{"type": "TextRun", "text": text, **style}]}
