"""Which kind of request a question is. Documents are the default."""

from collections.abc import Mapping

from citedesk.lookups import Kind
from citedesk.models.language import load_prompt
from citedesk.models.serving import BUNDLED, language_model
from citedesk.text.words import share, topics

DOCUMENTS, CALENDAR, PERSON, ACTION = "documents", "calendar", "person", "action"
SMALL_TALK = ("greeting", "thanks", "help")

_OF_TOOLS = ("own record", "table", "case")
_KINDS = (DOCUMENTS, *_OF_TOOLS, CALENDAR, PERSON, ACTION, *SMALL_TALK)
_READ_CHARS = 500  # of a long message, its start and its end
_ORDINARY, _FOR_ITS_WORDS = 0.8, 8
_WORTH_ASKING = 0.1  # under this chance of a table, the model is not asked whether it is the market's


def chances_of_kinds(text: str, offers: Mapping[Kind, str]) -> dict[str, float]:
    """On a desk with only documents, an ordinary question is cleared by its embedding and waits for nothing more."""
    message = " ".join(text.split())
    if len(message) > _READ_CHARS:
        message = f"{message[: _READ_CHARS // 2]} … {message[-_READ_CHARS // 2 :]}"
    if not offers and sum(BUNDLED.choose(load_prompt(__package__, "glance"), message, _KINDS)[:4]) >= _ORDINARY:
        return {DOCUMENTS: 1.0}
    model = language_model(personal="case" in offers)  # it may be a note about someone
    setting = "This desk has documents." + "".join(f"\n{kind}: {held}" for kind, held in offers.items())
    chances = dict(
        zip(_KINDS, model.choose(load_prompt(__package__, "kind").within(setting), message, _KINDS), strict=True)
    )
    if "table" in offers:  # the bundled choice knows how such questions sound, but not this desk's nouns
        chances["table"] *= 1 + _FOR_ITS_WORDS * _named(message, offers["table"]) ** 2
        chances = {kind: chance / sum(chances.values()) for kind, chance in chances.items()}
    if "market" in offers:
        for kind in ("own record", "case"):  # "our share" and a product's name sound like these
            chances["table"] += 0 if kind in offers else chances.pop(kind)
        lead = _named(message, offers["market"]) - _named(message, offers["table"]) if "table" in offers else 1
        source = load_prompt(__package__, "source").within(setting)
        is_settled = lead or chances["table"] < _WORTH_ASKING
        is_market = lead > 0 if is_settled else model.choose(source, message, ["market", "table"])[0] > 0.5
        chances["market"], chances["table"] = (chances["table"], 0) if is_market else (0, chances["table"])
    for kind in (kind for kind in _OF_TOOLS if kind not in offers):
        chances[DOCUMENTS] += chances.pop(kind, 0)
    return chances


def _named(message: str, held: str) -> float:
    """The share of the message's subject words that name something which a tool holds."""
    return share(topics(message), topics(held))
