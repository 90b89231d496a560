"""A fact that is worked out from others, as a BMI is from weight and height."""

from itertools import islice, product
from math import prod

from citedesk.rules.case import Case, Statement
from citedesk.rules.conversions import UnitError, in_policy_unit
from citedesk.rules.policy import Fact, Policy

_MOST_COMBINATIONS = 100


def worked_out(policy: Policy, case: Case) -> Case:
    """Only what the working adds to the case."""
    found = Case(case.as_of)
    for fact in (fact for fact in policy.facts.values() if fact.options.product_of):
        given = [[each for each in case.statements if each.fact == name] for name in fact.options.product_of]
        for factors in islice(product(*given), _MOST_COMBINATIONS):
            _multiply(policy, fact, factors, found)
    return found


def _multiply(policy: Policy, fact: Fact, factors: tuple[Statement, ...], found: Case) -> None:
    powers, working = fact.options.product_of, "1"
    for each in factors:
        source, power = policy.facts[each.fact], powers[each.fact]
        term = f"{source.label} {float(each.value):.4g} {source.unit or ''}".strip()
        working += f" {'/' if power < 0 else 'x'} {term if abs(power) == 1 else f'({term})^{abs(power)}'}"
    working = f"{fact.label} = {working.removeprefix('1 x ')}"
    try:
        exact = prod(float(each.value) ** powers[each.fact] for each in factors)
        value = in_policy_unit(fact, round(exact, 6), None, unit_is_understood=True)
    except (UnitError, ArithmeticError) as error:
        found.doubt(fact, working, str(error), contests=True)
        return
    # It is as old as the oldest of the factors that can go out of date.
    ageing = [each for each in factors if policy.facts[each.fact].options.max_age_days is not None] or factors
    oldest = min(ageing, key=lambda each: each.dated.toordinal() if each.dated else 0)
    words = f"{working} = {value:.4g}{f' on {oldest.dated}' if oldest.dated else ''}"
    found.statements.append(oldest.model_copy(update={"fact": fact.name, "value": value, "words": words}))
