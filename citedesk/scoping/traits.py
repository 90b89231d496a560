"""The columns by which rules differ, such as a country or a grade, and how a text names their values."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from countryinfo import all_countries

from citedesk.tables.names import name_words
from citedesk.text.quantities import quantities
from citedesk.text.words import COMMON_WORDS, stem

_PLACES = {"country", "nation", "region", "state", "province", "city", "location", "office", "site", "branch", "campus"}
_CODE = re.compile(r"(?P<prefix>[^\W\d_]*)[ -]?(?P<rank>\d{1,2})|(?:(?P<word>[^\W\d_]+) )?(?P<letter>[A-Z])")
_UPWARDS = r"\+|,? ?\(?(?:and|or|&) (?:above|higher|up(?:wards?)?|over|beyond|senior)\b| onwards?\b| upwards?\b"
_DOWNWARDS = r",? ?\(?(?:and|or|&) (?:below|lower|under|junior)\b"
_CONNECTIVES = {"and", "or", "only", "the", "above", "below", "all"}


@dataclass(frozen=True)
class Mention:
    values: frozenset[str]
    start: int
    end: int
    is_implied: bool = False  # a city stands for its country


class Trait:
    def __init__(
        self,
        column: str,
        values: Iterable[str],
        also_called: Mapping[str, Sequence[str]] | None = None,
        implied: Mapping[str, str] | None = None,
        label: str = "",
    ) -> None:
        self.column, self.values = column, tuple(dict.fromkeys(values))
        self.noun = label or " ".join(name_words(column))
        self._stems = {stem(word) for word in (*name_words(column), *name_words(label))}
        ranks = {value: rank for value in self.values if (rank := _rank(value))}
        self._ranks = ranks if 2 * len(ranks) > len(self.values) else {}
        countries = {value: found for value in self.values if (found := _countries().get(value.casefold()))}
        are_codes = all(len(value) <= 3 for value in countries)  # IT and HR are departments too
        self.is_place = names_a_place(column) or (2 * len(countries) > len(self.values) and not are_codes)
        self._countries = countries if self.is_place else {}
        self._learn_names(also_called or {}, implied or {})
        self._codes = {is_bare: self._code_pattern(is_bare) for is_bare in (False, True)} if self._ranks else {}

    def _learn_names(self, also_called: Mapping[str, Sequence[str]], implied: Mapping[str, str]) -> None:
        self._names = {name: frozenset([value]) for name, value in implied.items()}
        self._implied = {name.casefold() for name in self._names}
        for value in self.values:
            own = [] if value in self._ranks else [value]
            names = [*own, *also_called.get(value, ()), *_country_names(self._countries.get(value))]
            self._names |= {name: self._names.get(name, frozenset()) | {value} for name in names}
            self._implied -= {name.casefold() for name in names}
        self._by_length = sorted(self._names, key=len, reverse=True)
        self._named = re.compile("|".join(f"({_pattern(name)})" for name in self._by_length) or r"(?!)", re.IGNORECASE)

    @property
    def is_ranked(self) -> bool:
        return bool(self._ranks)

    def is_called(self, name: str) -> bool:
        return bool(self._stems & {stem(word) for word in name_words(name)})

    def mentions(self, text: str, *, bare: bool = False, implied: bool = False) -> list[Mention]:
        """`bare`: the text is known to hold such values, so "2-3" needs no "grade" before it."""
        found = [*self._ranges(text, bare), *self._ordinals(text)]
        for match in self._named.finditer(text):
            name = self._by_length[(match.lastindex or 1) - 1]
            is_implied = name.casefold() in self._implied
            if implied or not is_implied:
                values, start = self._names[name], match.start()
                if found and text[found[-1].end : start] == " " and found[-1].values & values:  # "regular part-time"
                    values, start = found[-1].values & values, found.pop().start
                found.append(Mention(values, start, match.end(), is_implied))
        return sorted(found, key=lambda mention: mention.start)

    def covered(self, text: str, *, bare: bool = False) -> frozenset[str] | None:
        """The values that a text names. None if it names nothing; empty if only ranks that nobody has."""
        found = self.mentions(text, bare=bare)
        return frozenset().union(*(mention.values for mention in found)) if found else None

    def is_all_of(self, text: str) -> bool:
        """Whether a text is nothing but values, as "L1-L2" or "Spain and Portugal"."""
        found = self.mentions(text)
        for mention in reversed(found):
            text = text[: mention.start] + " " + text[mention.end :]
        return bool(found) and all(word in _CONNECTIVES or stem(word) in self._stems for word in name_words(text))

    def includes(self, listed: Sequence[str], value: str) -> bool:
        """Whether the values of an `applies_to` take this one in, by any of its names or as a range."""
        return any(
            one.casefold() == value.casefold()
            or (value in (self.covered(one, bare=True) or ()) and (self.is_ranked or self.is_all_of(one)))
            for one in listed
        )

    def country_code(self, value: str) -> str | None:
        return country_code(value) if value in self._countries and 2 * len(self._countries) > len(self.values) else None

    def called(self, value: str) -> str:
        """A code such as "ZH" by its first other name."""
        is_a_code = value.isupper() and not (value in self._countries or self.is_ranked)
        others = (name for name, own in self._names.items() if own == {value} and name.casefold() not in self._implied)
        return next((name for name in others if name != value and is_a_code), value)

    def spoken(self, value: str) -> str:
        if not self.is_place:
            return value if self.is_called(value) else f"{self.noun} {value}"
        value = self.called(value)
        name = self._countries.get(value, {}).get("name", "")
        takes_the = name.startswith(("United ", "Netherlands", "Philippines")) and not value.lower().startswith("the ")
        return f"the {value}" if takes_the else value

    def _code_pattern(self, is_bare: bool) -> re.Pattern[str]:
        prefixes = sorted({prefix for prefix, _ in self._ranks.values() if prefix}, key=len, reverse=True)
        is_lettered = not any(map(str.isdigit, "".join(self._ranks)))
        word = re.escape(self.noun.rpartition(" ")[2])
        lead = rf"(?:(?:{word}s? )?(?:{'|'.join(map(re.escape, prefixes)) or word})s?[ -]?|{word}s? )"
        rank = r"\b(?:(?-i:[A-Z])|[b-h])" if is_lettered else r"\d{1,2}"
        code = rf"{lead}?{rank}(?![^\W_]|%|[.,]\d| (?:days?|weeks?|months?|years?|nights?|hours?)\b)"
        return re.compile(
            rf"(?<![^\W_])(?P<before>(?:up ?to|below|under|above|over) )?{'' if is_bare else f'(?={lead})'}"
            rf"(?P<codes>{code}(?:(?: ?[-–—/,&] ?| (?:to|through|and|or) |, (?:and|or) ){code})*)"
            rf"(?:(?P<up>{_UPWARDS})|(?P<down>{_DOWNWARDS}))?",
            re.IGNORECASE,
        )

    def _ranges(self, text: str, is_bare: bool) -> Iterator[Mention]:
        for match in self._codes[is_bare].finditer(text) if self._codes else ():
            before, values = (match["before"] or "").lower(), set[str]()
            prefix = ""
            for piece in re.split(r"[/,&]| and | or ", match["codes"], flags=re.IGNORECASE):
                ends = [self._end(end) for end in re.split(r"(?i)(?<![a-z])-|[–—]| to | through |-(?=\D)", piece)]
                if not (ranks := [end[1] for end in ends if end]):
                    continue
                prefix = next((end[0] for end in ends if end and end[0]), prefix)
                low, high = ranks[0], ranks[-1]
                if match["up"] or before.startswith(("above", "over")):
                    low, high = low + bool(before), 1000
                elif match["down"] or before:
                    low, high = 0, high - before.startswith(("below", "under"))
                values |= {v for v, (own, rank) in self._ranks.items() if low <= rank <= high and prefix in ("", own)}
            yield Mention(frozenset(values), *match.span())

    def _ordinals(self, text: str) -> Iterator[Mention]:
        """ "2nd shift" is shift 2."""
        for number in quantities(text, implied=True) if self._ranks and self.is_called(text) else ():
            if number.is_ordinal and self.is_called(number.counted):
                values = frozenset(value for value, (_, rank) in self._ranks.items() if rank == number.value)
                yield Mention(values, number.start, number.end + 1 + len(number.counted))

    def _end(self, text: str) -> tuple[str, int] | None:
        found = re.search(r"([^\W\d_]*?)s?[ -]?(\d+|\b[A-Za-z])$", text.strip())
        if not found:
            return None
        prefix = found[1].casefold()
        is_known = any(prefix == own for own, _ in self._ranks.values())
        return prefix if is_known else "", int(found[2]) if found[2].isdigit() else ord(found[2].upper())


def names_a_place(column: str) -> bool:
    return bool(_PLACES.intersection(name_words(column)))


def country_code(name: str) -> str | None:
    return _countries().get(name.strip().casefold(), {}).get("ISO", {}).get("alpha2") or None


def _rank(value: str) -> tuple[str, int] | None:
    found = _CODE.fullmatch(value)
    if not found:
        return None
    if found["letter"]:
        return (found["word"] or "").casefold(), ord(found["letter"])
    return found["prefix"].casefold(), int(found["rank"])


def _pattern(name: str) -> str:
    """A short code is also a word ("us", "in", "can"), so its capitals count."""
    letters = r"\.?".join(map(re.escape, name))
    if name.isupper() and len(name) <= 3:
        if name not in _initials():
            return rf"(?<![^\W_])(?-i:{re.escape(name)})(?![^\W_])"
        if name.lower() in COMMON_WORDS:
            return rf"(?<![^\W_])(?:(?-i:{letters})|(?<=the ){letters})(?![^\W_]|\$)"
        return rf"(?<![^\W_]){letters}(?![^\W_])"
    spaced = r"[\s_-]?".join(map(re.escape, re.split(r"[\s_-]+", name)))
    return rf"(?<![^\W_]){spaced}s?(?![^\W_])"


def _country_names(country: Mapping[str, Any] | None) -> list[str]:
    if not country:
        return []
    others = [country.get("demonym"), *(country.get("nativeName") or "").split(" / ")]
    return [country["name"], *(country.get("altSpellings") or []), *filter(None, others)]


@cache
def _countries() -> dict[str, dict[str, Any]]:
    """By every name. The library's own lookup is fuzzy, and takes Sales for Wales."""
    listed: list[dict[str, Any]] = [dict(country.info()) for country in all_countries()]
    by_other_names = {name.casefold(): one for one in listed for name in one.get("altSpellings") or []}
    by_native_name = {one["nativeName"].casefold(): one for one in listed if one.get("nativeName")}
    return by_native_name | by_other_names | {one["name"].casefold(): one for one in listed}


@cache
def _initials() -> frozenset[str]:
    """UK, USA, NZ: what people type in small letters too."""
    return frozenset(
        letters
        for name, country in _countries().items()
        if (letters := "".join(word[0] for word in name.upper().split() if word != "OF")) in _country_names(country)
    )
