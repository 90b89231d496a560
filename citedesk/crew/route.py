"""What a message was understood to ask: the typed requests, and so which agents run."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from citedesk.crew.conversation import Exchange
from citedesk.lookups import Kind, Lookup, Question
from citedesk.schemas import Evidence
from citedesk.search.followups import Query
from citedesk.search.parts import as_question

RAG_SEARCH = "rag_search"
Likelier = Literal["tool", "documents"]


@dataclass(frozen=True)
class Errand:
    lookup: Lookup[Any]
    kind: Kind
    request: object
    question: Question

    def run(self) -> Evidence:
        return self.lookup.answer(self.request, self.question)


@dataclass(frozen=True)
class Route:
    errands: list[Errand] = field(default_factory=list)
    documents: Query | None = None
    approved: Evidence | None = None  # what staff approved for that question
    question: Query | None = None  # what a follow-up would lean on
    likelier: Likelier | None = None  # where a tool and the documents are asked the same, as both readings are fair
    is_an_order: bool = False  # the desk was told to do something, which it cannot
    remark: str = ""  # the kind of a message that needs no evidence
    conversation: list[Exchange] = field(default_factory=list)  # for a real model, where the question is a follow-up

    @property
    def tools(self) -> list[str]:
        return [errand.lookup.name for errand in self.errands] + ([RAG_SEARCH] if self.documents else [])

    def joined(self, later: "Route") -> "Route":
        """With the route of the message's next part."""
        if not (self.tools and later.tools):
            return later if later.tools or not self.tools else self
        both = self._as_likelier(), later._as_likelier()
        asked = [route.documents for route in both if route.documents]
        return Route(
            both[0].errands + both[1].errands,
            _together(*asked) if len(asked) > 1 else next(iter(asked), None),
            approved=None if len(asked) > 1 else self.approved or later.approved,
            question=later.question or self.question,
            is_an_order=self.is_an_order or later.is_an_order,
        )

    def _as_likelier(self) -> "Route":
        """Beside another question, one with two fair readings gets the likelier."""
        if self.likelier == "tool":
            return replace(self, documents=None)
        return replace(self, errands=[]) if self.likelier else self


def _together(first: Query, second: Query) -> Query:
    calendars = (*(first.calendars or [None]), *(second.calendars or [None]))
    return Query(
        text=f"{as_question(first.text)} {as_question(second.text)}", follows=first.follows, calendars=calendars
    )
