"""A number in one unit as a number in the policy's unit, or a reason why it cannot be one."""

import re
from collections.abc import Sequence

from dateutil.relativedelta import relativedelta

from citedesk.rules.policy import Criterion, Fact, plain
from citedesk.text.measures import KINDS, convert, unit_name

# What is measured in one of these is seldom written in another, so either side may leave it out.
_WITHOUT_RIVAL = frozenset({"kg/m2", "mmHg", "/min", "ml/min/1.73m2", "score", "points", "%"})
_COMMON = _WITHOUT_RIVAL | {unit for unit, kind in KINDS.items() if kind not in ("money", "clock")}
# With no unit to go by, a number this many times off the policy's own is likely on another scale.
_SCALE_FACTOR = 3
_SMALLEST_SCALED = 5


class UnitError(ValueError):
    """Its message says why the number cannot be used."""


def implied_unit(name: str, criteria: Sequence[Criterion]) -> str | None:
    """The unit of a fact that declares none: from its name (weight_kg) or its wording ("100 kg or more")."""
    words = plain(name).split()
    for word in (words[-1], words[0]) if len(words) > 1 else ():
        if len(word) > 1 and word != "in" and unit_name(word) in _COMMON:
            return word
    if words == ["age"] and not any(re.search("month|week|day", each.text) for each in criteria):
        return "years"
    for criterion in criteria:
        for number, unit in re.findall(r"(\d+(?:\.\d+)?) ?(%|[^\W\d][\w/^.]*\w|[gm]\b)", criterion.text):
            if float(number) in criterion.expected and unit != "in" and (unit_name(unit) in _COMMON or "/" in unit):
                return str(unit)
    return None


def in_policy_unit(fact: Fact, number: float, unit: str | None, *, unit_is_understood: bool = False) -> float:
    """`unit_is_understood`: the number was given for this very fact, as in a form, so a bare one is in its unit."""
    given, wanted = unit_name(unit) if unit else None, unit_name(fact.unit) if fact.unit else None
    if given and wanted:
        number = _convert(fact, number, given, wanted)
    elif given and given not in _WITHOUT_RIVAL:
        raise UnitError(f"the policy does not say whether it means {unit}")
    elif given or not (unit_is_understood or fact.is_age):
        if wanted and wanted not in _WITHOUT_RIVAL:
            raise UnitError(f"no unit is given, and the policy's is {fact.unit}")
        if given in (None, "%") and not fact.options.range and _off_the_scale(fact, number):
            raise UnitError("it may be in another unit")
    if fact.options.range and not fact.options.range[0] <= number <= fact.options.range[1]:
        raise UnitError("it is outside the possible range, {:g} to {:g}".format(*fact.options.range))
    return number


def age_on(fact: Fact, lived: relativedelta) -> float:
    """An age is in whole years, unless the policy counts in something finer."""
    return lived.years if fact.unit == "years" else in_policy_unit(fact, lived.years * 12 + lived.months, "months")


def _off_the_scale(fact: Fact, number: float) -> bool:
    limits = [float(term) for term in fact.terms]
    if min(limits, default=0) < _SMALLEST_SCALED:  # a count, which can be anything
        return False
    return not min(limits) / _SCALE_FACTOR <= number <= max(limits) * _SCALE_FACTOR


def _convert(fact: Fact, number: float, given: str, wanted: str) -> float:
    if given == wanted:
        return number
    for unit, conversion in fact.options.other_units.items():
        if unit_name(unit) == given:
            return round(number * conversion.times + conversion.plus, 9)
    if (converted := convert(number, given, wanted)) is None:
        raise UnitError(f"{given} cannot be converted to {fact.unit}")
    return converted
