"""Slack, on Bolt: direct messages and mentions come in over HTTP or Socket Mode, and go to the inbox."""

import html
import logging
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.client import HTTPException
from typing import Any, get_args

from slack_bolt import App, BoltRequest
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_bolt.authorization import AuthorizeResult
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.signature import SignatureVerifier

from citedesk.channels import inbox
from citedesk.channels.cards import Action, Card
from citedesk.channels.chat_app import AppError, Event, Person, Place
from citedesk.channels.credentials import required, service_address
from citedesk.errors import InputError, NotFoundError, UnauthorizedError
from citedesk.network import retry_after
from citedesk.settings import setting
from citedesk.storage.workspace import Workspace

TIMEOUT_SECONDS = 10
_PASSING = ("ratelimited", "internal_error", "fatal_error", "request_timeout", "service_unavailable")
_BY_A_PERSON = (None, "file_share", "thread_broadcast")  # the other subtypes are edits, joins and the like

Json = dict[str, Any]


class Slack:
    name = "slack"

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, token = workspace, required("CITEDESK_SLACK_BOT_TOKEN")
        self._secret, self._app_token = setting("CITEDESK_SLACK_SIGNING_SECRET"), setting("CITEDESK_SLACK_APP_TOKEN")
        if not (self._secret or self._app_token):
            raise InputError("Slack needs CITEDESK_SLACK_APP_TOKEN for Socket Mode, or CITEDESK_SLACK_SIGNING_SECRET.")
        url = service_address("CITEDESK_SLACK_API_URL", WebClient.BASE_URL)
        log = logging.getLogger("citedesk.slack")
        log.setLevel(logging.WARNING)  # below that, the SDK logs what people write
        self._client = WebClient(token, url, TIMEOUT_SECONDS, logger=log, retry_handlers=[])
        self._home: Json | None = None
        self._socket: SocketModeHandler | None = None
        self._bolt = App(
            name="citedesk",
            logger=log,
            client=WebClient(None, url, TIMEOUT_SECONDS, logger=log),
            # Bolt's own would call Slack before the event is acknowledged.
            authorize=lambda: AuthorizeResult(enterprise_id=None, team_id=None, bot_token=token),
            request_verification_enabled=False,  # receive() does it, before the body is parsed
            ignoring_self_events_enabled=False,
            process_before_response=True,
        )
        self._bolt.event(re.compile(".*"))(self._on_event)
        self._bolt.action(re.compile(".*"))(self._on_action)

    def receive(self, body: bytes, headers: Mapping[str, str]) -> tuple[int, str, str]:
        """The status, text and media type of the acknowledgement."""
        if not self._secret:
            raise NotFoundError("This desk takes Slack's events by Socket Mode. Or set CITEDESK_SLACK_SIGNING_SECRET.")
        is_signed = False
        with suppress(ValueError, TypeError, OverflowError):
            is_signed = SignatureVerifier(self._secret).is_valid_request(body, dict(headers))
        if not is_signed:
            raise UnauthorizedError("Slack's signature is wrong or old. Check CITEDESK_SLACK_SIGNING_SECRET.")
        try:
            request = BoltRequest(body=body.decode(), headers=dict(headers))
        except (ValueError, AttributeError, TypeError):
            raise InputError("That is not one of Slack's events. Send its body unchanged.") from None
        reply = self._bolt.dispatch(request)
        return reply.status, reply.body, reply.first_headers().get("content-type", "text/plain")

    def connect(self) -> None:
        """Opens the socket if it has not been opened. The SDK then keeps it up."""
        if self._app_token and not self._socket:
            socket = SocketModeHandler(self._bolt, self._app_token)
            try:
                _call(socket.connect)
            except AppError as error:
                socket.close()  # type: ignore[no-untyped-call]
                raise InputError(f"Socket Mode is not connected. {error} Check CITEDESK_SLACK_APP_TOKEN.") from None
            self._socket = socket

    def close(self) -> None:
        if self._socket:
            self._socket.close()  # type: ignore[no-untyped-call]

    def _on_event(self, body: Json, event: Json) -> None:
        is_direct = event["type"] == "message" and event.get("channel_type") == "im"
        is_a_persons = event.get("user") and not event.get("bot_id") and event.get("subtype") in _BY_A_PERSON
        if not (is_a_persons and (is_direct or event["type"] == "app_mention")):
            return
        channel, ts = event["channel"], event["ts"]
        thread = event.get("thread_ts") or ("" if is_direct else ts)
        readers = "asker" if is_direct else "outsiders" if body.get("is_ext_shared_channel") else "organisation"
        place = Place(user=event["user"], conversation=channel, readers=readers, thread=thread)
        session, under = _session(channel, thread), "" if thread else _session(channel, ts)
        asked = Event(place=place, session=session, opens_thread=under, text=as_typed(event.get("text") or ""))
        inbox.accept(self._workspace, self.name, f"{channel} {ts}", asked)

    def _on_action(self, ack: Callable[[], object], body: Json, action: Json) -> None:
        if (name := action["action_id"].partition(" ")[0]) in get_args(Action):
            channel, user = body["channel"]["id"], body["user"]["id"]
            thread = body.get("message", {}).get("thread_ts", "")
            is_direct = channel.startswith("D")
            place = Place(user=user, conversation=channel, readers="asker" if is_direct else "outsiders", thread=thread)
            typed = body.get("state", {}).get("values", {}).get("box", {}).get("text", {}).get("value") or ""
            pressed = Event(place=place, action=name, about=action["value"], text=typed)
            inbox.accept(self._workspace, self.name, f"{channel} {user} {action['action_ts']}", pressed)
        ack()

    def person(self, place: Place) -> Person:
        return self._person(_call(self._client.users_info, user=place.user)["user"])

    def _person(self, user: Json) -> Person:
        home = self._home = self._home or _call(self._client.auth_test).data
        grid = (user.get("enterprise_user") or {}).get("enterprise_id")
        belongs = user.get("team_id") == home["team_id"] or (grid and grid == home.get("enterprise_id"))
        marks = ("is_restricted", "is_ultra_restricted", "is_stranger", "is_bot", "deleted")
        email = user.get("profile", {}).get("email") if user.get("is_email_confirmed") else None
        return Person(user["id"], email, is_guest=not belongs or any(user.get(mark) for mark in marks))

    def post(self, place: Place, card: Card) -> list[str]:
        sent = _call(
            self._client.chat_postMessage,
            channel=place.conversation,
            thread_ts=place.thread or None,
            blocks=blocks(card),
            text=html.escape("\n".join(filter(None, [card.heading, card.text]))[:1000], quote=False),  # a notification
            mrkdwn=False,
            parse="none",
            unfurl_links=False,
            unfurl_media=False,
        )
        return [_session(place.conversation, thread) for thread in {place.thread, place.thread or sent["ts"]}]

    def direct(self, place: Place) -> Place:
        channel = _call(self._client.conversations_open, users=place.user)["channel"]["id"]
        return Place(user=place.user, conversation=channel, readers="asker")

    def find(self, email: str) -> Place | None:
        try:
            person = self._person(_call(self._client.users_lookupByEmail, email=email)["user"])
        except AppError as error:
            if "users_not_found" in str(error):
                return None
            raise
        is_them = person.email and not person.is_guest
        return self.direct(Place(user=person.id, conversation="", readers="asker")) if is_them else None

    def tell_staff(self, card: Card) -> None:
        channel = self._workspace.settings.slack_staff_channel or ""
        self.post(Place(user="", conversation=channel, readers="organisation"), card)


def as_typed(text: str) -> str:
    """Slack's markup undone: mentions go, and a link is its words."""
    text = re.sub(r"<@[^<>]*>[,:]?", " ", text)
    text = re.sub(r"<(?:[^<>|]*\|)?(?:mailto:|!)?([^<>|]*)>", r"\1", text)
    text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return re.sub(" +", " ", text).strip() or "Hello"


def blocks(card: Card) -> list[Json]:
    """Rich text, whose elements Slack shows letter for letter."""
    lines = [_text(f"{card.heading}\n", bold=True)] if card.heading else []
    if card.is_urgent:
        lines.insert(0, {"type": "emoji", "name": "rotating_light"})
    lines += [_text(card.text), *(_text(f"\n{note}", italic=True) for note in card.notes)]
    for words, url in card.links:
        lines += [_text("\n› "), {"type": "link", "url": url, "text": words} if url else _text(words)]
    found: list[Json] = [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": lines}]}]
    if "write_back" in card.actions:
        box = {"type": "plain_text_input", "action_id": "text", "multiline": True, "max_length": 3000}
        found.append({"type": "input", "block_id": "box", "label": _plain("Your message"), "element": box})
    if card.buttons:
        buttons = [
            {"type": "button", "action_id": f"{action} {number}", "text": _plain(title), "value": about}
            for number, (action, title, about) in enumerate(card.buttons)
        ]
        found.append({"type": "actions", "elements": buttons})
    return found


def _text(text: str, **style: bool) -> Json:
    return {"type": "text", "text": text} | ({"style": style} if style else {})


def _plain(text: str) -> Json:
    return {"type": "plain_text", "text": text}


def _session(channel: str, thread: str) -> str:
    return f"{channel}/{thread}"


def _call(method: Callable[..., Any], **arguments: object) -> Any:
    try:
        return method(**arguments)
    except SlackApiError as error:
        reply = error.response
        status, data = getattr(reply, "status_code", 502), getattr(reply, "data", None)
        code = data.get("error") if isinstance(data, dict) and status < 500 else f"HTTP {status}"
        wait = retry_after(getattr(reply, "headers", {}))
        may_pass = status == 429 or status >= 500 or code in _PASSING
        raise AppError(f"Slack answered {code}.", may_pass=may_pass, retry_after=wait) from None
    except (OSError, HTTPException, SlackClientError) as error:
        raise AppError(f"Slack cannot be reached ({type(error).__name__}).", may_pass=True) from None
