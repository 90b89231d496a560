"""Branches that a configured model has read. Code believes them only as far as the quotes bear them out."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from citedesk.personal.branches.facts import PROBATION, SERVICE
from citedesk.personal.branches.walk import VERDICTS, Branch, Condition
from citedesk.personal.branches.working import CONVERSIONS, Working, figures_in
from citedesk.scoping.traits import Trait
from citedesk.text.words import holds_words

_OF_WORDS = frozenset(map(Decimal, ("0", "0.5", "1", "2")))


def checked(
    branches: Sequence[Branch], question: str, shown: str, traits: Mapping[str, Trait], numbers: Sequence[str]
) -> list[Branch]:
    """With each group named as the records name it. Empty if any branch has a quote, figure or fact of its own."""
    quotes = " ".join(quote for branch in branches for quote in branch.quotes)
    if not quotes or not all(holds_words(shown, quote) for branch in branches for quote in branch.quotes):
        return []
    asked = {*figures_in(question)}
    figures = {*figures_in(quotes), *asked}
    found = []
    for branch in branches:
        when = [_condition(one, figures, asked, traits, numbers) for one in branch.when]
        if None in when or not _answers(branch, figures, numbers):
            return []
        found.append(branch.model_copy(update={"when": tuple(when)}))
    return found


def _answers(branch: Branch, figures: set[Decimal], numbers: Sequence[str]) -> bool:
    if not branch.working:
        return branch.answer in VERDICTS or any(holds_words(quote, branch.answer) for quote in branch.quotes)
    try:
        working = Working(branch.working)
    except ValueError:
        return False
    are_known = {*working.figures} <= figures | CONVERSIONS | _OF_WORDS and {*working.names} <= {*SERVICE, *numbers}
    return are_known and not branch.answer and not any(map(str.isdigit, branch.unit))


def _condition(
    condition: Condition,
    figures: set[Decimal],
    asked: set[Decimal],
    traits: Mapping[str, Trait],
    numbers: Sequence[str],
) -> Condition | None:
    name, value, is_a_test = condition.fact, condition.value, condition.test in ("is", "is not")
    if isinstance(value, bool):
        return condition if name == PROBATION and is_a_test else None
    if isinstance(value, Decimal):
        is_known = not is_a_test and (name in (*SERVICE, *numbers) or condition.figure in asked)
        return condition.model_copy(update={"sides": None}) if is_known and value in figures else None
    if not (trait := traits.get(name)) or not is_a_test:
        return None
    named = [trait.covered(one, bare=True) for one in value]
    if not any(values is not None for values in named):
        return None
    return condition.model_copy(
        update={"value": tuple(one for one in trait.values if any(one in (own or ()) for own in named))}
    )
