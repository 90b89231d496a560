"""What the desk does about a question or a button in a chat app, and who may read the result."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from citedesk.auth.rates import RateLimiter
from citedesk.channels.cards import Card, answer_card
from citedesk.channels.chat_app import AppError, ChatApp, Event, Place
from citedesk.channels.people import caller_for
from citedesk.crew.urgent import alarm_in, urgent_reply
from citedesk.errors import CitedeskError, InputError, NotFoundError, RateLimitedError
from citedesk.safety.distress import concern_in
from citedesk.safety.help_lines import with_the_way_to_help
from citedesk.schemas import Caller, CrewResponse
from citedesk.storage import conversations
from citedesk.storage.traces import Trace, traces
from citedesk.storage.workspace import Workspace
from citedesk.tickets import activity, opening, threads
from citedesk.tickets.tickets import Origin

Result = TypeVar("Result")

SENT_PRIVATELY = "I have answered in a direct message."
_CANNOT_WRITE = "I could not send you a direct message. Open a chat with me, and ask there."
_UNMATCHED = "No record has your verified e-mail address, so I looked only in the public documents."


class Ask(Protocol):
    def __call__(self, query: str, session_id: str, *, caller: Caller, trace: Trace) -> CrewResponse: ...


class Patient(Protocol):
    """Makes a call to the app, and again while it is down or says to wait."""

    def __call__(self, call: Callable[[], Result]) -> Result: ...


class Responder:
    def __init__(self, workspace: Workspace, app: ChatApp, ask: Ask, patiently: Patient) -> None:
        self._workspace, self._app, self._ask, self._patiently = workspace, app, ask, patiently
        self._rates = RateLimiter()

    def respond(self, event: Event, trace: Trace) -> int:
        """The status for the log."""
        person = self._patiently(lambda: self._app.person(event.place))
        try:
            caller = caller_for(self._workspace, self._app.name, person)
            trace.subject = caller.subject
            if event.action == "choose":
                session, _, option = event.about.partition(" ")
                event = Event(place=event.place, session=session, text=option)
            if event.action:
                self._rates.count(self._workspace, caller.subject)
                self._tell(event.place, Card(self._press(event, caller)))
            else:
                self._answer(event, caller, trace, person.is_guest)
        except CitedeskError as error:
            self._tell(event.place, Card(with_the_way_to_help(str(error), self._workspace.pack)))
            return error.status
        return 200

    def _answer(self, event: Event, caller: Caller, trace: Trace, is_guest: bool) -> None:
        workspace, place = self._workspace, event.place
        try:
            self._rates.count(workspace, caller.subject)
            reply = self._ask(event.text, event.session, caller=caller, trace=trace)
        except RateLimitedError:
            if not (urgent := urgent_reply(workspace, caller, event.session, event.text, "embed")):
                raise
            reply = urgent.response
        if place.readers != "asker" and self._may_be_shown(reply, caller, place):
            # A real model may have rewritten a follow-up with words from an earlier, private answer.
            shown = reply if caller.documents_only else reply.model_copy(update={"resolved_query": None})
            self._post(place, answer_card(shown, event.session, []))
            return
        is_unmatched = caller.documents_only and not is_guest and workspace.pack.config.records
        notes = [_UNMATCHED] if is_unmatched and reply.certainty != "sure" and reply.evidence else []
        sessions = self._tell(place, answer_card(reply, event.session, notes))
        self._carry_over(caller, event.session, {*sessions, event.opens_thread} - {event.session, ""})
        if place.readers != "asker" and sessions:
            self._post(place, Card(SENT_PRIVATELY))

    def _may_be_shown(self, reply: CrewResponse, caller: Caller, place: Place) -> bool:
        """A channel reads only what someone with no record and no rights would be told, word for word."""
        if reply.urgent:
            return True
        if reply.confidential:
            return False
        if place.readers == "outsiders" and not self._workspace.pack.config.chat_apps.guests:
            return False
        if caller.documents_only and not reply.applies_to:
            return True
        if any(found.personal for found in reply.evidence):
            return False
        nobody, trace = Caller(subject=secrets.token_hex(8), role="user", documents_only=True), Trace("")
        try:
            public = self._ask(reply.resolved_query or reply.query, "check", caller=nobody, trace=trace)
        finally:  # it is no one's question, so it counts in no report
            self._workspace.delete_rows(traces, traces.c.trace_id == trace.id)
            conversations.clear(self._workspace, conversations.session_key(self._workspace, nobody, "check"))
        said = {"final_answer", "citations", "warnings", "short_answer"}
        return public.model_dump(include=said) == reply.model_dump(include=said)

    def _carry_over(self, caller: Caller, session: str, others: set[str]) -> None:
        """So that a follow-up is understood wherever the answer stands."""
        workspace, key = self._workspace, partial(conversations.session_key, self._workspace, caller)
        for turn in conversations.load(workspace, key(session))[-1:]:
            for other in map(key, others):
                # An emergency lasts by being noted on a conversation's last turn.
                if not any(
                    "urgent" in last.focus.get("notes", {}) for last in conversations.load(workspace, other)[-1:]
                ):
                    conversations.append(workspace, other, caller.subject, turn)

    def _press(self, event: Event, caller: Caller) -> str:
        workspace = self._workspace
        if event.action == "write_back":
            if not event.text.strip():
                raise InputError("Type your message in the box, and then press Write back.")
            return threads.write_back(workspace, caller, event.about, event.text).message
        trace_id, _, session = event.about.partition(" ")
        own = activity.latest_traces(workspace, 1, traces.c.trace_id == trace_id, traces.c.subject == caller.subject)
        if event.action in ("helpful", "not_helpful") and own:
            activity.give_feedback(workspace, caller, trace_id, event.action == "helpful")
            return "Thank you." if event.action == "helpful" else "Thank you. Staff will see that it did not help."
        question = own[0].question if own else "" if trace_id else self._confided(caller, session)
        if not question:
            raise NotFoundError("That answer was someone else's, or is no longer on record. Ask me yourself.")
        origin = Origin(channel=self._app.name, address=event.place.model_dump())
        confidential = event.action == "ask_in_confidence"
        ticket = opening.open_ticket(workspace, caller, session, question, confidential=confidential, origin=origin)
        who = "the staff who read confidential questions" if ticket.confidential else "staff"
        told = f"Your question is with {who} (ticket {ticket.id}). Their reply will come here."
        return with_the_way_to_help(told, workspace.pack) if ticket.urgent else told

    def _confided(self, caller: Caller, session: str) -> str:
        """What has no trace is in the conversation alone."""
        turns = conversations.load(self._workspace, conversations.session_key(self._workspace, caller, session))
        if alarm := alarm_in(turns):
            return alarm.message
        return next((turn.question for turn in reversed(turns) if concern_in(turn.question)), "")

    def _tell(self, place: Place, card: Card) -> list[str]:
        """To the person alone."""
        if place.readers == "asker":
            return self._post(place, card)
        try:
            return self._post(self._patiently(lambda: self._app.direct(place)), card)
        except AppError as error:
            if error.may_pass:
                raise
            with suppress(AppError):
                self._post(place, Card(_CANNOT_WRITE))
            return []

    def _post(self, place: Place, card: Card) -> list[str]:
        return self._patiently(lambda: self._app.post(place, card))
