"""Turns a message, with the conversation so far, into typed requests. No later step reads the message again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from citedesk.crew.conversation import Focus, without_masks
from citedesk.crew.kinds import ACTION, CALENDAR, PERSON, SMALL_TALK, chances_of_kinds
from citedesk.crew.route import Errand, Route
from citedesk.languages.english import is_readable
from citedesk.lookups import Kind, Lookup, Question
from citedesk.schemas import Caller, Evidence
from citedesk.search.calendar_requests import read_calendar_request
from citedesk.search.followups import Query, resolve_follow_up
from citedesk.search.parts import split_question
from citedesk.text.sentences import split_sentences

# Chances of a kind. A tool is tried from the first on, and from the last the documents are not.
_FAIR, _LIKELY, _CLEAR = 0.2, 0.5, 0.9
_FOR_A_PERSON = 0.95  # high, as a person is offered anyway when the documents do not answer


@dataclass(frozen=True)
class Listener:
    """What one caller's messages are understood by."""

    caller: Caller
    lookups: Sequence[Lookup[Any]]
    has_documents: bool
    may_search: bool = True
    approved: Callable[[Query], Evidence | None] = lambda query: None

    def understand(self, message: str, focus: Focus) -> Route:
        route = Route()
        for part in self._parts(message, focus):
            route = route.joined(self._route(part, route.question or focus.question, focus))
        if sum(errand.kind == "case" for errand in route.errands) > 1:
            route = self._route(message, None, focus)
        if not self.may_search:
            return replace(route, documents=None, likelier=None)
        return replace(route, conversation=focus.conversation) if route.documents and route.documents.follows else route

    def asking_again(self, question: Query) -> Route:
        """For an earlier question to the documents, once the asker has said whose rules apply."""
        return Route(documents=question, approved=self.approved(question), question=question)

    def _parts(self, message: str, focus: Focus) -> list[str]:
        """The questions in it. One may also follow a reply to a tool: "14 months. And who signs it?"."""
        *told, asked = split_sentences(message) or [message]
        reply = " ".join(told)
        if told and asked.endswith("?") and self._at_once(reply, focus) and not self._at_once(asked, focus):
            return [reply, asked]
        return split_question(message) if is_readable(message) and not self._at_once(message, focus) else [message]

    def _route(self, typed: str, earlier: Query | None, focus: Focus) -> Route:
        if errand := self._at_once(typed, focus):
            return Route([errand], question=None if errand.kind == "case" else Query(text=typed))
        text = without_masks(typed)
        if not is_readable(text):
            return Route(documents=Query(text=text), question=Query(text=text))
        offers = {kind: held for lookup in self.lookups for kind, held in lookup.offers(self.caller).items()}
        whole = resolve_follow_up(text, earlier, personal="case" in offers)
        if approved := self.approved(whole):  # what staff approved comes before a table too
            return Route(documents=whole, approved=approved, question=whole)
        chances = chances_of_kinds(whole.text, offers)
        best = max(chances, key=chances.__getitem__)
        if best in (PERSON, *SMALL_TALK) and chances[best] > (_FOR_A_PERSON if best == PERSON else _LIKELY):
            return Route(remark=best)
        if chances.get(CALENDAR, 0) >= _FAIR and (dated := read_calendar_request(whole.text)):
            whole = whole.model_copy(update={"calendars": (dated,)})
        route = Route(documents=whole, question=whole, is_an_order=chances.get(ACTION, 0) > _LIKELY)
        kind = max(offers, key=chances.__getitem__, default=None)
        if kind is None or (chances[kind] < _FAIR and self.has_documents):
            return route
        return self._with_a_tool(route, kind, chances[kind], typed, focus)

    def _with_a_tool(self, route: Route, kind: Kind, chance: float, typed: str, focus: Focus) -> Route:
        assert route.documents
        lookup = next(lookup for lookup in self.lookups if kind in lookup.offers(self.caller))
        question = self._question(lookup, typed, focus)
        if route.documents.follows and kind != "case":  # a case's facts are read as they were typed
            question = replace(question, text=route.documents.text, follow_up=typed)
        if (request := lookup.read(kind, question)) is None:
            return route
        errands = [Errand(lookup, kind, request, question)]
        if kind == "case":
            return Route(errands) if chance > _LIKELY else route
        if (chance >= _CLEAR and request.is_clear) or not self.has_documents:
            return replace(route, errands=errands, documents=None)
        if kind != "own record" and chance <= _LIKELY and not request.is_clear:
            return route
        return replace(route, errands=errands, likelier="tool" if chance > _LIKELY else "documents")

    def _at_once(self, typed: str, focus: Focus) -> Errand | None:
        for lookup in self.lookups:
            question = self._question(lookup, typed, focus)
            if (request := lookup.at_once(question)) is not None:
                return Errand(lookup, lookup.kind, request, question)
        return None

    def _question(self, lookup: Lookup[Any], text: str, focus: Focus) -> Question:
        return Question(text, self.caller, focus.notes.get(lookup.name, {}), lookup.name in focus.tools)
