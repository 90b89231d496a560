"""Decides which evidence a message needs, and so which agents run. Documents are the default."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from citedesk.lookups import Lookup, Question
from citedesk.schemas import Caller, Notes
from citedesk.search.followups import Query, resolve_follow_up

RAG_SEARCH = "rag_search"


class Focus(BaseModel):
    """What a session is about, carried from each turn to the next."""

    documents: Query | None = None  # the last question to the documents, if the last turn had one
    tools: list[str] = []  # the tools that served the last turn
    notes: dict[str, Notes] = {}


@dataclass(frozen=True)
class Route:
    lookups: list[tuple[Lookup, Question]]
    documents: Query | None

    @property
    def tools(self) -> list[str]:
        return [lookup.name for lookup, _ in self.lookups] + ([RAG_SEARCH] if self.documents else [])


def route(text: str, caller: Caller, focus: Focus, lookups: Sequence[Lookup]) -> Route:
    claimed = []
    for lookup in lookups:
        notes, continues = focus.notes.get(lookup.name, {}), lookup.name in focus.tools
        if text and (claim := lookup.claim(Question(text, caller, notes, continues))):
            claimed.append((lookup, Question(claim.text, caller, notes, continues)))
            text = claim.rest.strip()
    return Route(claimed, resolve_follow_up(text, focus.documents) if text else None)
