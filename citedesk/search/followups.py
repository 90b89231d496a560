"""Whether a message continues the question before it."""

import re

from citedesk.schemas import Strict

_CONTINUES = re.compile(r"(and|what about|how about|what if)\b|.*\b(it|that|they|them|their)\b", re.IGNORECASE)


class Query(Strict):
    text: str
    topic: str = ""  # the earlier question that this one leans on


def resolve_follow_up(text: str, previous: Query | None) -> Query:
    if previous and len(text.split()) <= 9 and _CONTINUES.match(text):
        return Query(text=text, topic=previous.topic or previous.text)
    return Query(text=text)
