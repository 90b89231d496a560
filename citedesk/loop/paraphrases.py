"""Whether two questions ask the same thing. Nearness cannot tell: "with pay" and "without pay" have a cosine of 0.97."""

from citedesk.review import entailment
from citedesk.search.words import terms, words

NEAR = 0.6  # the cosine under which two questions are not compared at all
_BOTH_WAYS, _ONE_WAY, _CONTRADICTED = 0.7, 0.85, 0.25
# Words that one wording of a question may have and another lack.
_LOOSE = frozenset(
    terms(
        "allowed amount company day employee give hour length long month need number offer okay organisation "
        "organization people policy possible provide staff take time week work workplace"
    )
)


def asks_the_same(one: str, other: str) -> bool:
    if words(one) == words(other):
        return True
    if _figures(one) != _figures(other):
        return False
    forth, back = entailment.inference(one, other), entailment.inference(other, one)
    if max(forth["contradiction"], back["contradiction"]) > _CONTRADICTED:
        return False
    weaker, stronger = sorted((forth["entailment"], back["entailment"]))
    # One way alone means that one question is narrower ("...for interns?"), unless only loose words differ.
    return weaker >= _BOTH_WAYS or (stronger >= _ONE_WAY and {*terms(one)} ^ {*terms(other)} <= _LOOSE)


def _figures(text: str) -> set[str]:
    return {word for word in words(text) if word[0].isdigit()}
