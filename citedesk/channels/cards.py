"""What the desk says in a chat app, before that app gives it a form. Every string in a card is plain text."""

import re
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlencode

from citedesk.auth.origins import public_url
from citedesk.crew.urgent import ALL_CLEAR
from citedesk.schemas import MAY_HELP, Citation, CrewResponse
from citedesk.storage.workspace import Workspace
from citedesk.tickets.tickets import Message, Ticket
from citedesk.tickets.webhook import announcement

MAX_TEXT_CHARS = 4500  # with the links, under what Slack and Teams take in one message
MAX_LINKS = 5
MAX_OPTIONS = 10
_MAX_LINK_CHARS = 1200
_LABELS = {"unknown": "No answer found", "refused": "Can't help with this"}

Action = Literal["helpful", "not_helpful", "ask_person", "ask_in_confidence", "write_back", "choose"]
_TITLES: dict[Action, str] = {
    "helpful": "Helpful",
    "not_helpful": "Not helpful",
    "ask_person": "Ask a person",
    "ask_in_confidence": "Ask in confidence",
    "write_back": "Write back",  # comes with a box to type in
}


@dataclass
class Card:
    text: str
    heading: str = ""
    notes: list[str] = field(default_factory=list)
    links: list[tuple[str, str | None]] = field(default_factory=list)  # words, and an address if there is one
    actions: list[Action] = field(default_factory=list)
    about: str = ""  # comes back with a press of a button
    is_urgent: bool = False
    options: list[str] = field(default_factory=list)  # answers to a question that the desk asks back

    def __post_init__(self) -> None:
        self.text, self.heading = _inert(self.text, MAX_TEXT_CHARS), _inert(self.heading, 300)
        self.notes = [_inert(note, 300) for note in self.notes]
        self.links = [(_inert(words, 200), url) for words, url in self.links]

    @property
    def buttons(self) -> list[tuple[Action, str, str]]:
        """Each one's action and title, and what comes back when it is pressed."""
        session = self.about.partition(" ")[2]
        choices: list[tuple[Action, str, str]] = [
            ("choose", _inert(option, 60), f"{session} {option[:1000]}") for option in self.options[:MAX_OPTIONS]
        ]
        return choices + [(action, _TITLES[action], self.about) for action in self.actions]


def answer_card(reply: CrewResponse, session: str, notes: list[str]) -> Card:
    """Only a sure answer looks like one."""
    text, heading = reply.final_answer, _LABELS.get(reply.outcome, "")
    if reply.urgent:
        heading = f"Emergency: call {reply.call} now" if reply.call else "Emergency: get help now"
    elif reply.certainty == "likely":
        heading, text = MAY_HELP.rstrip(":"), text.removeprefix(MAY_HELP).lstrip()
    elif reply.short_answer and text.startswith(lead := f"{reply.short_answer}\n\n"):
        heading, text = reply.short_answer, text.removeprefix(lead)
    actions: list[Action] = ["helpful", "not_helpful"] if reply.outcome == "answered" and not reply.confidential else []
    if reply.outcome in ("answered", "unknown") or reply.urgent or reply.offers_ticket:
        actions += ["ask_person", "ask_in_confidence"]
    taken_as = [f"Taken as: {reply.resolved_query}"] if reply.resolved_query else []
    notes = [*taken_as, *reply.warnings, *notes]
    options = [str(option) for found in reply.evidence for option in getattr(found, "options", [])]
    about = f"{'' if reply.confidential else reply.trace_id} {session}"
    return Card(
        text, heading, notes, _sources(reply), actions, about, reply.urgent, [ALL_CLEAR] * reply.urgent + options
    )


def reply_card(ticket: Ticket, message: Message) -> Card:
    heading = "Staff corrected their reply" if message.edited_at else "Staff replied"
    links = [("Read it whole under My questions", public_url())] if len(message.text) > MAX_TEXT_CHARS else []
    return Card(message.text, heading, [f"You asked: {ticket.question}"], links, ["write_back"], ticket.id)


def ticket_card(workspace: Workspace, ticket: Ticket, message: Message | None) -> Card:
    return Card(announcement(workspace, ticket, message), links=[("Open it in the console", ticket_url(ticket))])


def ticket_url(ticket: Ticket) -> str | None:
    return f"{url}/console#tickets/{ticket.id}" if (url := public_url()) else None


def _sources(reply: CrewResponse) -> list[tuple[str, str | None]]:
    no_page = {citation for found in reply.evidence if found.kind != "documents" for citation in found.citations}
    links = {
        ", ".join(filter(None, [citation.source, citation.locator])): None if citation in no_page else _url(citation)
        for citation in reply.citations
    }
    rest = [(f"and {len(links) - MAX_LINKS} more", None)] if len(links) > MAX_LINKS else []
    return [*list(links.items())[:MAX_LINKS], *rest]


def _url(citation: Citation) -> str | None:
    """The original if it has an address, or else the chat page, which opens the document at the quote."""
    choices = [citation.url] if citation.url and citation.url.startswith(("https://", "http://")) else []
    if desk := public_url():
        place = {"source": citation.source, "locator": citation.locator}
        choices += [f"{desk}/#{urlencode(fields)}" for fields in (place | {"quote": citation.quote}, place)]
    return next((url for url in choices if len(url) <= _MAX_LINK_CHARS), None)


def _inert(text: str, most: int) -> str:
    """An unseen word joiner breaks <!channel>, <at> and {{DATE}}, even where an app reads them in plain text."""
    text = re.sub(r"<(?=[!@#/a-zA-Z])|\{(?=\{)", "\\g<0>\u2060", text)
    return text if len(text) <= most else f"{text[:most]}… (cut short)"
