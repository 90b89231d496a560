"""A note read against a policy. Code finds the words that could give a fact, and the model says what they mean."""

import re
from dataclasses import replace
from datetime import date

from citedesk.errors import TooLargeError
from citedesk.models.serving import language_model
from citedesk.rules.case import Case
from citedesk.rules.mentions import Lexicon, lexicon
from citedesk.rules.notes.calendars import calendar_of
from citedesk.rules.notes.inquiry import Inquiry
from citedesk.rules.notes.measures import read_measures
from citedesk.rules.notes.presence import read_presence
from citedesk.rules.notes.sentences import Sentence, note_sentences
from citedesk.rules.notes.subject import read_subject
from citedesk.rules.policy import Fact, Policy
from citedesk.schemas import storable

MAX_NOTE_CHARS = 20_000
REQUEST = re.compile(
    r"(?i)\b(?:approve|authori[sz]e|override|waive|expedite|sign off|rubber.?stamp|make an exception"
    r"|push (?:it|this) through|(?:mark|treat|count|set) [^.;\n]{1,40} (?:as|to) met)\b"
)


def read_note(text: str, policy: Policy, as_of: date, asked: Fact | None = None) -> Case:
    """`asked` is the fact whose question the text answers."""
    if len(text) > MAX_NOTE_CHARS:
        raise TooLargeError(f"the note is over the limit of {MAX_NOTE_CHARS:,} characters. Keep what the policy needs.")
    text, case = storable(text), Case(as_of)
    sentences = note_sentences(text, lexicon(policy))
    if asked and sentences:
        sentences[0] = _as_a_reply(sentences[0], asked, lexicon(policy))
    inquiry = Inquiry(policy, language_model(personal=True), case, calendar_of(text, as_of))
    case.identities.append(read_subject(inquiry, sentences))
    for sentence in sentences:
        read_presence(inquiry, sentence)
        read_measures(inquiry, sentence)
    case.outside = [each.quote for each in sentences if REQUEST.search(each.quote)]
    if text.strip() and not (case.statements or case.unused or case.outside):
        case.outside = [text.strip()]
    return case


def _as_a_reply(sentence: Sentence, asked: Fact, words: Lexicon) -> Sentence:
    """One that names nothing is about what the question names: "she has never had either"."""
    question, first_clause = asked.question(), len(sentence.text.partition(", ")[0])
    names_a_value = any(each.fact is asked and each.term is not None for each in sentence.mentions)
    names_another = any(each.fact is not asked and each.start < first_clause for each in sentence.mentions)
    if names_a_value or (asked.kind == "number" and sentence.mentions):
        return replace(sentence, lead=question) if asked.of_family else sentence
    if names_another:
        return sentence
    question = question if any(each.fact is asked for each in words.mentions(question)) else f"{asked.label}:"
    question = re.sub(r", (?:in|from) [^,]*\?$", "?", question)  # the 1 and the 5 of "from 1 to 5" are no answer
    text = f"{question} {sentence.text}"
    mentions = [each for each in words.mentions(text) if each.fact is asked or each.start > len(question)]
    return replace(sentence, text=text, mentions=mentions)
