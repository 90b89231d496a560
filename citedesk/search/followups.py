"""Whether a message continues the question before it, and if so, the whole question that it stands for."""

from pydantic import BaseModel, Field

from citedesk.models.language import load_prompt
from citedesk.models.serving import BUNDLED, language_model
from citedesk.schemas import Strict
from citedesk.search.calendar_requests import CalendarRequest
from citedesk.text.quantities import quantities
from citedesk.text.words import plain, topics, words

MOST_CHARS = 300  # of a follow-up, and of the question before it

_MOST_NEW_WORDS = 3
_MAY_FOLLOW = 0.3  # low, as a question that stands alone mostly comes back as it was
_LEANINGS = ("follows", "stands alone")


class Query(Strict):
    text: str
    follows: str = ""  # the earlier question, where `text` is a follow-up that was made whole
    calendars: tuple[CalendarRequest | None, ...] = ()  # for each of its parts


class Whole(BaseModel):
    question: str = Field(max_length=2 * MOST_CHARS)


def resolve_follow_up(text: str, previous: Query | None, personal: bool = False) -> Query:
    """`personal`: the message may hold a case's facts."""
    if previous is None or len(text) > MOST_CHARS or plain(text) == plain(previous.text):
        return Query(text=text)
    earlier, message = _last_words(previous.text), " ".join(text.split())
    model = language_model(personal=personal)
    if model is BUNDLED and (  # a configured model hands a question that stands alone back as it was
        model.choose(load_prompt(__package__, "leans"), f"Earlier: {earlier} Now: {message}", _LEANINGS)[0]
        < _MAY_FOLLOW
    ):
        return Query(text=text)
    asked = f"Earlier: {earlier}\nFollow-up: {message}"
    for reminder in ("", f"\nThe question must be about: {message.strip('?')}"):
        whole = model.fill(Whole, load_prompt(__package__, "follow_up"), asked + reminder)
        if whole and words(whole.question) == words(message):
            return Query(text=text)
        if whole and _is_faithful(whole.question, message, earlier):
            return Query(text=whole.question.strip(), follows=previous.text)
    return Query(text=f"{earlier.rstrip('?.')}: {message}", follows=previous.text)


def _is_faithful(whole: str, message: str, earlier: str) -> bool:
    """It keeps the message's figures and something of what is new in it, and brings in little that nobody said."""
    said, new = f"{earlier} {message}", topics(message) - topics(earlier)
    own, written, known = (
        {one.value for one in quantities(part) if not one.is_ordinal} for part in (message, whole, said)
    )
    is_changed = plain(whole) not in ("", plain(earlier)) and (len(new) != 1 or new <= topics(whole))
    adds_little = len(topics(whole) - topics(said)) <= _MOST_NEW_WORDS
    return whole.isprintable() and own <= written <= known and is_changed and adds_little


def _last_words(question: str) -> str:
    question = " ".join(question.split())
    return question if len(question) <= MOST_CHARS else question[-MOST_CHARS:].partition(" ")[2]
