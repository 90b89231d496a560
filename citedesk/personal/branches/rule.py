"""The whole rule that a quote is a part of: its paragraph, with its table or list and what is said of that."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from citedesk.library.chunking import locator_of
from citedesk.library.passages import Passage
from citedesk.models import scorers
from citedesk.schemas import MAX_ANSWER_CHARS, Citation
from citedesk.scoping.narrowing import place_of
from citedesk.search.visible import VisibleDocuments
from citedesk.text.outline import Unit, as_tables, cells_of, join_units, split_units

Cells = list[tuple[str, str]]

_CAPTION_CHARS, _ENTRY_CHARS, _SECTION_CHARS = 80, 120, 3000
_TITLE_WORDS = 3
_LETTERED = re.compile(r"\(\w{1,3}\) ")  # a paragraph that is an item of a list
_LABELLED = re.compile(rf"(?:{_LETTERED.pattern})?(.+?)(?::| [-–—]) (.+?)[.;,]?(?: and| or)?")


@dataclass(frozen=True)
class Block:
    """A paragraph, with the caption and the rows or items under it."""

    prose: tuple[str, ...] = ()
    caption: str = ""
    entries: tuple[str, ...] = ()
    depths: tuple[int, ...] = ()  # of the entries

    @property
    def rows(self) -> dict[str, Cells]:
        """By entry. An item with items under it is the first cell of each of those."""
        rows, above = {}, Cells()
        for entry, depth, following in zip(self.entries, self.depths, (*self.depths[1:], 0), strict=False):
            if following > depth:
                above = [("", entry)]
            else:
                rows[entry] = [*above * (depth > self.depths[0]), *entry_cells(entry)]
        return rows

    @property
    def texts(self) -> tuple[str, ...]:
        return (*self.prose, *filter(None, [self.caption]), *self.entries)


@dataclass(frozen=True)
class Section:
    passages: Sequence[Passage]
    units: Sequence[Unit]  # each once, numbered by the section's own lines

    @classmethod
    def of(cls, passages: Sequence[Passage]) -> "Section":
        """Passages overlap, and one may begin in the middle of a paragraph."""
        units: dict[str, Unit] = {}
        line = 0
        for passage in passages:
            for _, run in groupby(split_units(passage.whole_text), lambda unit: unit.line):
                own = list(run)
                line += own[0].text not in units
                for unit in own:
                    units.setdefault(unit.text, Unit(unit.text, line, unit.depth, (), unit.counter))
        return cls(passages, list(units.values()))

    @property
    def blocks(self) -> list[Block]:
        blocks, depth = [Block()], 0
        lines = [list(run) for _, run in groupby(self.units, lambda unit: unit.line)]
        for own, following in zip(lines, [*lines[1:], []], strict=True):
            last, texts = blocks[-1], tuple(unit.text for unit in own)
            if _is_an_entry(own, last, depth):
                depths = (*last.depths, *(unit.depth for unit in own))
                blocks[-1] = replace(last, entries=(*last.entries, *texts), depths=depths)
            elif following and _is_a_caption(" ".join(texts)) and cells_of(following[0].text):
                blocks[-1:] = [last, Block(caption=texts[-1])] if last.entries else [Block(last.prose, texts[-1])]
            else:
                blocks.append(Block(texts))
                depth = own[0].depth
        return [block for block in blocks if block.texts]

    def whole(self, passage: Citation) -> Citation:
        """The passage, widened to its section unless that is very long."""
        text = join_units(self.units, range(len(self.units)))
        return passage.model_copy(update={"quote": text}) if 0 < len(text) <= _SECTION_CHARS else passage

    def cited_with_what_fits(self, needed: Sequence[str], further: Iterable[str]) -> Citation:
        """The needed sentences, and each further one that keeps the quote within an answer's length."""
        kept = list(needed)
        for text in filter(None, further):
            if len(self.cited([*kept, text]).quote) <= MAX_ANSWER_CHARS:
                kept.append(text)
        return self.cited(kept)

    def cited(self, texts: Sequence[str]) -> Citation:
        """These sentences in the source's order. What stands between two of one paragraph is quoted too."""
        wanted = [place for place, unit in enumerate(self.units) if unit.text in texts]
        spans = (list(run) for _, run in groupby(wanted, lambda place: self.units[place].line))
        quote = join_units(self.units, [place for span in spans for place in range(span[0], span[-1] + 1)])
        holder = next(one for one in self.passages if self.units[wanted[-1]].text in one.whole_text)
        return Citation(source=holder.source, locator=locator_of(holder, quote), quote=as_tables(quote))


@dataclass(frozen=True)
class Rule:
    section: Section
    block: Block
    quoted: tuple[str, ...]  # what the search chose of it
    after: tuple[str, ...]  # the sentences of the next paragraph, and of any that names its table
    has_a_rival: bool = False  # another rule was quoted too, and may be the one that is meant
    linked: tuple[Section, ...] = ()  # the sections that it points to, or that point to it

    @property
    def source(self) -> str:
        return self.section.passages[0].source

    @property
    def heading(self) -> str:
        return self.section.passages[0].heading.rpartition(" > ")[2]

    @property
    def quotes_an_entry(self) -> bool:
        return bool(set(self.quoted) & set(self.block.entries))

    @property
    def further(self) -> tuple[str, ...]:
        """Those too of the paragraph after that."""
        blocks = self.section.blocks
        following = takewhile(_goes_on, blocks[blocks.index(self.block) + 1 :][:2])
        return tuple(dict.fromkeys((*self.after, *(text for block in following for text in block.prose))))

    @property
    def gist(self) -> str:
        return " ".join(dict.fromkeys((f"{self.heading}:", *self.block.prose, self.block.caption, *self.quoted)))


def section_at(visible: VisibleDocuments, citation: Citation) -> Section:
    """It runs on over the end of a page, and over a table's caption that was set as a heading."""
    document = visible.documents.get(citation.source)
    sections: list[list[Passage]] = []
    for _, run in groupby(document.passages if document else (), place_of):
        own = list(run)
        is_under = sections and own[0].heading.startswith(f"{sections[-1][0].heading} > ")
        runs_on = sections and own[0].heading == sections[-1][-1].heading and " > " in own[0].heading
        if runs_on or (is_under and cells_of(own[0].text.partition("\n")[0]) and not cells_of(sections[-1][-1].text)):
            sections[-1] += own
        else:
            sections.append(own)
    return Section.of([one for own in sections if place_of(citation) in map(place_of, own) for one in own])


def rules_in(section: Section, quote: str | None = None) -> Iterator[Rule]:
    """Those that the quote is taken from, or else all."""
    blocks = section.blocks
    for place, block in enumerate(blocks):
        if quoted := tuple(text for text in block.texts if quote is None or _is_in(text, quote)):
            yield Rule(section, block, quoted, _after(blocks, place))


def _after(blocks: Sequence[Block], place: int) -> tuple[str, ...]:
    label = blocks[place].caption.partition(":")[0]
    return tuple(
        sentence
        for distance, block in enumerate(blocks[place + 1 :])
        if (not distance and _goes_on(block)) or (label and label in " ".join(block.prose))
        for sentence in block.prose
    )


def _goes_on(block: Block) -> bool:
    """A paragraph that opens with a title, as "1.5 Sell-back." does, is a rule of its own."""
    return not block.entries and not (block.prose[1:] and len(block.prose[0].split()) <= _TITLE_WORDS)


def fitness(question: str, texts: Sequence[str]) -> list[float]:
    """For each text, the passage reader's log odds that it answers the question."""
    return [scorers.log_odds_of_answering(text, question) for text in texts]


def entry_cells(entry: str) -> Cells:
    """A row's cells. An item such as "Grade 3: 6 weeks" is a row of two, with no names."""
    item = _LABELLED.fullmatch(entry)
    return cells_of(entry) or ([("", item[1]), ("", item[2])] if item else [])


def _is_in(text: str, quote: str) -> bool:
    return text in quote or (bool(cells_of(text)) and as_tables(text).rpartition("\n")[2] in quote.split("\n"))


def _is_a_caption(text: str) -> bool:
    return len(text) <= _CAPTION_CHARS and not text.endswith(".")


def _is_an_entry(line: Sequence[Unit], block: Block, depth: int) -> bool:
    is_short_item = bool(line[0].depth) and len(line) == 1 and len(line[0].text) <= _ENTRY_CHARS
    is_led_in = bool(block.prose) and block.prose[-1].endswith(":")
    if cells_of(line[0].text) or (is_led_in and _LETTERED.match(line[0].text)):
        return True
    return bool(block.prose) and line[0].depth > depth and (is_short_item or is_led_in)
