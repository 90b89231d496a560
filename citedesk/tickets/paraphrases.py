"""Whether two questions ask the same thing. Nearness cannot tell: "with" and "without pay" have a cosine of 0.97."""

from decimal import Decimal

from citedesk.models.language import load_prompt
from citedesk.models.serving import BUNDLED
from citedesk.text.quantities import quantities
from citedesk.text.words import words

# Both were chosen on the development half of eval/rates/sets/approved_pairs.jsonl.
NEAR = 0.45  # the cosine under which two questions are not compared at all
_SURE = 0.4
_MOST_CHARS = 500  # as many as an approved question may have


def asks_the_same(one: str, other: str, follows: str = "") -> bool:
    """`other` may be a follow-up made whole, and `follows` is then the question before it."""
    if words(one) == words(other):
        return True
    # A follow-up asks for more than the answer before it, however alike the two read.
    if len(other) > _MOST_CHARS or _figures(one) != _figures(other) or (follows and asks_the_same(one, follows)):
        return False
    # In both orders: the model sees a condition that B adds, but takes a wider B for the same.
    prompt, pairs = load_prompt(__package__, "same"), (f"A: {one}\nB: {other}", f"A: {other}\nB: {one}")
    return all(BUNDLED.choose(prompt, pair, ("same", "different"))[0] >= _SURE for pair in pairs)


def _figures(text: str) -> set[Decimal]:
    """Split into words first, so that the number in a code such as "B2" counts too."""
    return {quantity.value for quantity in quantities(" ".join(words(text)))}
