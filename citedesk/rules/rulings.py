"""The signer's word on a fact: a reading confirmed, one of two values picked, or a value overruled."""

from pydantic import Field

from citedesk.rules.case import Case, Reading, Statement, Unused
from citedesk.rules.draft import reading_in_words
from citedesk.rules.policy import Fact

Said = Statement | Unused


class Ruling(Reading):
    settles: list[str] | None = Field(
        default=None,
        max_length=1000,
        description="The `words` that it takes the place of; by default, those of the fact's doubts. "
        "It lapses once one of them has left the case.",
    )


def apply_ruling(ruling: Ruling, fact: Fact, case: Case) -> None:
    """What the signer has not seen stands beside it, and may make a conflict."""
    everything: list[Said] = [*case.statements, *case.unused]
    said = [each for each in everything if each.fact == fact.name]
    settles = {each.words for each in said if isinstance(each, Unused)} if ruling.settles is None else {*ruling.settles}
    settled = [each for each in said if each.words in settles and _is_covered(each, ruling, fact)]
    case.statements = [each for each in case.statements if each not in settled] + _stated(ruling, fact, settled)
    case.unused = [each for each in case.unused if each not in settled]


def _stated(ruling: Ruling, fact: Fact, settled: list[Said]) -> list[Statement]:
    agreeing = [each for each in settled if _agrees(each, ruling)]
    opposed = {each.words for each in settled if isinstance(each, Statement) and each not in agreeing}
    sources = [each.words for each in agreeing if each.words not in opposed]
    set_aside = " and ".join(dict.fromkeys(f'"{each.words}"' for each in settled if each.words not in sources))
    how = f'confirmed by the signer from "{sources[0]}"' if sources else "set by the signer"
    words = f"{reading_in_words(fact, ruling)}, {how}{f', in place of {set_aside}' if set_aside else ''}"
    # To pick a result does not make it any newer.
    dated = max((each.dated for each in agreeing if isinstance(each, Statement) and each.dated), default=None)
    return [each.model_copy(update={"dated": dated}) for each in ruling.statements(words, "confirmed")]


def _meaning(said: Said) -> Reading | None:
    if isinstance(said, Unused):
        return said.reading
    return Reading(fact=said.fact, values=said.one_of or [said.value], holds=said.holds)


def _is_covered(said: Said, ruling: Ruling, fact: Fact) -> bool:
    """A ruling on some members of a set leaves the others as they are."""
    meaning = _meaning(said)
    return fact.kind != "set" or meaning is None or not set(meaning.values).isdisjoint(ruling.values)


def _agrees(said: Said, ruling: Ruling) -> bool:
    meaning = _meaning(said)
    return meaning is not None and meaning.holds == ruling.holds and set(meaning.values) <= set(ruling.values)
