"""Task 7, and the hub: every question takes ask(). Run: python crew_agents.py [--pack clinic]

who asks -> emergency -> budget -> mask, screen -> understand -> whose rules apply
         -> cache (documents only) -> crew (retrieve, look up, compose) -> review -> apply to the asker
         -> CrewResponse -> remember, log
"""

import atexit
import os
import uuid
from dataclasses import replace
from functools import cache, partial
from threading import BoundedSemaphore, Lock
from typing import Any, Self

from pydantic import ValidationError

import governance
from analytics_tool import market_lookup
from autogen_review import review
from citedesk import clock
from citedesk.admin.relay import Actions
from citedesk.crew.conversation import Focus
from citedesk.crew.remarks import as_asked, without_evidence
from citedesk.crew.replies import Part, Reviewed, reply_from
from citedesk.crew.route import RAG_SEARCH, Route
from citedesk.crew.run import CrewRun, Services, marked_if_degraded
from citedesk.crew.translation import in_their_language, into_english
from citedesk.crew.understanding import Listener
from citedesk.crew.urgent import Urgent, urgent_reply
from citedesk.crew.visitors import for_a_visitor
from citedesk.errors import InputError, PackError, describe_invalid, explained
from citedesk.library.store import Library
from citedesk.lookups import Lookup
from citedesk.models.providers import chat_model
from citedesk.models.serving import ModelUse
from citedesk.personal.asker import NOTES, Asker
from citedesk.personal.branches.balances import set_against
from citedesk.personal.desk import PersonalDesk
from citedesk.records import audit
from citedesk.records.evidence import RecordEvidence
from citedesk.records.groups import with_groups
from citedesk.records.listed_people import require_listed
from citedesk.safety import harassment
from citedesk.safety.metering import metered
from citedesk.schemas import LOCAL_ADMIN, AskRequest, Caller, CrewResponse, Evidence
from citedesk.search.evidence import DocumentEvidence
from citedesk.sources.syncing import Sources
from citedesk.storage import traces
from citedesk.storage.traces import Trace
from citedesk.storage.workspace import Workspace, open_workspace
from citedesk.tickets.approved import ApprovedAnswers
from citedesk.tickets.asking_again import AskingAgain
from citedesk.tickets.gaps import find_gaps
from guardrails import Screened, apply_input_guardrails, apply_output_guardrails
from mock_llm import MOCK_LLM
from rag_core import Retriever
from request_logger import RequestLogger
from response_cache import ResponseCache
from rules_tool import policy_lookup
from session_memory import SessionMemory
from task6_tool import record_lookup

response_format = CrewResponse
MOST_MODEL_CALLS = 3  # of a configured model, for one message


class Desk:
    """One pack, open for questions. As a context manager it first reads what changed in the pack's folder."""

    def __init__(self, workspace: Workspace, may_be_new: bool = False, library: Library | None = None) -> None:
        """`library` is that of the desk which this one follows, after a change of settings."""
        self.workspace, pack = workspace, workspace.pack
        offered: list[Lookup[Any] | None] = [
            policy_lookup(workspace),
            market_lookup(workspace),
            record_lookup(workspace),
        ]
        self.lookups = [lookup for lookup in offered if lookup and governance.tool_is_on(pack, lookup.name)]
        self.library = library or Library(workspace)
        try:
            may_be_empty = library or (may_be_new and not self.library.has_read_its_folder())
            if not (may_be_empty or self.lookups or pack.config.documents.sources) and self.library.is_empty():
                raise PackError(
                    f"{pack.documents_folder} holds no documents. Put PDF, Word, HTML, Markdown or text files in it."
                )
        except PackError:
            self.library.close()
            raise
        self.sources = Sources(workspace, self.library)
        self.retriever = Retriever(workspace, self.library)
        self.approved = ApprovedAnswers(workspace, self.library.corpus)
        self.personal = PersonalDesk(workspace, self.library, self.retriever, self.approved)
        self.asking_again = AskingAgain(self.rehearse, lambda: (self.retriever.version(), self.personal.setting()))
        self.memory = SessionMemory(workspace)
        self.cache = ResponseCache[Reviewed]()
        self.logger = RequestLogger(workspace)
        self.model = chat_model(workspace.settings)
        self.services = Services(
            keyless=MOCK_LLM,
            retriever=self.retriever,
            review=review,
            guard_output=apply_output_guardrails,
            authorize=partial(governance.authorize, pack=pack),
            # Keyless runs are all CPU, so more than one a core only slows every other request; real models mostly wait.
            slots=BoundedSemaphore(16 if self.model else min(os.cpu_count() or 1, 4)),
        )

    def __enter__(self) -> Self:
        try:
            self.sources.sync(self.library.sync())
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.library.close()

    def listener(self, caller: Caller) -> Listener:
        has_documents = bool(self.library.corpus().documents) or not self.lookups
        may_search = governance.tool_is_on(self.workspace.pack, RAG_SEARCH)
        return Listener(caller, [] if caller.documents_only else self.lookups, has_documents and may_search, may_search)

    def rehearse(self, caller: Caller, question: str, *replies: str) -> CrewResponse:
        """What the caller would be told, with `replies` if they are asked back. Nothing is kept of it."""
        session = uuid.uuid4().hex
        try:
            for message in (question, *replies):
                with audit.unlogged():
                    response = ask(message, session, caller=caller, desk=self, trace=Trace("", is_rehearsal=True))
                if response.outcome != "needs_input":
                    break
        finally:
            self.memory.history(caller, session).clear()
        return response

    def commands(self) -> Actions:
        """What the command line may have a running server do, in JSON terms."""

        def ask_as(query: str, session_id: str, caller: dict[str, Any]) -> dict[str, Any]:
            return ask(query, session_id, caller=Caller(**caller), desk=self).model_dump(mode="json")

        def sync() -> dict[str, Any]:
            return self.sources.sync(self.library.sync(), if_due=False).model_dump()

        def gaps() -> list[dict[str, Any]]:
            return [gap.model_dump(mode="json") for gap in find_gaps(self.workspace, self.asking_again.within())]

        return {"ask": ask_as, "sync": sync, "gaps": gaps, "calibrate": self.retriever.calibrate}


def ask(
    query: str,
    session_id: str = "default",
    *,
    caller: Caller = LOCAL_ADMIN,
    desk: Desk | None = None,
    trace: Trace | None = None,
) -> CrewResponse:
    """Answer one message, by default at the desk that the settings name.

    A server passes the trace that it began, and logs it itself, as it does for requests that never get this far.
    """
    with _opening:
        desk = desk or _default_desk()

    def answer(trace: Trace) -> CrewResponse:
        with metered(desk.workspace) as use:
            use.calls_left = MOST_MODEL_CALLS
            return _ask(desk, use, query, session_id, caller, trace)

    if trace:
        return answer(trace)
    trace, status = Trace("ask"), 500
    try:
        response, status = answer(trace), 200
        return response
    except Exception as error:
        status = known.status if (known := explained(error)) else 500
        raise
    finally:
        desk.logger.write(trace, status)


def _ask(desk: Desk, use: ModelUse, query: str, session_id: str, caller: Caller, trace: Trace) -> CrewResponse:
    try:
        request = AskRequest(session_id=session_id, query=query)
    except ValidationError as error:
        raise InputError(describe_invalid(error.errors())) from None
    trace.subject, trace.role, trace.session_id = caller.subject, caller.role, session_id
    require_listed(desk.workspace, caller)
    caller = with_groups(desk.workspace, caller)
    with trace.step("guards") as guards:
        urgent, screened = _screened(desk, caller, session_id, request.query)
        typed, translation = screened.text, None if screened.blocked else into_english(screened.text)
        if translation:
            urgent, screened = _screened(desk, caller, session_id, translation.english)
        trace.blocked_by = guards["blocked_by"] = screened.rule
        guards["masked"] = typed != request.query
    if urgent:
        response = urgent.response
    elif screened.blocked:
        response = CrewResponse(final_answer=screened.reply, query=screened.text, outcome="refused")
    else:
        is_a_report = harassment.is_reported(screened.text)
        trace.question = harassment.POLICY_QUESTION if is_a_report else screened.text
        response = desk.memory.turn(caller, session_id, screened.text, partial(_respond, desk, use, caller, trace))
        response = for_a_visitor(response, caller, desk.workspace.pack)
        if is_a_report:
            response = harassment.reply_to(screened.text, response, desk.workspace.pack)
    desk.sources.link(response)
    if translation:
        response.query = typed
        response = response if urgent else in_their_language(response, translation, use)
    response.trace_id = trace.id
    trace.response = marked_if_degraded(response, use)
    traces.save(desk.workspace, trace, response)
    return response


def _screened(desk: Desk, caller: Caller, session_id: str, message: str) -> tuple[Urgent | None, Screened]:
    if urgent := urgent_reply(desk.workspace, caller, session_id, message):
        return urgent, Screened(urgent.response.query, urgent.rule)
    governance.check_budget(message, desk.workspace.pack)
    return None, apply_input_guardrails(message, desk.workspace.pack)


def _respond(desk: Desk, use: ModelUse, caller: Caller, trace: Trace, focus: Focus) -> tuple[CrewResponse, Focus]:
    message = trace.question or ""
    asker = Asker(desk.personal, caller, message, focus.notes.get(NOTES, {}))
    version = (desk.retriever.version(), desk.approved.version(), asker.setting)
    with clock.in_country(asker.country):
        with trace.step("understand"):
            resumed = asker.resumed(focus.question if focus.tools == [RAG_SEARCH] else None)
            listener = replace(desk.listener(caller), approved=asker.approved)
            route = listener.asking_again(resumed) if resumed else listener.understand(message, focus)
        trace.tools, trace.topic = route.tools, route.documents.follows if route.documents else ""
        if route.remark:
            return without_evidence(route, message, desk.workspace.pack), focus
        services = replace(desk.services, retriever=asker, preface=asker.preface, briefing=asker.briefing)
        run, still_reading = CrewRun(services, use, route, caller, trace), _still_reading(desk) * bool(route.documents)
        if route.documents and not route.errands:
            difference = asker.difference(route.documents)
            reviewed, hit = desk.cache.get_or_compute(route.documents, caller, version, run.answer, difference)
        else:
            reviewed, hit = run.answer() if route.errands else Reviewed([], degraded=False), False
        parts = [_applied(desk, asker, route, part, trace) for part in reviewed.parts]
    response = reply_from(parts, route) if parts else without_evidence(route, message, desk.workspace.pack)
    response = as_asked(response, message, route).model_copy(update={"warnings": still_reading, "cached": hit})
    notes = focus.notes | run.notes() | asker.notes_after(response)
    return response, Focus(question=route.question, tools=route.tools, notes=notes)


def _applied(desk: Desk, asker: Asker, route: Route, part: Part, trace: Trace) -> Part:
    """A quoted rule becomes the asker's own verdict or figure. What a real model worded stays as it is."""
    found: Evidence | None = None
    if part.text != part.evidence.text:
        return part
    if route.documents and isinstance(part.evidence, DocumentEvidence):
        with trace.step("apply"):
            found = asker.applied(route.documents, part.evidence, part.branches, part.shown_to_model)
    elif isinstance(part.evidence, RecordEvidence) and [errand.kind for errand in route.errands] == ["own record"]:
        found = set_against(route.errands[0].question.text, part.evidence)
    return Part(found, found.text, found.citations, preface="" if found.personal else part.preface) if found else part


def _still_reading(desk: Desk) -> list[str]:
    if progress := desk.library.progress():
        return [f"Documents are still being read ({progress}), so this answer may be incomplete."]
    return ["Sources are still being read, so this answer may be incomplete."] * desk.sources.is_starting


_opening = Lock()


@cache
def _default_desk() -> Desk:
    desk = Desk(open_workspace()).__enter__()
    atexit.register(desk.close)
    return desk


if __name__ == "__main__":
    import runpy

    runpy.run_module("task7", run_name="__main__", alter_sys=True)
