"""Dividing a message that asks more than one thing. Code finds the places where it could part, and a model decides."""

import re
from itertools import islice

from citedesk.models.language import load_prompt
from citedesk.models.serving import BUNDLED  # never a configured model: a message may hold a case's facts

MOST_PARTS = 3

_JOINT = re.compile(r"(?:(?<=\?)|[,;]?\s+and\b,?|[,;]\s+also\b,?)\s+(?:(?:and|also)\b,?\s+)*(?=\w)", re.IGNORECASE)
_MOST_JOINTS, _AROUND = 5, 150  # that are weighed, and the characters read on each side of one
_APART = 0.8  # high, as half a question finds a wrong answer where two in one find at least one


def split_question(message: str) -> list[str]:
    texts: list[str] = []
    start = 0
    for joint in islice(_JOINT.finditer(message), _MOST_JOINTS):
        before = message[start : joint.start()]
        if len(texts) < MOST_PARTS - 1 and _are_apart(before, message[joint.end() :]):
            texts.append(before)
            start = joint.end()
    return [as_question(text) for text in (*texts, message[start:])] if texts else [message]


def _are_apart(before: str, after: str) -> bool:
    asked, mark, _ = after[:_AROUND].partition("?")
    text = " ".join(f"{before[-_AROUND:]} CUT {asked}{mark}".split())
    return BUNDLED.choose(load_prompt(__package__, "parts"), text, ("one", "two"))[1] >= _APART


def as_question(text: str) -> str:
    return text.strip().rstrip(",;.?") + "?"
