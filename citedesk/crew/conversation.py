"""What one turn of a session hands to the next, and a message without its masks."""

import re

from pydantic import BaseModel, Field

from citedesk.safety.masking import EMAIL_MASK, PAN_MASK
from citedesk.safety.personal_numbers import MASKS
from citedesk.schemas import Notes
from citedesk.search.followups import Query
from citedesk.text.words import plain, terms

Exchange = tuple[str, str]  # a whole question to the documents, and its answer

_MASK = "(?:" + "|".join(map(re.escape, sorted({EMAIL_MASK, PAN_MASK, *MASKS.values()}))) + ")"
_CLAUSE = re.compile(r".+?(?:[.?!,;\n]+(?:\s+|$)| [-–—] |$)", re.DOTALL)
_MOST_WORDS_BESIDE_A_MASK = 3  # "my phone number is ...", "call me back on ..."


class Focus(BaseModel):
    question: Query | None = None  # the last one, made whole
    tools: list[str] = []  # those that served the last turn
    notes: dict[str, Notes] = {}
    conversation: list[Exchange] = Field(default=[], exclude=True)  # read from the stored turns


def without_masks(message: str) -> str:
    """No document says anything of "[PHONE]", so a reader that saw it would find no answer."""
    if not re.search(_MASK, message):
        return message
    kept = "".join(clause for clause in _CLAUSE.findall(message) if not _only_gives_a_detail(clause))
    text = re.sub(rf"(?: (?:to|on|at|for|from|with))? ?\(?{_MASK}\)?", "", kept if terms(kept) else message)
    return text.strip(" ,;-") or message


def _only_gives_a_detail(clause: str) -> bool:
    rest = re.sub(_MASK, "", clause)
    asks = "?" in rest or re.search(r"\b(?:what|when|where|who|why|how|which)\b", plain(rest))
    return rest != clause and not asks and len(terms(rest)) <= _MOST_WORDS_BESIDE_A_MASK
