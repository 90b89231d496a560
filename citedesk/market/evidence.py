"""What the market tool found, and its gate on a model's rewording."""

import re
from collections.abc import Iterator, Sequence

from pydantic import Field

from citedesk.market.formatting import unit_scale
from citedesk.market.rounding import Fact, supports, written_numbers
from citedesk.market.signals import Signal
from citedesk.market.tables import ResultTable
from citedesk.models.entailment import entails
from citedesk.schemas import Evidence
from citedesk.text.sentences import split_sentences

_MOST_CLAIMS, _PREMISE_CHARS, _LEAD_IN = 12, 1200, 2
_LIST_NUMBER = re.compile(r"^\s*\d{1,2}[.)]\s", re.MULTILINE)
_CITED = re.compile(r"\[([^\]\n]+)\]|\b[Ss]ignals?:? ([\w-]*[A-Za-z][\w-]*\d[\w-]*)|([\w/-]+\.md)\b")


class MarketEvidence(Evidence):
    kind: str = "market"
    personal: bool = Field(default=False, exclude=True)
    tables: list[ResultTable] = []
    in_tables: list[str] = Field(default=[], description="The lines of the text that a page with the tables omits.")
    signals: list[Signal] = []
    unit: str = ""
    left_out: list[str] = []
    options: list[str] = Field(default=[], description="The names to choose from, when one was ambiguous.")
    signal_ids: list[str] = Field(default=[], exclude=True)  # of the whole pack, which show what an id looks like

    def accepts(self, draft: str) -> bool:
        """Every number and signal must be in the evidence, for the space that it is said of, and each claim follow."""
        if draft.strip() == self.text.strip():
            return True
        return bool(draft.strip()) and self._signals_exist(draft) and self._numbers_hold(draft) and self._follows(draft)

    def _follows(self, draft: str) -> bool:
        names, lines = self._names(), self.text.splitlines()
        said = [one.strip(" -*") for one in _sentences(draft)]
        claims = [
            one for one in said if one not in self.text and (not one.endswith(":") or len(one.split()) > _LEAD_IN)
        ]
        for claim in claims[:_MOST_CLAIMS]:
            named = _take_names(claim, names)[0]
            about = [
                line for line in lines if not named or not (owners := _take_names(line, names)[0]) or owners & named
            ]
            if not entails(" ".join(about)[:_PREMISE_CHARS], claim):
                return False
        return len(claims) <= _MOST_CLAIMS

    def _names(self) -> list[str]:
        found = {
            str(row[key]) for table in self.tables for row in table.rows for key in ("label", "player") if key in row
        }
        return sorted(found, key=len, reverse=True)

    def _signals_exist(self, draft: str) -> bool:
        cited = [part.strip() for match in _CITED.findall(draft) for part in re.split("[,;]", "".join(match))]
        for shape in {re.sub(r"\d+", r"\\d+", re.escape(known)) for known in self.signal_ids if not known.isdigit()}:
            cited += re.findall(rf"\b{shape}\b", draft)
        allowed = {signal.id for signal in self.signals}
        allowed |= {name for citation in self.citations for name in (citation.source, citation.source.split("/")[-1])}
        return set(cited) <= allowed

    def _numbers_hold(self, draft: str) -> bool:
        names = self._names()
        facts = list(self._facts(names))
        for sentence in _sentences(draft):
            named, rest = _take_names(sentence, names)
            usable = [fact for owners, fact in facts if not named or not owners or owners & named]
            if not all(supports(usable, number) for number in written_numbers(rest)):
                return False
        return True

    def _facts(self, names: Sequence[str]) -> Iterator[tuple[set[str], Fact]]:
        """Each number, with the spaces or players that it is about."""
        scale = unit_scale(self.unit)
        for line in _LIST_NUMBER.sub("", self.text).splitlines():
            named, rest = _take_names(line, names)
            yield from ((named, number.fact) for number in written_numbers(rest))
        for table in self.tables:
            for row in table.rows:
                owners = {str(row[key]) for key in ("label", "player") if key in row}
                for column in table.columns:
                    value = row[column.key]
                    if isinstance(value, int | float):
                        yield owners, Fact(value, is_ratio=column.format in ("share", "change", "points"))
                        if column.format == "amount":
                            yield owners, Fact(value * scale, is_ratio=False)


def _sentences(draft: str) -> list[str]:
    return [sentence for line in _LIST_NUMBER.sub("", draft).splitlines() for sentence in split_sentences(line)]


def _take_names(text: str, names: Sequence[str]) -> tuple[set[str], str]:
    """The names in a text, and the text without them, since a name may hold digits."""
    named = set()
    for name in names:
        text, count = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", " ", text, flags=re.IGNORECASE)
        if count:
            named.add(name)
    return named, text
