"""Measurements and lengths of time. Code finds the numbers and dates, and the model says what each one is."""

import re
from contextlib import suppress
from dataclasses import replace

from citedesk.rules.conversions import UnitError, in_policy_unit
from citedesk.rules.mentions import lexicon
from citedesk.rules.notes.figures import ROUGH, Figure, figures, is_a_duration, is_a_length
from citedesk.rules.notes.inquiry import CONCEIVABLE, LIKELY, SURE, Inquiry
from citedesk.rules.notes.sentences import Sentence
from citedesk.rules.policy import Fact

_OTHER_LABEL = re.compile(r"[,;] [A-Z]\w*[ :=]+$")  # as in "BMI 31, HR 72"
_MAY_BE_A_DATE = re.compile(r"[^,;\d]*(?:\b(?:0?[1-9]|1[0-2])/\d\d?\b(?!/)|['’]\d\d\b)")


def read_measures(inquiry: Inquiry, sentence: Sentence) -> None:
    above = lexicon(inquiry.policy).mentions(f"{sentence.heading}: {sentence.previous}")
    for fact in (fact for fact in inquiry.policy.facts.values() if fact.kind == "number" and not fact.is_age):
        roles = {each.role for each in sentence.mentions if each.fact is fact}
        is_named_above = any(each.fact is fact and each.role == "name" for each in above)
        if is_a_duration(fact) and (roles or is_named_above):
            _read_lengths(inquiry, sentence, fact, "name" in roles or is_named_above)
        elif "name" in roles:
            for figure in figures(fact, sentence.text, sentence.mentions, inquiry.calendar):
                _read_measure(inquiry, sentence, fact, figure)


def _read_measure(inquiry: Inquiry, sentence: Sentence, fact: Fact, figure: Figure) -> None:
    name = next(each for each in sentence.mentions if each.fact is fact)
    label, case = sentence.text[name.start : name.end], inquiry.case
    is_bare = sentence.text[figure.end - 1].isdigit()
    if is_bare and (figure.start < name.start or _OTHER_LABEL.search(sentence.text[name.end : figure.start])):
        return
    chances = inquiry.ask("measure", sentence.marked(figure.start, figure.end), label)
    current = chances["current"]
    if current < CONCEIVABLE:
        is_earlier = chances["earlier"] >= LIKELY
        case.doubt(fact, sentence.quote, f"it {'is an earlier' if is_earlier else 'is not the current'} value")
        return
    when = inquiry.date_of(fact, sentence, f"{label} {sentence.text[figure.start : figure.end]}")
    is_sure = current >= SURE and not _MAY_BE_A_DATE.match(sentence.text, figure.end)
    if figure.problem:
        case.doubt(fact, sentence.quote, figure.problem, *[figure.value] * (figure.problem == ROUGH), contests=True)
    elif is_sure or (when and inquiry.why_stale(fact, when)):  # what is too old is set aside for that reason
        inquiry.state(fact, sentence, figure.value, when)
    else:
        case.doubt(fact, sentence.quote, "it may not be the current value", figure.value, contests=current >= LIKELY)


def _read_lengths(inquiry: Inquiry, sentence: Sentence, fact: Fact, is_named: bool) -> None:
    """How long it has gone on, as against how long it is meant to."""
    if not any(each.fact is fact for each in sentence.mentions):
        sentence = replace(sentence, lead=f"{sentence.heading}: {sentence.previous}".strip(": "))
    is_stated = False
    for figure in figures(fact, sentence.text, sentence.mentions, inquiry.calendar):
        spent = inquiry.ask("length", sentence.marked(figure.start, figure.end), fact.label)["spent"]
        if spent >= SURE and is_named and not figure.problem:
            inquiry.state(fact, sentence, figure.value, None)
            is_stated = True
        elif spent >= CONCEIVABLE:
            reason = figure.problem or "the reading is not sure"
            inquiry.case.doubt(fact, sentence.quote, reason, figure.value, contests=is_named and spent >= LIKELY)
    if is_named and not is_stated:
        _read_dates(inquiry, sentence, fact)


def _read_dates(inquiry: Inquiry, sentence: Sentence, fact: Fact) -> None:
    """ "Since March", or "from March to May". The least and the most are stated, so that a close call stays open."""
    periods = [each for each in inquiry.calendar.periods(sentence.text) if not is_a_length(each.written)]
    asked = [(each, inquiry.ask("length", sentence.marked(each.start, each.end), fact.label)) for each in periods]
    starts = [each for each, chances in asked if chances["since"] >= SURE]
    ends = [(each, chances["until"]) for each, chances in asked if chances["until"] >= CONCEIVABLE]
    if len(starts) != 1 or any(chance < SURE for _, chance in ends):
        return
    today = inquiry.calendar.today
    first, last = (ends[0][0].first, ends[0][0].last) if ends else (today, today)
    if starts[0].last <= last <= today:
        for days in dict.fromkeys((max((first - starts[0].last).days, 0), (last - starts[0].first).days)):
            with suppress(UnitError):
                inquiry.state(fact, sentence, round(in_policy_unit(fact, days, "day"), 2), (last, last))
