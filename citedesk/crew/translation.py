"""With a real model, a message in another language is put into English for the guards and the readers, and back."""

import re
import unicodedata
from collections import Counter

from pydantic import BaseModel, Field

from citedesk.languages.english import is_foreign, is_readable
from citedesk.models.language import load_prompt
from citedesk.models.serving import ConfiguredModel, ModelUse, real_model
from citedesk.schemas import CrewResponse


class Translation(BaseModel):
    language: str = Field(pattern=r"^[A-Za-z ()-]{2,30}$", description="The English name of the message's language.")
    english: str


class Translated(BaseModel):
    text: str


def into_english(message: str) -> Translation | None:
    """`message` is masked. None with no model, for English, and where a figure was lost or added."""
    if not (use := real_model(personal=False)) or not is_foreign(message):
        return None
    found = ConfiguredModel(use, stand_in=None).fill(Translation, load_prompt(__package__, "into_english"), message)
    if not found or found.language.lower() == "english":
        return None
    english = found.english.strip()
    is_sound = english.isprintable() and 0 < len(english) <= 4 * len(message) + 40 and is_readable(english)
    if not is_sound or _figures(english) != _figures(message):
        return None
    use.calls_left -= 1  # kept for the way back
    return Translation(language=found.language, english=english)


def in_their_language(response: CrewResponse, translation: Translation, model_use: ModelUse) -> CrewResponse:
    """The citations keep the source's words. The English stays where it is personal, or a figure would change."""
    response.resolved_query = response.resolved_query or translation.english
    if response.outcome == "answered":  # nothing here can check that the question was understood
        response.certainty, response.short_answer, response.offers_ticket = "likely", None, True
    # "For the UK, where you work" tells of their record, so it stays behind.
    preface = response.applies_to or ""
    english = response.final_answer.replace(preface, "").strip()
    model_use.calls_left += 1
    use = real_model(personal=any(evidence.personal for evidence in response.evidence))
    prompt = load_prompt(__package__, "from_english").within(f"Language: {translation.language}")
    found = use and ConfiguredModel(use, stand_in=None).fill(Translated, prompt, english)
    if found and found.text.strip() and _figures(found.text) == _figures(english):
        response.final_answer = f"{preface}\n{found.text.strip()}".strip()
    return response


def _figures(text: str) -> Counter[str]:
    """In any script's digits, and however their groups are marked."""
    found = re.findall(r"\d+(?:[.,]\d+)*", text)
    plain = ("".join(str(unicodedata.digit(char, char)) for char in figure) for figure in found)
    return Counter(re.sub(r"[.,](?=\d{2},|\d{3}\b)", "", figure).replace(",", ".") for figure in plain)
