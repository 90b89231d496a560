"""When a note was written and whom it is about: name, record number, birth date, age and sex."""

import re
from dataclasses import replace

from dateutil.relativedelta import relativedelta

from citedesk.rules.conversions import age_on
from citedesk.rules.identity import Identity
from citedesk.rules.mentions import Mention
from citedesk.rules.notes.calendars import Days
from citedesk.rules.notes.figures import Figure, figures
from citedesk.rules.notes.inquiry import LIKELY, SURE, Inquiry
from citedesk.rules.notes.sentences import Sentence, mark
from citedesk.rules.policy import Fact
from citedesk.text.dates import Period
from citedesk.text.quantities import quantities

_HEADER_SENTENCES = 12
_MOST_TRIED = 8  # of the words that could be a name, a number or an age
_TITLE = r"(?:Mrs?|Ms|Miss|Mx|Dr)\b\.? "
_WORD = r"[A-ZÀ-Þ][^\W\d_]*(?:['’-][^\W\d_]+)*\b(?![/\d])"
# Each finds what could be one, and the model says which is.
_NAME = re.compile(
    rf"\b(?:{_TITLE}|(?={_WORD},? {_WORD}))((?!{_TITLE}){_WORD}(?:,?\.? (?!DOB|MRN){_WORD}(?!:)){{0,3}})"
)
_NUMBER = re.compile(r"(?<![\w./-])([A-Za-z]{0,4}-?\d[\d -]{2,14}\d)(?![\w/]|[.-]\d)")
_SEX = re.compile(
    r"(?i:\b(?:(?P<female>female|woman|lady|girl|mrs|ms|miss)|male|man|gentleman|boy|mr)\b)"
    r"|(?:(?<=\d[ /])|(?<=\d / )|(?i:(?<=y/o )|(?<=yo )|(?<=sex: )|(?<=gender: )))(?:(?P<f>F)|M)\b"
)
_PRONOUNS = {"female": r"(?i)\b(?:she|her|herself)\b", "male": r"(?i)\b(?:he|his|him|himself)\b"}
_NOT_BY_BIRTH = re.compile(r"(?i)\b(?:trans(?:gender|masculine|feminine)?|non-?binary|assigned|ftm|mtf|afab|amab)\b")
_AGE_SLACK = relativedelta(years=1)  # an age in a note is often a birthday behind


def read_subject(inquiry: Inquiry, sentences: list[Sentence]) -> Identity:
    """Sets the calendar by the note's own date, so it comes before all other reading."""
    header = sentences[:_HEADER_SENTENCES]
    born = inquiry.born = _read_dates(inquiry, header)
    for fact in (fact for fact in inquiry.policy.facts.values() if fact.is_age):
        by_age = _read_age(inquiry, sentences, fact)
        born = born or by_age
    name, number = _first(inquiry, header, _NAME, "name"), _first(inquiry, header, _NUMBER, "identifier")
    return Identity(
        "the note", (name,) * bool(name), (("", number),) * bool(number), born, _read_sex(inquiry, sentences)
    )


def _read_dates(inquiry: Inquiry, header: list[Sentence]) -> Days | None:
    """Returns the day of birth."""
    calendar, today, born = inquiry.calendar, inquiry.case.as_of, None
    dated = [(each, period) for each in header for period in calendar.periods(each.text) if period.first <= today]
    for sentence, period in [each for each in dated if re.search(r"\D\d{4}|\d{4}\D|\d/\d", each[1].written)][
        :_MOST_TRIED
    ]:
        chances = inquiry.ask("header", mark(sentence.text, period.start, period.end))
        days = period.first, period.last
        if chances["written"] >= LIKELY and not inquiry.calendar.written:
            inquiry.calendar = replace(calendar, today=period.last, written=days)
        elif chances["born"] >= SURE and not born:
            born = days
            for fact in (fact for fact in inquiry.policy.facts.values() if fact.is_age):
                for birthday in dict.fromkeys(days):
                    inquiry.state(fact, sentence, age_on(fact, relativedelta(today, birthday)), (today, today))
    return born


def _read_age(inquiry: Inquiry, sentences: list[Sentence], fact: Fact) -> Days | None:
    """Returns the days on which somebody of that age can have been born."""
    found = [(each, one) for each in sentences for one in figures(fact, each.text, each.mentions, inquiry.calendar)]
    found.sort(key=lambda pair: not _looks_like_an_age(fact, *pair))
    born, day = None, inquiry.calendar.today
    for sentence, figure in [pair for pair in found if _could_be_an_age(fact, *pair)][:_MOST_TRIED]:
        is_known = any(each.fact == fact.name for each in inquiry.case.statements)
        if is_known and not _looks_like_an_age(fact, sentence, figure):
            break
        chance = inquiry.ask("age", sentence.marked(figure.start, figure.end))["yes"]
        if chance >= SURE:
            inquiry.state(fact, sentence, figure.value, None)
            latest = day - relativedelta(years=min(int(figure.value), day.year - 4))
            born = born or ((latest - _AGE_SLACK * 2, latest + _AGE_SLACK) if fact.unit == "years" else None)
        elif chance >= LIKELY and not is_known:
            inquiry.case.doubt(fact, sentence.quote, "it may be another age", figure.value, contests=True)
    return born


def _could_be_an_age(fact: Fact, sentence: Sentence, figure: Figure) -> bool:
    """The only number beside another fact's name is that fact's."""
    names_another = any(each.fact.kind == "number" and each.fact is not fact for each in sentence.mentions)
    is_free = float(figure.value).is_integer() and not (names_another and len(quantities(sentence.text)) == 1)
    return not figure.problem and (is_free or _looks_like_an_age(fact, sentence, figure))


def _looks_like_an_age(fact: Fact, sentence: Sentence, figure: Figure) -> bool:
    is_named = any(each.fact is fact and 0 <= figure.start - each.end < 4 for each in sentence.mentions)
    return is_named or bool(re.match(r"[ -]?(?:old|y/?o|y\.o|[MF])\b", sentence.text[figure.end :]))


def _first(inquiry: Inquiry, header: list[Sentence], could_be: re.Pattern[str], option: str) -> str:
    for sentence, found in [(each, found) for each in header for found in could_be.finditer(each.text)][:_MOST_TRIED]:
        taken: list[Mention | Period] = [*sentence.mentions, *inquiry.calendar.periods(sentence.text)]
        is_free = not any(each.start < found.end(1) and found.start(1) < each.end for each in taken)
        if is_free and inquiry.ask("header", mark(sentence.text, *found.span(1)))[option] >= SURE:
            return found[1]
    return ""


def _read_sex(inquiry: Inquiry, sentences: list[Sentence]) -> str | None:
    note, today = " ".join(each.text for each in sentences), inquiry.case.as_of
    for sentence, found in [(each, found) for each in sentences for found in _SEX.finditer(each.text)][:3]:
        if inquiry.ask("presence", sentence.marked(*found.span()))["has"] < SURE:
            continue
        sex = "female" if found["female"] or found["f"] else "male"
        onwards = note[note.find(sentence.text) :]
        pronouns = {sex: len(re.findall(pattern, onwards)) for sex, pattern in _PRONOUNS.items()}
        is_sure = pronouns[sex] == max(pronouns.values()) and not _NOT_BY_BIRTH.search(note)
        for fact in (fact for fact in inquiry.policy.facts.values() if fact.is_sex or fact.options.false_for == sex):
            value = fact.is_sex and fact.term_for_sex(sex)
            if is_sure:
                inquiry.state(fact, sentence, value, (today, today))
            else:
                inquiry.case.doubt(fact, sentence.quote, "the reading is not sure", value)
        return sex if is_sure else None
    return None
