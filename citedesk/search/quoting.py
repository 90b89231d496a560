"""From weighed sentences to quotes: the one that answers, what it needs to be read rightly, and its close rivals."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from citedesk.library.chunking import locator_of
from citedesk.schemas import Citation
from citedesk.search.excerpts import Excerpt
from citedesk.text.outline import Unit, as_tables, cells_of, join_units, with_lead_ins
from citedesk.text.sentences import leans_back

QUOTE_CHARS = 500  # leaves room for the desk's own words
_SHORT_LIST = 300
_FRAGMENT = 40  # characters: without a full stop, so few are a label for what follows
_LEAST_ADDED = 60  # a short row or item costs as much as this, as it is mostly another case
_HEADINGS = 60  # about what a second quote costs in headings

_QUALIFIES = re.compile(
    r"\(?(?:However|But|Unless|Except|Otherwise|Only|(?:Please )?[Nn]ote|NOTE|If|Provided|Th(?:is|ese)|It)\b"
    r"|.*\b(?:exceptions?|(?:does|do) not apply)\b"
)


@dataclass(frozen=True)
class Quote:
    excerpt: Excerpt
    anchor: int  # the place of the sentence that answers best
    places: frozenset[int] = frozenset()

    @property
    def text(self) -> str:
        return join_units(self.excerpt.units, sorted(self.places)).strip()

    @property
    def sentence(self) -> str:
        return " ".join(self.excerpt.units[place].text for place in with_lead_ins(self.excerpt.units, [self.anchor]))

    @property
    def heading(self) -> str:
        return self.excerpt.passages[0].heading

    @property
    def citation(self) -> Citation:
        passages, text = self.excerpt.passages, self.text
        holder = next((one for one in passages if self.excerpt.units[self.anchor].text in one.whole_text), passages[0])
        return Citation(source=holder.source, locator=locator_of(holder, text), quote=as_tables(text))

    @property
    def share(self) -> float:
        """The chance that it holds the answer."""
        return sum(self.excerpt.shares.get(place, 0.0) for place in self.places)

    @property
    def cuts_a_list(self) -> bool:
        return not _list_at(self.excerpt.units, self.anchor) <= self.places

    def sized(self, characters: int = QUOTE_CHARS) -> "Quote":
        """The anchor with as much as fits of what it needs, and of its list. Its lead-ins stay, even past the size."""
        units, items = self.excerpt.units, _list_at(self.excerpt.units, self.anchor)
        quote = replace(self, places=frozenset([self.anchor]))
        for place in reversed(units[self.anchor].lead_ins):
            quote = quote.adding([place], max(characters, QUOTE_CHARS))
        for place in _needed(units, self.anchor):
            quote = quote.adding([place], characters)
        if self.anchor in items:  # one case of a rule is easily taken for the whole rule
            return quote.adding(items, min(characters, _SHORT_LIST))
        for place in sorted(items):
            if place not in (quote := quote.adding([place], characters)).places:
                break
        return quote

    def adding(self, places: Iterable[int], characters: int) -> "Quote":
        """With these units too, if they all fit."""
        units = self.excerpt.units
        wanted = with_lead_ins(units, {*self.places, *places})
        # Sentences of one paragraph run on, so leaving one out between them would not show.
        between = (range(one, other) for one, other in pairwise(wanted) if units[one].line == units[other].line)
        longer = replace(self, places=frozenset(wanted).union(*between))
        return longer if len(longer.text) <= characters else self


def likeliest_sentences(excerpts: Sequence[Excerpt]) -> list[Quote]:
    anchors = (Quote(excerpt, place) for excerpt in excerpts for place, share in excerpt.shares.items() if share)
    return sorted(anchors, key=lambda quote: -quote.excerpt.shares[quote.anchor])


def best_quotes(excerpts: Sequence[Excerpt], price: float, characters: int = QUOTE_CHARS) -> list[Quote]:
    """The likeliest sentence, and each other one whose share pays the price of its characters. Two quotes at most."""
    anchors = likeliest_sentences(excerpts)
    quotes = [anchor.sized(characters) for anchor in anchors[:1]]
    for anchor in anchors[1:]:
        if any(anchor.sentence == quote.sentence for quote in quotes):  # a copy from another page
            continue
        sizes = [characters] if anchor.sentence.endswith((":", "?")) else [characters, 0]  # alone, it says nothing
        options = [_widened(quotes, anchor.sized(size), characters) for size in sizes]
        quotes = next((wider for wider in options if wider and _pays(quotes, wider, price)), quotes)
    return quotes


def _widened(quotes: list[Quote], more: Quote, characters: int) -> list[Quote] | None:
    wider = [quote.adding(more.places, characters) if quote.excerpt is more.excerpt else quote for quote in quotes]
    if all(quote.excerpt is not more.excerpt for quote in quotes):
        wider.append(more)
    return wider if len(wider) <= 2 and _length(wider) <= characters else None


def _pays(quotes: Sequence[Quote], wider: Sequence[Quote], price: float) -> bool:
    gain = sum(quote.share for quote in wider) - sum(quote.share for quote in quotes)
    return gain > price * max(_length(wider) - _length(quotes), _LEAST_ADDED)


def _length(quotes: Sequence[Quote]) -> int:
    return sum(len(quote.text) for quote in quotes) + _HEADINGS * (len(quotes) - 1)


def _needed(units: Sequence[Unit], anchor: int) -> Iterator[int]:
    """The most needed first: what it introduces, the exception that follows, and what "it" or "this" means."""
    if anchor + 1 < len(units):
        following = units[anchor + 1]
        is_prose = following.depth == 0 or following.line == units[anchor].line
        qualifies = is_prose and _QUALIFIES.match(following.text) and not following.text.endswith((":", "?"))
        is_label = len(own := units[anchor].text) < _FRAGMENT and not (
            units[anchor].depth or "." in own or cells_of(own)
        )
        if own.endswith((":", "?")) or is_label or qualifies:
            yield anchor + 1
    if anchor and leans_back(units[anchor].text):
        yield anchor - 1


def _list_at(units: Sequence[Unit], anchor: int) -> set[int]:
    """The items that the anchor introduces, or else those that it is one of."""
    introduced = {place for place, unit in enumerate(units) if anchor in unit.lead_ins}
    depth = max(units[anchor].depth, 1)
    sides = (range(anchor, -1, -1), range(anchor, len(units)))
    return introduced or {place for side in sides for place in takewhile(lambda at: units[at].depth >= depth, side)}
