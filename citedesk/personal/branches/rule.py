"""The whole rule that a quote is a part of: its paragraph, with its table or list and what is said of that."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from citedesk.library.chunking import locator_of
from citedesk.library.passages import Passage
from citedesk.models import scorers
from citedesk.schemas import MAX_ANSWER_CHARS, Citation
from citedesk.scoping.narrowing import place_of
from citedesk.search.visible import VisibleDocuments
from citedesk.text.outline import Unit, as_tables, cells_of, join_units, split_units

Cells = list[tuple[str, str]]

_CAPTION_CHARS, _ENTRY_CHARS, _SECTION_CHARS = 80, 120, 3000


@dataclass(frozen=True)
class Block:
    """A paragraph, with the caption and the rows or items under it."""

    prose: tuple[str, ...] = ()
    caption: str = ""
    entries: tuple[str, ...] = ()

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
                blocks[-1] = Block(last.prose, last.caption, (*last.entries, *texts))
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

    @property
    def gist(self) -> str:
        heading = self.section.passages[0].heading.rpartition(" > ")[2]
        return " ".join(dict.fromkeys((f"{heading}:", *self.block.prose, self.block.caption, *self.quoted)))


def section_at(visible: VisibleDocuments, citation: Citation) -> Section:
    document = visible.documents.get(citation.source)
    return Section.of([one for one in document.passages if place_of(one) == place_of(citation)] if document else [])


def best_rule(
    visible: VisibleDocuments, citations: Sequence[Citation], merits_of: Callable[[list[str]], list[float]]
) -> Rule | None:
    """A quote may run over several rules."""
    rules = [rule for citation in citations for rule in _rules_in(section_at(visible, citation), citation.quote)]
    said_of_a_table = {text for rule in rules if rule.block.entries for text in rule.after}
    rules = [rule for rule in rules if rule.quoted[0] not in said_of_a_table or rule.quoted[0] in rule.block.entries]
    if len(rules) < 2:
        return next(iter(rules), None)
    merits = merits_of([rule.gist for rule in rules])
    return rules[merits.index(max(merits))]


def _rules_in(section: Section, quote: str) -> Iterator[Rule]:
    blocks = section.blocks
    for place, block in enumerate(blocks):
        if quoted := tuple(text for text in block.texts if _is_in(text, quote)):
            yield Rule(section, block, quoted, _after(blocks, place))


def _after(blocks: Sequence[Block], place: int) -> tuple[str, ...]:
    label = blocks[place].caption.partition(":")[0]
    return tuple(
        sentence
        for distance, block in enumerate(blocks[place + 1 :])
        if (not distance and not block.entries) or (label and label in " ".join(block.prose))
        for sentence in block.prose
    )


def fitness(question: str, texts: Sequence[str]) -> list[float]:
    """For each text, the passage reader's log odds that it answers the question."""
    return [scorers.log_odds_of_answering(text, question) for text in texts]


def entry_cells(entry: str) -> Cells:
    """A row's cells. An item such as "Grade 3: 6 weeks" is a row of two, with no names."""
    label, colon, rest = entry.partition(": ")
    return cells_of(entry) or [("", label), ("", rest.rstrip(".;,"))] * bool(colon)


def _is_in(text: str, quote: str) -> bool:
    return text in quote or (bool(cells_of(text)) and as_tables(text).rpartition("\n")[2] in quote.split("\n"))


def _is_a_caption(text: str) -> bool:
    return len(text) <= _CAPTION_CHARS and not text.endswith(".")


def _is_an_entry(line: Sequence[Unit], block: Block, depth: int) -> bool:
    is_short_item = bool(line[0].depth) and len(line) == 1 and len(line[0].text) <= _ENTRY_CHARS
    return bool(cells_of(line[0].text)) or (
        bool(block.prose) and line[0].depth > depth and (is_short_item or block.prose[-1].endswith(":"))
    )
