"""The sums that rules call for. A model says what part each figure plays, and code puts them together."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from citedesk.models import scorers
from citedesk.personal.branches.conditions import chosen, masked_figure
from citedesk.personal.branches.facts import FTE, FULL_WEEK, HOURS, WORKDAYS, YEARS, Amount, Facts
from citedesk.personal.branches.walk import Branch
from citedesk.personal.branches.working import in_whole_money
from citedesk.text.dates import dates
from citedesk.text.measures import KINDS, unit_name
from citedesk.text.outline import cells_of
from citedesk.text.quantities import Quantity, periods, quantities
from citedesk.text.words import COMMON_WORDS, stem, topics, words

WHOLE, REPEATED, WORKING_WEEK = "whole", "repeated", "working week"
ON_TOP, SHARE = "on top", "share"
MONTHS_LEFT = "months_left_in_year"

_ROUNDINGS = {
    "up to a half day": "round_up({}, 0.5)",
    "up to a whole day": "round_up({}, 1)",
    "down to a whole day": "round_down({}, 1)",
    "to the nearest half day": "nearest({}, 0.5)",
    "to the nearest whole day": "nearest({}, 1)",
    "it is not rounded": "{}",
}
_DAYS_OF_A_WEEK = 5
_MOST_STARTS, _LABEL_CHARS = 6, 80
_CLEAR = 0.6  # the chance of one figure among several


@dataclass(frozen=True)
class Figure:
    amount: Quantity
    sentence: str  # that it stands in
    label: str  # its cell, or its words up to the next figure
    counted_by: frozenset[str]  # the units that follow it, or that its column names

    @property
    def digits(self) -> str:
        return f"{self.amount.value.normalize():f}"


def figures_of_rule(sentences: Sequence[str]) -> list[Figure]:
    found = []
    for sentence in sentences:
        cells = cells_of(in_whole_money(sentence)) or [("", in_whole_money(sentence))]
        for name, text in cells:
            amounts = quantities(text)
            for place, amount in enumerate(amounts):
                start = amount.start if place else 0
                end = amounts[place + 1].start if amounts[place + 1 :] else len(text)
                near = frozenset(
                    map(
                        _counts,
                        [*words(text[amount.end : end])[:4], *words(name), *periods(name or text[: amounts[0].start])],
                    )
                )
                named = next((word for word in map(unit_name, words(name)) if KINDS.get(word) == "time"), "")
                amount_with_unit = amount if amount.unit or amount.counted else replace(amount, unit=named)
                label = f"{cells[0][1] * bool(name)} {name} {text[start:end]}".strip(" ,.;")
                found.append(Figure(amount_with_unit, sentence, label, near))
    return found


def operand_kind(question: str, figure: Quantity) -> str:
    return chosen("operand", masked_figure(question, figure), (WHOLE, REPEATED, WORKING_WEEK, "other"))


def by_service(sentences: Sequence[str]) -> Branch | None:
    """So much for each year, perhaps on top of a base and up to a cap."""
    parts = parts_of(sentences)
    rates = [pair for pair in parts["each year"] if pair[0].unit != "year" and _is_yearly(*pair)]
    if len(rates) != 1:
        return None
    rate, sentence = rates[0]
    if any(one.unit == "year" and one.start > rate.start and text == sentence for one, text in parts["other"]):
        return None  # as in "a day for every two years"
    wanted = (("base", rate.unit), ("cap", rate.unit), ("cap", "year"))
    found = [
        next((pair for pair in parts[role] if pair[0].unit == unit and pair[0].bound != "least"), None)
        for role, unit in wanted
    ]
    working = _accrued(rate.value, *(pair[0].value if pair else None for pair in found))
    floors = [one.value for one in quantities(sentence) if one.unit == rate.unit and one.bound == "least"]
    working = f"max({working}, {floors[0]})" if floors else working
    return Branch(working=working, unit=rate.unit, quotes=(sentence, *(text for _, text in filter(None, found))))


def _accrued(rate: Decimal, base: Decimal | None, cap: Decimal | None, most_years: Decimal | None) -> str:
    working = f"{rate} * min({YEARS}, {most_years})" if most_years else f"{rate} * {YEARS}"
    if cap and base and cap < base:  # the cap is on what is added
        return f"{base} + min({working}, {cap})"
    working = f"{base} + {working}" if base else working
    return f"min({working}, {cap})" if cap else working


def _is_yearly(rate: Quantity, sentence: str) -> bool:
    """Not a limit, nor "1.5 days for each month of service"."""
    units = (unit_name(word) for word in words(sentence[rate.end :]) if len(word) > 1)
    return not rate.comparison and next((unit for unit in units if KINDS.get(unit) == "months"), "year") == "year"


def parts_of(sentences: Sequence[str]) -> dict[str, list[tuple[Quantity, str]]]:
    parts: dict[str, list[tuple[Quantity, str]]] = defaultdict(list)
    for sentence in sentences:
        for amount in (one for one in quantities(sentence) if one.unit):
            parts[part_of(sentence, amount)].append((amount, sentence))
    return parts


def part_of(sentence: str, amount: Quantity) -> str:
    parts = ("each year", "cap", "base", ON_TOP, SHARE, "other")
    return chosen("part", masked_figure(sentence, amount), parts, bold=[ON_TOP, SHARE])


def as_a_sum(branch: Branch) -> Branch | None:
    """So that a sum can go on from it. None unless its answer is one figure."""
    if branch.working:
        return branch
    figures = quantities(branch.answer.rpartition(": ")[2])
    if len(figures) != 1 or "; " in branch.answer:
        return None
    return branch.model_copy(update={"working": str(figures[0].value), "unit": figures[0].unit or branch.unit})


def factors_in(sentence: str) -> list[Quantity]:
    """What it may multiply by: "12%", "1.5 times", "half", "double"."""
    found = quantities(sentence, implied=True)
    in_a_word = [one for one in found if one.is_implied and not (one.unit or one.is_ordinal) and one.value != 1]
    return [one for one in found if one.unit == "%" or one.counted == "times" or one in in_a_word]


def as_a_factor(figure: Quantity) -> str:
    return f"{figure.value / 100 if figure.unit else figure.value:f}"


def at_a_rate(
    given: Quantity, question: str, figures: Sequence[Figure], is_for_others: Callable[[str], bool]
) -> Branch | None:
    """None too where the rule has a figure in the same unit, as a rate that changes past a distance has."""
    unit = given.unit or stem(given.counted)
    counted = {unit, *map(_counts, words(question[given.end :])[: 0 if given.unit else 3])}  # "7 night shifts"
    rates = [one for one in figures if counted & one.counted_by - COMMON_WORDS]
    rates = [one for one in rates if one.amount.kind == "money" or not one.amount.unit]
    rates = [one for one in rates if not is_for_others(one.label)]
    beside = [one.amount for one in figures if any(one.sentence == rate.sentence for rate in rates)]
    has_steps = any((one.unit or stem(one.counted)) == unit for one in beside)
    if has_steps or not (rate := the_one(rates, question)):
        return None
    return Branch(working=f"{given.value} * {rate.digits}", unit=rate.amount.unit, quotes=(rate.sentence,))


def of_pay(name: str, facts: Facts, question: str, sentences: Sequence[str]) -> Branch | None:
    shares = [
        Figure(one, text, text[: one.end][-_LABEL_CHARS:], frozenset())
        for text in sentences
        for one in factors_in(text)
    ]
    if not (share := the_one(shares, question)):
        return None
    working = f"{name} * {as_a_factor(share.amount)}"
    return Branch(working=working, unit=facts.amounts[name].unit, quotes=(share.sentence,))


def pro_rata(base: Branch, share: str, grounds: Sequence[str]) -> Branch:
    working, text = f"({base.working}) * {share}", " ".join(grounds)
    if "round" in topics(text) and base.unit == "day":
        chances = scorers.choose("How is it rounded?", text, list(_ROUNDINGS))
        working = max(zip(chances, _ROUNDINGS.values(), strict=True))[1].format(working)
    return Branch(working=working, unit=base.unit, quotes=(*base.quotes, *grounds))


def share_of_a_week(given: Quantity | None, facts: Facts, rule: str) -> str | None:
    """The question's own figure, or else the record's days or hours, whichever the rule goes by."""
    if given and given.counted == FTE:
        return str(given.value)
    if given:
        wholes = {"day": _DAYS_OF_A_WEEK, "%": 100, "hour": facts[FULL_WEEK] and FULL_WEEK}
        return f"{given.value} / {whole}" if (whole := wholes.get(given.unit)) else None
    has_hours = facts[HOURS] and facts[FULL_WEEK]
    if facts[WORKDAYS] and not (has_hours and "hour" in topics(rule)):
        return f"{WORKDAYS} / {_DAYS_OF_A_WEEK}"
    return f"{HOURS} / {FULL_WEEK}" if has_hours else FTE if facts[FTE] else None


def months_left(joined: date, sentences: Sequence[str], today: date) -> Amount:
    """Whole months to the end of the year that a document counts by. Where it names none, the calendar's."""
    days = {
        text: [one for one in dates(text, today) if one.first == one.last and one.year_is_assumed] for text in sentences
    }
    told = [text for text in days if days[text] and "year" in topics(text)][:_MOST_STARTS]
    starts = {"1 January": date(today.year, 1, 1)} | {day.written: day.first for text in told for day in days[text]}
    chances = scorers.choose("On which day does the year start?", " ".join(told), list(starts)) if told else [1]
    start = starts[max(zip(chances, starts, strict=True))[1]] + relativedelta(year=joined.year)
    end = start if start > joined else start + relativedelta(years=1)
    left, last = relativedelta(end, joined), end - relativedelta(days=1)
    label = f"whole months from {joined.day} {joined:%B} to {last.day} {last:%B}"
    return Amount(Decimal(left.years * 12 + left.months), label=label)


def the_one(figures: Sequence[Figure], question: str) -> Figure | None:
    """Of several, the one that the question is clearly about."""
    named = [len(topics(question) & topics(one.label)) for one in figures]
    figures = [one for one, count in zip(figures, named, strict=True) if count == max(named)]
    if len(figures) < 2:
        return next(iter(figures), None)
    chances = scorers.choose("Which applies here?", f"Question: {question}", [one.label for one in figures])
    return figures[list(chances).index(max(chances))] if max(chances) >= _CLEAR else None


def _counts(word: str) -> str:
    return unit if (unit := unit_name(word)) in KINDS and len(word) > 1 else stem(word)
