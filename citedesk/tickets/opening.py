"""Opening a ticket: the whole question, the turns that its sender agrees to, and a way to reach the asker."""

import hashlib
import json
import secrets
from collections.abc import Mapping, Sequence

from citedesk.crew.urgent import alarm_in, emergency_in, instruction
from citedesk.safety import distress, logs
from citedesk.safety.masking import contact_details, mask
from citedesk.schemas import Caller
from citedesk.search.followups import Query
from citedesk.storage import conversations
from citedesk.storage.conversations import Turn
from citedesk.storage.database import now, upsert
from citedesk.storage.traces import traces
from citedesk.storage.workspace import Workspace
from citedesk.text.words import words
from citedesk.tickets import notices
from citedesk.tickets.askers import asker_of
from citedesk.tickets.threads import add_message
from citedesk.tickets.tickets import Origin, Receipt, Ticket, select_tickets, tickets


def open_ticket(
    workspace: Workspace,
    caller: Caller,
    session_id: str,
    query: str,
    *,
    earlier: Sequence[str] = (),
    contact: str | None = None,
    confidential: bool = False,
    origin: Origin | None = None,
) -> Receipt:
    """Asking again before staff have answered gives the same ticket, with whatever the repeat adds to it.

    Of the conversation it carries the question's own turn, and those whose questions the sender lists in `earlier`.
    """
    pack, session = workspace.pack, conversations.session_key(workspace, caller, session_id)
    turns, asked = conversations.load(workspace, session), mask(query, pack)
    agreed = {asked, *(mask(question, pack) for question in earlier)}
    context = [{"question": turn.question, "answer": turn.answer} for turn in turns if turn.question in agreed]
    typed, alarm = "\n".join(filter(None, [asked, mask(contact or "", pack)])), alarm_in(turns)
    emergency = emergency_in(typed, pack) or (alarm and alarm.boundary)
    concerns = {emergency, *map(distress.concern_in, [typed, *(turn["question"] for turn in context)])}
    confidential = confidential or bool(concerns & {distress.SELF_HARM, distress.HARASSMENT})
    given = {"urgent": bool(emergency), "confidential": confidential, "context": context}
    contact = mask(contact, pack, keep_contacts=True) if contact else ", ".join(contact_details(query, pack))
    ticket_id = _store(
        workspace, caller, _whole_question(asked, turns), contact, given | {"origin": origin and dict(origin)}
    )
    if confidential:
        _leave_no_other_copy(workspace, caller, session, asked, turns)
    [ticket] = select_tickets(workspace, tickets.c.id == ticket_id)
    readers = "is in confidence with those who may read it" if ticket.confidential else "is in the staff's queue"
    sent = f"Your question {readers}. Their reply will appear here."
    if emergency:
        return Receipt.of(ticket, sent, instruction(workspace, caller, emergency))
    # Nobody should wait on a ticket for something that the pack says to take elsewhere.
    elsewhere = [each.reply for each in pack.config.boundaries if each.applies_to(ticket.question)]
    return Receipt.of(ticket, " ".join([*elsewhere[:1], sent]))


def _store(workspace: Workspace, caller: Caller, question: str, contact: str, given: Mapping[str, object]) -> str:
    added = {name: value for name, value in given.items() if value}
    new_id, key = secrets.token_hex(6), json.dumps([caller.subject, words(question) or question])
    asker = asker_of(workspace, caller)
    values = _blank(workspace, new_id, caller.subject, question) | added
    values |= {"name": asker.name, "contact": ", ".join(filter(None, [contact, *asker.contacts])) or None}
    values["request_key"] = hashlib.sha256(key.encode()).hexdigest()
    if contact:
        added["contact"] = values["contact"]
    with workspace.database.begin() as connection:
        insert = upsert(connection, tickets).values(values)
        repeat = insert.on_conflict_do_update(index_elements=["pack", "request_key"], set_=added | {"state": "open"})
        ticket_id = connection.scalar(repeat.returning(tickets.c.id))
        if ticket_id == new_id:
            notices.queue(connection, workspace.pack.id, new_id, None, notices.staff_channels(workspace))
    return str(ticket_id)


def _leave_no_other_copy(workspace: Workspace, caller: Caller, session: str, asked: str, turns: list[Turn]) -> None:
    """The conversation goes too, or its next question could be taken as a follow-up and bring the words back."""
    said = [asked, *(turn.question for turn in turns)]
    theirs = (traces.c.pack == workspace.pack.id, traces.c.subject == caller.subject, traces.c.question.in_(said))
    with workspace.database.begin() as connection:
        trace_ids = set(connection.scalars(traces.delete().where(*theirs).returning(traces.c.trace_id)))
    if trace_ids:
        logs.remove_requests(workspace, trace_ids)
    conversations.clear(workspace, session)
    if alarm_in(turns):
        conversations.append(workspace, session, caller.subject, turns[-1])


def write_to(workspace: Workspace, staff: Caller, subject: str, question: str, text: str) -> Ticket:
    """A thread that staff begin, such as to correct an answer. The person sees it as new, and can write back."""
    ticket_id = secrets.token_hex(6)
    with workspace.database.begin() as connection:
        connection.execute(tickets.insert().values(_blank(workspace, ticket_id, subject, question)))
        add_message(connection, workspace, ticket_id, staff, text, from_staff=True)
        # It dates from its first message, which tells it from a ticket that waited for one.
        connection.execute(tickets.update().where(tickets.c.id == ticket_id).values(created_at=now()))
    return select_tickets(workspace, tickets.c.id == ticket_id)[0]


def _blank(workspace: Workspace, ticket_id: str, subject: str, question: str) -> dict[str, object]:
    named = {"pack": workspace.pack.id, "id": ticket_id, "subject": subject, "question": question, "context": []}
    return named | {"created_at": now(), "updated_at": now(), "state": "open", "urgent": False, "confidential": False}


def _whole_question(asked: str, turns: list[Turn]) -> str:
    """A follow-up as the desk showed that it had taken it."""
    place = max((place for place, turn in enumerate(turns) if words(turn.question) == words(asked)), default=None)
    if not place or not turns[place].focus.get("question"):
        return asked
    before, focus = turns[place - 1], turns[place].focus
    query = Query(**focus["question"])
    # A greeting, or a wish to talk to someone, leaves the focus as the turn before it had it.
    is_its_own = focus != before.focus or words(before.question) == words(asked)
    return query.text if is_its_own and query.follows and len(focus["tools"]) == 1 else asked
