"""Which way a question to one person's documents is answered: a calendar, the readers, or across languages."""

from collections.abc import Callable
from dataclasses import dataclass

from citedesk import clock
from citedesk.calendars.answers import from_calendar
from citedesk.languages import foreign
from citedesk.languages.english import UNREADABLE, is_readable
from citedesk.schemas import MAY_HELP, Evidence
from citedesk.search.answers import NOT_COVERED
from citedesk.search.followups import Query
from citedesk.search.parts import split_question
from citedesk.search.visible import VisibleDocuments
from citedesk.search.worked_out import WorkedOut, together


@dataclass(frozen=True)
class Material:
    visible: VisibleDocuments
    search: Callable[[str], Evidence]


def answer(query: Query, material: Material, has_boundaries: bool) -> Evidence:
    question, visible = query.text, material.visible
    if not foreign.is_a_foreign_question(question, visible):
        found, others = _in_english(query, material), foreign.foreign_documents(visible)
        if others and found.outcome == "unknown" and (across := foreign.across_languages(question, others)).citations:
            return across
        is_foreign = {one.source for one in others} & {one.source for one in found.citations}
        return _as_likely(found) if is_foreign else found
    if has_boundaries:  # which cannot tell whether this crosses them
        return WorkedOut(outcome="needs_input", text=UNREADABLE)
    is_mixed = is_readable(question) and foreign.shares_a_word(question, visible)
    if is_mixed and (found := _in_english(query, material)).citations:
        return _as_likely(found)
    return foreign.across_languages(question, list(visible.documents.values()))


def _in_english(query: Query, material: Material) -> Evidence:
    today = clock.today()
    parts = split_question(query.text)
    requests = query.calendars if len(query.calendars) == len(parts) else [None] * len(parts)
    dated = [
        from_calendar(one, part, material.visible, today) if one else None
        for one, part in zip(requests, parts, strict=True)
    ]
    if not any(dated):
        return material.search(query.text)
    found = [one or material.search(part) for part, one in zip(parts, dated, strict=True)]
    texts = [
        one.text if one.citations else NOT_COVERED.format(part=part) for part, one in zip(parts, found, strict=True)
    ]
    return together(found, texts) if len(found) > 1 else found[0]


def _as_likely(found: Evidence) -> Evidence:
    """The readers were made for English. A real model is not shown what no screen could read."""
    if found.outcome != "answered":
        return found
    text = found.text.removeprefix(f"{found.short_answer}\n\n").removeprefix(f"{MAY_HELP}\n\n")
    return WorkedOut(outcome="answered", text=f"{MAY_HELP}\n\n{text}", citations=found.citations, certainty="likely")
