"""Finds the source sentences that support one statement."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from citedesk.models.embedder import embed
from citedesk.models.entailment import entails
from citedesk.review.exact_checks import rule_fault
from citedesk.review.statements import Source, Statement
from citedesk.review.verdict import Finding
from citedesk.text.words import plain, share, topics

MOST_SOURCES = 4  # for one statement
NEAR = 0.6  # of a faulty statement's terms: a source with as many may stand in for it


class Support:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._context = " ".join(
            f"{source.heading} {source.whole} {' '.join(cited.source for cited in source.citations)}"
            for source in sources
        )

    def check(self, statement: Statement, previous: Finding | None) -> Finding:
        if quoted := self._quoted(statement, previous):
            return Finding(statement=statement, sources=[quoted])
        if not self._sources:
            return Finding(statement=statement, sources=[], fault="there is no evidence for it")
        # "It expires after a year" is true or false by what "it" is.
        antecedent = previous if statement.refers_back else None
        ranked = self._ranked(statement.whole)
        faults = []
        for sources in self._premises(statement, ranked):
            fault = rule_fault(statement, sources, self._context) or _entailment_fault(statement, sources, antecedent)
            if not fault:
                return Finding(statement=statement, sources=sources)
            faults.append(fault)
        is_near = share(topics(statement.whole), topics(ranked[0].whole)) >= NEAR
        return Finding(statement=statement, sources=ranked[:1] if is_near else [], fault=faults[0])

    def _quoted(self, statement: Statement, previous: Finding | None) -> Source | None:
        """The source that it repeats whole: a part of a sentence may have lost its "not"."""
        said = _bare(statement.whole)
        earlier = [source.text for source in previous.sources] if previous else []
        for source in self._sources:
            if _bare(source.whole) == said and (not (statement.refers_back and previous) or source.before in earlier):
                return source
        return None

    @cached_property
    def _vectors(self) -> NDArray[np.float32]:
        return embed([source.whole for source in self._sources])

    def _ranked(self, said: str) -> list[Source]:
        wanted = topics(said)
        overlaps = np.array([share(wanted, topics(source.whole)) for source in self._sources])
        scores = self._vectors @ embed([said])[0] + overlaps
        return [self._sources[place] for place in np.argsort(-scores, kind="stable")]

    def _premises(self, statement: Statement, ranked: Sequence[Source]) -> list[list[Source]]:
        """The nearest sentence with those that the statement also draws on; then smaller and other choices."""
        chosen = [ranked[0]]
        missing = topics(statement.whole) - topics(ranked[0].whole)
        while len(chosen) < MOST_SOURCES:
            further = max(ranked, key=lambda source: len(missing & topics(source.whole)))
            if not missing & topics(further.whole):
                break
            chosen.append(further)
            missing -= topics(further.whole)
        # A sentence that is less like the statement must not overrule one that contradicts it.
        wanted = topics(statement.whole)
        best = share(wanted, topics(ranked[0].whole))
        rival = [source for source in ranked[1:2] if share(wanted, topics(source.whole)) >= best]
        premises = [ranked[:1], chosen, rival, ranked[:2]]
        ordered = [sorted(sources, key=self._sources.index) for sources in premises if sources]
        return [sources for place, sources in enumerate(ordered) if sources not in ordered[:place]]


def premise_of(sources: Sequence[Source]) -> str:
    parts = (
        (f"{source.heading}:" if source.heading else "", source.before if source.refers_back else "", source.whole)
        for source in sources
    )
    return " ".join(filter(None, dict.fromkeys(part for own in parts for part in own)))


def _entailment_fault(statement: Statement, sources: Sequence[Source], antecedent: Finding | None) -> str | None:
    said = statement.whole
    if antecedent:
        if antecedent.fault:
            return "it leans on a sentence that is not supported"
        if not all(_continues(source, antecedent) for source in sources):
            return "in the source it is said of something else"
        said, sources = f"{antecedent.statement.whole} {said}", [*antecedent.sources, *sources]
    return None if entails(premise_of(sources), said) else "it does not follow from the evidence"


def _continues(source: Source, antecedent: Finding) -> bool:
    if source in antecedent.sources:
        return True
    if source.refers_back:
        return any(source.before == earlier.text for earlier in antecedent.sources)
    return bool(topics(source.whole) & topics(antecedent.statement.whole))


def _bare(sentence: str) -> str:
    return plain(sentence).strip('". ')
