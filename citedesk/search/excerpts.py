"""The passages that were found, each in its place among its neighbours."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from citedesk.library.passages import Passage
from citedesk.search.visible import VisibleDocuments
from citedesk.text.outline import Unit, join_units, split_units


@dataclass(eq=False)
class Excerpt:
    """Running text under one heading: passages that were found, and those on either side of them."""

    passages: list[Passage]
    units: list[Unit]
    shares: dict[int, float] = field(default_factory=dict)  # by place: the chance that this unit is the answer


def excerpts_of(visible: VisibleDocuments, shares: Mapping[Passage, Sequence[float]]) -> list[Excerpt]:
    """`shares` has a number for each unit of each passage, or none for a passage that was not read."""
    excerpts = list(_excerpts(visible, list(shares)))
    for passage, own in shares.items():
        excerpt = next(excerpt for excerpt in excerpts if passage in excerpt.passages)
        texts, place = [unit.text for unit in excerpt.units], 0
        for number, unit in enumerate(split_units(passage.whole_text)):
            if unit.text in texts and any(map(str.isalnum, unit.text)):
                place = texts.index(unit.text, place if unit.text in texts[place:] else 0)
                excerpt.shares[place] = excerpt.shares.get(place, 0.0) + (own[number] if own else 0.0)
    return excerpts


def _excerpts(visible: VisibleDocuments, found: Sequence[Passage]) -> Iterator[Excerpt]:
    near = {
        (passage.source, passage.position): passage
        for one in found
        for passage in visible.documents[one.source].passages[max(one.position - 1, 0) : one.position + 2]
        if passage.locator == one.locator
    }
    ordered = enumerate(near[key] for key in sorted(near))
    for _, run in groupby(ordered, lambda pair: (pair[1].source, pair[1].locator, pair[1].position - pair[0])):
        passages = [passage for _, passage in run]
        yield Excerpt(passages, split_units(_joined(passages)))


def _joined(passages: Sequence[Passage]) -> str:
    """Without what a passage repeats of the one before: an overlap, or a list's lead-in."""
    texts, before = [], set[str]()
    for passage in passages:
        units = split_units(passage.whole_text)
        first_new = next((place for place, unit in enumerate(units) if unit.text not in before), len(units))
        texts.append(join_units(units, range(first_new, len(units))))
        before = {unit.text for unit in units}
    return "\n".join(filter(None, texts))
