"""What a market question asks. The model makes closed choices, and code reads the years and the numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args

from pydantic import BaseModel, Field

from citedesk.market.analysis import Analysis
from citedesk.market.formatting import FIGURES
from citedesk.market.names import Name, tokens_of
from citedesk.market.requests import LISTED, Asked, Limit, Memory, Task
from citedesk.market.trends import TRENDS
from citedesk.models.language import likeliest, load_prompt
from citedesk.models.serving import language_model
from citedesk.text.quantities import Quantity, quantities
from citedesk.text.words import capitalised

_OTHER, _CLEAR = "other", 0.7
_RENAMED = {
    "value": "sales",
    "players": "number of players",
    "gain": "absolute gain",
    "hhi": "concentration",
    "price_growth": "price growth",
}
_NOT_ASKED = (
    "rank",
    "label",
    "leader",
    "signal_tilt",
    "best_rank",
    "worst_rank",
    "top_five_share",
    "company_previous",
    "neighbour_share",
)
_FIGURES = {_RENAMED.get(key, title): key for key, (title, _) in FIGURES.items() if key not in _NOT_ASKED}
_FIGURES |= {"history": "history", _OTHER: _OTHER}
_TRENDS = {"all": ""} | {trend.asked: key for key, trend in TRENDS.items()}
_MOST_RECALLED = 10
_STAND_INS = ("cola", "tea", "juice")
_LIMIT = re.compile(r"(?:\S+ ){1,3}\S*\d\S*")  # "with growth above 15%" does not say what the list is ranked by


class Names(BaseModel):
    names: list[str] = Field(max_length=8)
    without: list[str] = Field(max_length=4)


@dataclass
class Asking:
    message: str
    whole: str  # the message, made whole where it is a follow-up
    analysis: Analysis
    memory: Memory  # empty unless the last turn was about the market too
    is_clear: bool = True

    def asked(self) -> Asked:
        earlier = self.memory.asked
        task = self._choose("task", self._neutral, [*get_args(Task), *["more", "same"] * bool(earlier)])
        if earlier and task == "more":
            skip = earlier.skip + (earlier.count or LISTED)
            return earlier.model_copy(update={"skip": skip, "count": self._count or earlier.count})
        if earlier and task == earlier.task == "rank" and self.whole != self.message:
            task = "same"
        if task == _OTHER:
            return Asked(is_clear=False)
        details = self._details(earlier.task if earlier and task == "same" else task)
        if earlier and task == "same":
            changed = {key: value for key, value in details.items() if value and value not in ("score", "highest")}
            details = earlier.model_dump() | {"skip": 0} | changed
        return Asked.model_validate(details | {"is_clear": self.is_clear})

    def _details(self, task: str) -> dict[str, Any]:
        details: dict[str, Any] = {"task": task, "years": self._years, **self._names(task).model_dump()}
        if task in ("rank", "count", "figure", "compare", "competitors"):
            details["figure"] = _FIGURES[
                self._choose("figure", _LIMIT.sub("", self._neutral) if self._limits else self._neutral, list(_FIGURES))
            ]
        if task in ("rank", "competitors"):
            details |= {"first": self._choose("order", self._neutral, ["highest", "lowest"]), "count": self._count}
        if task in ("rank", "count"):
            only = _TRENDS[self._choose("only", self._neutral, list(_TRENDS))]
            details |= {"only": only, "level": self._level(), "limits": self._limits}
        return details

    def _choose(self, prompt: str, text: str, options: Sequence[str], setting: str = "") -> str:
        asked = load_prompt(__package__, prompt).within(setting)
        option, chance = likeliest(language_model(personal=False), asked, text, options)
        self.is_clear &= chance >= _CLEAR
        return option

    @cached_property
    def _named(self) -> list[Name]:
        return list({name.tokens: name for name in self.analysis.names.named_in(self.message)}.values())

    @cached_property
    def _neutral(self) -> str:
        """With everyday names in place of the table's, which would sway the choices."""
        index, words = self.analysis.names, list[str]()
        stand_ins = {
            token: "our" if name.own else _STAND_INS[place % len(_STAND_INS)] if name.space else "Brightwell"
            for place, name in enumerate(self._named)
            for token in name.tokens
        }
        for word in self.message.split():
            named = (stand_ins.get(index.mended(token)) for token in tokens_of(word))
            if (said := next(filter(None, named), word)) == word or [said] != words[-1:]:
                words.append(said)
        return " ".join(words)

    def _names(self, task: str) -> Names:
        """Code finds the table's names. The model adds those that it lacks, or that were in the last answer."""
        index, shown = self.analysis.names, self.memory.shown[:_MOST_RECALLED]
        context = "Shown: " + " ".join(f"{at}. {label}" for at, label in enumerate(shown, 1)) + "\n" if shown else ""
        found = language_model(personal=False).fill(Names, load_prompt(__package__, "names"), context + self.message)
        given = set(tokens_of(" ".join([self.message, *shown])))
        names, without = (
            [name for name in listed if given >= set(tokens_of(name))]
            for listed in ((found.names, found.without) if found else ([], []))
        )
        taken = set(map(index.mended, tokens_of(" ".join([*names, *without]))))
        names += [name.label for name in self._named if not taken & set(name.tokens)]
        names += [name for name in self._strangers if not taken & set(tokens_of(name))]
        if self.whole != self.message and (not names or (task == "compare" and not names[1:])):
            names += [name.label for name in index.named_in(self.whole)]
        return Names.model_construct(names=list(dict.fromkeys(names)), without=without)

    @cached_property
    def _strangers(self) -> list[str]:
        """Names that the table lacks. Dropping one, such as a region, would answer another question."""
        index, config = self.analysis.names, self.analysis.config
        known = set(tokens_of(" ".join([*_FIGURES, *_TRENDS, *config.groupings]).replace("_", " ")))
        return [
            found[0]
            for found in capitalised(self.message)
            if not any(token in known or index.knows(index.mended(token)) for token in tokens_of(found[0]))
        ]

    def _level(self) -> str | None:
        levels, said = self.analysis.config.groupings, "".join(tokens_of(self.message))
        spelt = {level: "".join(tokens_of(level.replace("_", " "))) for level in levels}
        named = [level for level in levels if spelt[level] in said]
        named = [level for level in named if not any(spelt[level] in spelt[other] for other in named if other != level)]
        if len(named) == 1:
            return named[0]
        level = self._choose("level", self.message, [*(named or levels), "any"], f"Levels: {', '.join(levels)}")
        return None if level == "any" else level

    @cached_property
    def _amounts(self) -> list[Quantity]:
        names = {token for name in self._named for token in name.tokens}
        return [one for one in quantities(self.message) if not one.is_ordinal and one.written not in names]

    @cached_property
    def _years(self) -> list[int]:
        return [
            int(one.value)
            for one in self._amounts
            if one.written.isdigit() and 1900 < one.value < 2100 and not one.comparison
        ]

    @cached_property
    def _count(self) -> int | None:
        plain = [one for one in self._amounts if not (one.unit or one.comparison or one.value in self._years)]
        return int(plain[0].value) if plain else None

    @cached_property
    def _limits(self) -> list[Limit]:
        """ "Growing over 10%" and "above 2 billion": the model says which figure each is of."""
        limits, start = [], 0
        for one in (one for one in self._amounts if one.comparison):
            words, start = self.message[start : one.end], one.end
            is_share = one.unit == "%"
            fitting = [
                title
                for title, key in _FIGURES.items()
                if key in FIGURES and is_share == (FIGURES[key][1] in ("share", "change", "points"))
            ]
            figure = _FIGURES[self._choose("figure", f"which figure is {one.written} in: {words}", fitting)]
            limits.append(
                Limit(
                    figure=figure,
                    test=one.comparison,
                    value=float(one.value),
                    has_scale=not is_share and any(map(str.isalpha, one.written)),
                )
            )
        return limits
