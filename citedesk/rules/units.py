"""A number in one unit as a number in the policy's unit, or a reason why it cannot be one."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from citedesk.rules.policy import Criterion, Fact, plain

# FHIR's UCUM codes and everyday spellings, as Pint knows them.
_SPELLINGS = {
    spelling: unit
    for unit, spellings in {
        "year": "a y yr yrs years",
        "month": "mo mos mth mths months",
        "week": "wk wks weeks",
        "day": "d days",
        "lb": "[lb_av] lbs pound pounds",
        "oz": "[oz_av]",
        "kg": "kgs kilo kilos",
        "inch": "[in_i] in inches",
        "foot": "[ft_i] ft feet",
        "degC": "cel °c degc",
        "degF": "[degf] °f degf",
        "mmHg": "mm[hg] mmhg",
        "%": "percent pct",
        "/min": "bpm beats/min",
    }.items()
    for spelling in spellings.split()
}
# What is measured in one of these is seldom written in another, so either side may leave it out.
_WITHOUT_RIVAL = frozenset({"kg/m2", "mmHg", "/min", "ml/min/1.73m2", "score", "points", "%"})
_COMMON = _WITHOUT_RIVAL | {*_SPELLINGS.values(), "g", "mg", "cm", "mm", "m", "km", "miles", "hours", "minutes"}
# With no unit to go by, a number this many times off the policy's own is likely on another scale.
_SCALE_FACTOR = 3
_SMALLEST_SCALED = 5


class UnitError(ValueError):
    """Its message says why the number cannot be used."""


def spelled(unit: str) -> str:
    unit = unit.lower().replace("²", "2").replace("µ", "u").replace("μ", "u")
    return _SPELLINGS.get(unit) or re.sub(r"[\s^{}_]", "", unit)


def is_a_unit(word: str) -> bool:
    return len(word) > 1 and word != "in" and spelled(word) in _COMMON - _WITHOUT_RIVAL


def implied_unit(name: str, criteria: Sequence[Criterion]) -> str | None:
    """The unit of a fact that declares none: from its name (weight_kg) or its wording ("100 kg or more")."""
    words = plain(name).split()
    for word in (words[-1], words[0]) if len(words) > 1 else ():
        if len(word) > 1 and word != "in" and spelled(word) in _COMMON:
            return word
    if words == ["age"] and not any(re.search("month|week|day", each.text) for each in criteria):
        return "years"
    for criterion in criteria:
        for number, unit in re.findall(r"(\d+(?:\.\d+)?) ?(%|[^\W\d][\w/^.]*\w|[gm]\b)", criterion.text):
            if float(number) in criterion.expected and unit != "in" and (spelled(unit) in _COMMON or "/" in unit):
                return str(unit)
    return None


def in_policy_unit(fact: Fact, number: float, unit: str | None, *, unit_is_understood: bool = False) -> float:
    """`unit_is_understood`: the number was given for this very fact, as in a form, so a bare one is in its unit."""
    given, wanted = spelled(unit) if unit else None, spelled(fact.unit) if fact.unit else None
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


def _off_the_scale(fact: Fact, number: float) -> bool:
    limits = [float(term) for term in fact.terms]
    if min(limits) < _SMALLEST_SCALED:  # a count, which can be anything
        return False
    return not min(limits) / _SCALE_FACTOR <= number <= max(limits) * _SCALE_FACTOR


def _convert(fact: Fact, number: float, given: str, wanted: str) -> float:
    if given == wanted:
        return number
    for unit, conversion in fact.options.other_units.items():
        if spelled(unit) == given:
            return round(number * conversion.times + conversion.plus, 9)
    refusal = UnitError(f"{given} cannot be converted to {fact.unit}")
    # Pint evaluates expressions, so it is given nothing but names.
    if not all(re.fullmatch(r"[A-Za-z]{1,20}[23]?(/[A-Za-z]{1,20}[23]?){0,2}", unit) for unit in (given, wanted)):
        raise refusal
    import pint

    try:
        quantity = _registry().Quantity(number, re.sub(r"(\d)", r"**\1", given))
        if quantity.dimensionless:  # two ratios, such as mmol/mol and mg/g, need not measure the same thing
            raise refusal
        return round(float(quantity.to(re.sub(r"(\d)", r"**\1", wanted)).magnitude), 9)
    except (pint.PintError, ValueError) as error:
        raise refusal from error


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
