"""A leading "Yes" or "No" is a claim about the question, so it is checked as one."""

import re
from collections.abc import Sequence

from citedesk.models.entailment import entails
from citedesk.review.exact_checks import rule_fault
from citedesk.review.statements import Source, Statement
from citedesk.review.support import premise_of
from citedesk.text.negation import is_negative

_OPENING = re.compile(r"(yes|no)\s*(?:[.,!:;—–]|-\s|$)\s*", re.IGNORECASE)
_QUESTION = re.compile(
    r"(?P<verb>can|may|must|should|will|is|are|do|does) (?P<subject>(?:(?:the|an?|my|our) )?\w+) (?P<rest>[^.?!]+)\??",
    re.IGNORECASE,
)


def split_opening(draft: str) -> tuple[str, str]:
    """("Yes", "No" or "", and the rest of the draft)."""
    opening = _OPENING.match(draft)
    if not opening:
        return "", draft
    rest = draft[opening.end() :]
    return opening[1].capitalize(), rest[:1].upper() + rest[1:]


def opening_holds(opening: str, question: str, sources: Sequence[Source]) -> bool:
    """Only a plain question can be turned into a claim. After any other, the sentences must answer alone."""
    asked = _QUESTION.fullmatch(question.strip())
    if not asked or not sources or is_negative(question):
        return False
    subject = "You" if asked["subject"].lower() == "i" else asked["subject"].capitalize()
    verb = asked["verb"].lower() + (" not" if opening == "No" else "")
    claim = re.sub(r"\b[Mm]y\b", "your", f"{subject} {verb} {asked['rest']}.")
    premise = premise_of(sources)
    return not rule_fault(Statement(text=claim), sources, premise) and entails(premise, claim)
