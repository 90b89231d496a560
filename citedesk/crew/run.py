"""One run of the crew: its agents fetch the evidence and compose, and each part is reviewed."""

import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import partial
from threading import BoundedSemaphore
from typing import Any, Protocol

from crewai import BaseLLM, Task
from pydantic import BaseModel

from citedesk.crew.assembly import DeskCrew, DeskTool, NoArguments, SearchArguments, assign
from citedesk.crew.composing import Composition, believed, quoted_passages, within_budget
from citedesk.crew.messages import NO_ANSWER, Draft, line
from citedesk.crew.real_llm import RealLLM
from citedesk.crew.replies import Part, Reviewed
from citedesk.crew.route import Errand, Route
from citedesk.models.serving import ModelUse
from citedesk.progress import in_turn
from citedesk.review.verdict import Verdict
from citedesk.safety.tools import COMPOSER, LOOKUP, RETRIEVAL
from citedesk.schemas import FALLBACK_ANSWER, Caller, Citation, CrewResponse, Evidence, Notes
from citedesk.search.evidence import DocumentEvidence
from citedesk.search.followups import Query
from citedesk.storage.traces import Trace

_NEVER_REWORDED = ("approved", "worked_out", "policy")  # staff's own words, a sum, and a draft that someone signs


class Searcher(Protocol):
    def search(self, query: Query, caller: Caller) -> Evidence: ...
    def passages(self, question: str, caller: Caller) -> list[Citation]: ...


@dataclass(frozen=True)
class Services:
    """What a run needs of the root modules, which stand above it."""

    keyless: BaseLLM
    retriever: Searcher
    review: Callable[..., Verdict]
    guard_output: Callable[[str, Sequence[Citation], Sequence[Evidence]], str]
    authorize: Callable[[str, str], None]
    slots: BoundedSemaphore
    preface: Callable[[Sequence[Citation]], str] = lambda citations: ""  # whom the cited places apply to
    briefing: Callable[[], dict[str, object]] = dict  # for a real model


class CrewRun:
    """A crew per request: CrewAI keeps a run's inputs on the crew, so a shared one mixes users up."""

    def __init__(self, services: Services, use: ModelUse, plan: Route, caller: Caller, trace: Trace) -> None:
        self._services, self._use, self._plan, self._caller, self._trace = services, use, plan, caller, trace
        chat = use.chat if use.calls_left > 0 else None
        self._real = RealLLM(model=chat.name, use=use, stand_in=services.keyless) if chat else None
        self._llm = self._real or services.keyless
        self._error: Exception | None = None
        self._worded: Evidence | None = None  # the evidence that a real model was shown
        self._rankings: list[list[Citation]] = []  # of each search that it made
        self._shown: list[Citation] = []
        self._found: dict[int, Evidence] = {}  # by the place of its tool in the route

    def answer(self) -> Reviewed:
        # A lookup takes a fraction of a search's time, so it does not queue behind searches.
        with in_turn(self._services.slots) if self._plan.documents else nullcontext():
            tasks = [self._lookup_task(place, errand) for place, errand in enumerate(self._plan.errands)]
            if self._plan.documents:
                tasks.append(self._retrieval_task(self._question()))
            draft = self._draft(tasks)
            found = [self._found[place] for place in range(len(self._plan.tools))]
            if self._real:
                composition = self._after_searching(Composition.of(draft))
                worded = None if self._use.failure else self._worded
                parts = [self._composed(composition, e) if e is worded else self._reviewed(e.text, e) for e in found]
            else:
                # Each tool's part is reviewed apart, so that the document gate cannot throw a good lookup away.
                parts = [self._reviewed(draft if len(found) == 1 else e.text, e) for e in found]
        preface = self._services.preface
        parts = [replace(p, preface=preface(p.citations)) if p.outcome == "answered" else p for p in parts]
        return Reviewed(parts, bool(self._use.failure))

    def notes(self) -> dict[str, Notes]:
        """What each tool hands to its next turn."""
        return {self._plan.tools[place]: evidence.notes for place, evidence in sorted(self._found.items())}

    def _draft(self, tasks: list[Task]) -> str:
        turns = [{"question": question, "answer": answer} for question, answer in self._plan.conversation]
        context = ({"conversation": turns} if turns else {}) | self._services.briefing() if self._real else {}
        tasks = [*tasks, assign(COMPOSER, "composer", self._llm, self._question(), None, **context)]
        crew = DeskCrew(agents=[task.agent for task in tasks], tasks=tasks, cache=False, tracing=False)
        with self._trace.step("crew"):
            draft = Draft.model_validate_json(crew.kickoff().raw).text
        if self._error:
            raise self._error
        return draft

    def _after_searching(self, composition: Composition) -> Composition:
        """The Composer holds no tool, so the Retrieval agent searches with its words."""
        while composition.search and self._shown and self._use.calls_left > 0 and not self._use.failure:
            composition = Composition.of(self._draft([self._retrieval_task(composition.search)]))
        return composition

    def _retrieval_task(self, question: str) -> Task:
        tool = self._tool(RETRIEVAL, len(self._plan.errands), "Search the documents.", SearchArguments, self._search)
        return assign(RETRIEVAL, "retrieval", self._services.keyless, question, tool)

    def _lookup_task(self, place: int, errand: Errand) -> Task:
        tool = self._tool(LOOKUP, place, errand.lookup.description, NoArguments, errand.run)
        return assign(LOOKUP, "lookup", self._services.keyless, errand.question.text, tool)

    def _question(self) -> str:
        """The part of the message that a real model may answer: the one for the route's last tool."""
        return self._plan.documents.text if self._plan.documents else self._plan.errands[-1].question.text

    def _tool(
        self, role: str, place: int, description: str, schema: type[BaseModel], find: Callable[..., Evidence]
    ) -> DeskTool:
        name = self._plan.tools[place]
        self._services.authorize(role, name)
        context = copy_context()  # CrewAI may call the tool on another thread

        def act(**arguments: Any) -> str:
            try:
                self._services.authorize(role, name)
                self._use.meter.step()
                with self._trace.step(name) as step:
                    evidence = self._found[place] = context.run(find, **arguments)
                    step.update(agent=role, outcome=evidence.outcome, confidence=evidence.confidence)
                    seen = evidence.passages if isinstance(evidence, DocumentEvidence) else evidence.citations
                    step["sources"] = [f"{citation.source}: {citation.locator}" for citation in seen]
            except Exception as error:  # CrewAI would hand it to the model, which would answer regardless
                self._error = error
                return line(tool=name)
            return self._brief(place, evidence)

        return DeskTool(name=name, description=description, args_schema=schema, action=act)

    def _search(self, question: str) -> Evidence:
        """Always searches for what was asked. A real model's other wording only adds passages."""
        query = self._plan.documents
        assert query
        evidence = (
            self._found.get(len(self._plan.errands))
            or self._plan.approved
            or self._services.retriever.search(query, self._caller)
        )
        if self._real and not self._use.failure and isinstance(evidence, DocumentEvidence):
            passages = partial(self._services.retriever.passages, caller=self._caller)
            self._rankings = self._rankings or [[*evidence.passages, *passages(query.text)]]
            if question != query.text:
                self._rankings.append(passages(question))
            self._shown = within_budget(self._rankings, self._use.meter.tokens_left)
        return evidence

    def _brief(self, place: int, evidence: Evidence) -> str:
        """What the Composer is told. The typed evidence stays here."""
        tool = self._plan.tools[place]
        if not self._real:
            return line(tool=tool, text=evidence.text)
        is_private = evidence.personal and not self._use.shares_records
        is_last = place == len(self._plan.tools) - 1
        if is_private or self._use.calls_left < 1 or evidence.kind in _NEVER_REWORDED or not is_last:
            return line(tool=tool)
        if isinstance(evidence, DocumentEvidence):
            material = [{"source": p.source, "heading": p.locator, "text": p.quote} for p in self._shown]
        else:
            material = [{"text": evidence.text}] if evidence.outcome == "answered" else []
        self._worded = evidence if material else None
        return line(tool=tool, evidence=material, may_search=bool(self._shown) and self._use.calls_left > 1)

    def _composed(self, composition: Composition, evidence: Evidence) -> Part:
        """A real model's answer where it holds, or else the keyless one."""
        draft = composition.answer or evidence.text
        if not isinstance(evidence, DocumentEvidence):
            return self._reviewed(evidence.text if NO_ANSWER in draft else draft, evidence)
        if composition.branches:
            keyless = self._reviewed(evidence.text, evidence)
            return replace(keyless, branches=composition.branches, shown_to_model=tuple(self._shown))
        if draft == evidence.text or evidence.conflict:
            return self._reviewed(evidence.text, evidence)
        if NO_ANSWER in draft:
            return Part(evidence, FALLBACK_ANSWER, [])
        quoted = quoted_passages(composition.quotes, self._shown)
        read = evidence.model_copy(update={"passages": quoted or self._shown, "unanswered": []})
        part = replace(self._reviewed(draft, read), evidence=evidence)
        if part.text in (FALLBACK_ANSWER, evidence.text):
            return part
        is_proven = bool(quoted) and part.text == draft
        return believed(part, composition, self._question(), is_proven) or self._reviewed(evidence.text, evidence)

    def _reviewed(self, draft: str, evidence: Evidence) -> Part:
        if draft == FALLBACK_ANSWER:
            return Part(evidence, draft, [])  # it claims nothing
        self._use.meter.step()
        with self._trace.step("review") as step:
            verdict = self._services.review(draft, [evidence], question=self._question())
            step.update(approved=verdict.approved, reason="" if evidence.personal else verdict.reason)
        text = self._services.guard_output(verdict.final_answer, verdict.citations, [evidence])
        return Part(evidence, text, [] if text == FALLBACK_ANSWER else verdict.citations)


def marked_if_degraded(response: CrewResponse, use: ModelUse) -> CrewResponse:
    if use.failure and not response.degraded:
        warning = f"The keyless answer stood in. {use.failure}"
        logging.getLogger("citedesk").warning("%s", warning)
        response.degraded, response.warnings = True, [*response.warnings, warning]
    return response
