"""The unit that is stored, embedded and searched."""

from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from citedesk.safety.injection import instructions_in
from citedesk.text.outline import join_units, split_units, without_counters

NOTES_SUFFIX = " (speaker notes)"  # after a deck's name, where only its notes are meant


@dataclass(frozen=True, slots=True)  # a pydantic model would cost 1 kB more for each
class Passage:
    source: str
    position: int  # its order within the document, from 0
    locator: str
    text: str  # a line for each paragraph, table row or list item; an item starts with its indent and "- "
    heading: str = ""  # the document's title and the headings above the text
    context: str = ""  # where `text` is cut mid-sentence, the whole sentences that it touches
    fine_vector: str = field(default="", compare=False)  # packed by fine_vectors.py; worked out if missing
    applies_to: tuple[tuple[str, tuple[str, ...]], ...] = ()  # as its document's front matter has it
    is_note: bool = False  # a speaker's, and so for staff

    @property
    def whole_text(self) -> str:
        """What may be quoted. A sentence that tries to instruct a model never is."""
        return _without_orders(self.as_written)

    @property
    def as_written(self) -> str:
        """For showing or comparing a whole document, and never for an answer."""
        return self.context or self.text

    @property
    def search_text(self) -> str:
        """What is embedded."""
        text = without_counters(self.text)
        return f"{self.heading}: {text}" if self.heading else text


@dataclass(frozen=True)
class Prepared:
    """A document that has been read, as it is stored."""

    passages: list[Passage] = field(default_factory=list)
    vectors: list[NDArray[np.float32]] = field(default_factory=list)
    title: str = ""
    effective: date | None = None
    supersedes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    lists_records: bool = False  # decides the version's label, and is not stored itself


@lru_cache(maxsize=1024)
def _without_orders(text: str) -> str:
    if not instructions_in(text):
        return text
    units = split_units(text)
    return join_units(units, (place for place, unit in enumerate(units) if not instructions_in(unit.text)))
