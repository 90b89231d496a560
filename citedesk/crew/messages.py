"""What the agents say to each other. Each item is one line of JSON, so no text inside it can pass for another item."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel

NO_ANSWER = "NO_ANSWER"


class Draft(BaseModel):
    """The Composer's reply. CrewAI would parse a plain string, and cut a quote at "Observation:"."""

    text: str


def line(**fields: Any) -> str:
    # CrewAI fills in {tools} and {input} wherever they stand, so such a brace is written as its JSON escape.
    return re.sub(r"\{(?=\w+\})", r"\\u007b", json.dumps(fields, ensure_ascii=False))


def items(messages: Iterable[dict[str, Any]], first_key: str) -> Iterator[dict[str, Any]]:
    """The items in a conversation that begin with this key."""
    for message in messages:
        # Not splitlines(), which also breaks at characters that JSON leaves in its strings.
        for text in (message.get("content") or "").split("\n"):
            if text.startswith(f'{{"{first_key}":'):
                yield json.loads(text)
