"""A case in chat: what a message does to it, and the facts that the message holds."""

import re
from dataclasses import dataclass
from typing import Literal, cast, get_args

from pydantic import BaseModel

from citedesk import clock
from citedesk.models.language import likeliest, load_prompt
from citedesk.models.serving import language_model
from citedesk.rules.case import Case, Reading, Statement, Unused
from citedesk.rules.draft import reading_in_words
from citedesk.rules.mentions import lexicon
from citedesk.rules.notes.reading import REQUEST, read_note
from citedesk.rules.notes.replies import exact_reply
from citedesk.rules.policy import Policy
from citedesk.text.quantities import quantities
from citedesk.text.words import terms, topics, words

MAX_REMEMBERED = 200
_MOST_CHARS = 400  # of a message, which are enough to tell what it does

Act = Literal[
    "facts", "correction", "another", "skip", "confirm", "finish", "continue", "cancel", "approve", "unrelated"
]
_ANOTHER_THING = 0.85
_CLEARLY = 0.6  # what replaces or drops facts needs this chance


class OpenCase(BaseModel):
    """What the session remembers."""

    policy: str
    about_self: bool = False
    statements: list[Statement] = []
    unused: list[Unused] = []
    outside: list[str] = []
    skipped: list[str] = []
    asking: str | None = None
    answered: str | None = None  # the fact that the last message gave, which "sorry, 45" corrects
    offered: Reading | None = None


@dataclass(frozen=True)
class Turn:
    """One message to a case. `case` is new where the message begins one."""

    case: OpenCase
    act: Act
    heard: Case


def opening_turn(text: str, policies: dict[str, Policy], is_wanted: bool = False) -> Turn | None:
    """Unless a case `is_wanted`, None where the message neither gives a policy's facts nor asks about that policy."""
    meant = [policy for policy in policies.values() if is_wanted or _may_be_about(policy, text)]
    if not meant:
        return None
    titles = [policy.title for policy in meant]
    policy = meant[titles.index(_choose("policy", text, titles, f"Policies: {'; '.join(titles)}"))]
    reads_records = any(fact.options.record_field for fact in policy.facts.values())
    is_own = reads_records and _choose("asker", text, ["the writer", "somebody else"]) == "the writer"
    case = OpenCase(policy=policy.id, about_self=is_own)
    heard = _heard(text, case, policy, "another")
    is_meant = is_wanted or heard.statements or heard.unused or _asks_about(policy, text)
    return Turn(case, "another", heard) if is_meant else None


def next_turn(text: str, case: OpenCase, policies: dict[str, Policy], is_awaited: bool) -> Turn | None:
    """None where the message is about something else. `is_awaited`: the desk's last reply was about this case."""
    policy, today = policies[case.policy], clock.today()
    case = case if is_awaited else case.model_copy(update={"asking": None, "answered": None, "offered": None})
    if case.asking and (exact := exact_reply(text, policy.facts[case.asking], today)):
        return Turn(case, "facts", exact)
    act = _act(text, case, policy)
    if act == "unrelated":
        return None
    if act == "another":
        return opening_turn(text, policies, is_wanted=True)
    if act == "confirm" and case.offered:
        said = f"{reading_in_words(policy.facts[case.offered.fact], case.offered)}, confirmed"
        return Turn(case, act, Case(today, case.offered.statements(said, "confirmed")))
    heard = _heard(text, case, policy, act)
    if act != "correction" and _is_of_somebody_else(heard, case, policy):
        return opening_turn(text, policies, is_wanted=True)
    is_meant = is_awaited or heard.statements or heard.unused or act in ("continue", "finish", "correction")
    return Turn(case, act, heard) if is_meant else None


def after(turn: Turn, text: str, policy: Policy) -> OpenCase:
    """An answer or a correction takes the place of what was said before. Anything else stands beside it."""
    case, heard = turn.case, turn.heard
    given = {each.fact for each in heard.statements}
    replaced = given if turn.act in ("correction", "confirm") else given & {case.asking}
    if turn.act == "correction" and not given:  # the old value is wrong, though the new one could not be read
        replaced = _facts_named(text, policy) or {case.answered or ""}
    renewed = {(each.fact, each.value) for each in heard.statements}
    kept = [
        old
        for old in case.statements
        if old.fact not in replaced
        or (policy.facts[old.fact].kind == "set" and given and (old.fact, old.value) not in renewed)
    ]
    changes = {
        "statements": kept + [each for each in heard.statements if each not in kept],
        "unused": ([old for old in case.unused if old.fact not in replaced] + heard.unused)[-MAX_REMEMBERED:],
        "outside": (case.outside + heard.outside)[-MAX_REMEMBERED:],
        "skipped": [name for name in (*case.skipped, *skipped_by(turn, text, policy)) if name not in given],
        "answered": next(iter(given)) if len(given) == 1 else None,
    }
    return case.model_copy(update=changes)


def skipped_by(turn: Turn, text: str, policy: Policy) -> list[str]:
    if turn.act == "finish":
        return list(policy.facts)
    if turn.act != "skip":
        return []
    return sorted(_facts_named(text, policy)) or list(filter(None, [turn.case.asking]))


def _act(text: str, case: OpenCase, policy: Policy) -> Act:
    asked = policy.facts[case.asking].question() if case.asking else f"Anything else about this {policy.subject}?"
    prompt = load_prompt(__package__, "act").within(f"The desk asked: {asked}")
    acts = [act for act in get_args(Act) if act != "confirm" or case.offered]
    act, chance = likeliest(language_model(personal=True), prompt, " ".join(text.split())[:_MOST_CHARS], acts)
    return "facts" if act in ("correction", "cancel", "confirm") and chance < _CLEARLY else cast(Act, act)


def _choose(prompt: str, text: str, options: list[str], setting: str = "") -> str:
    asked, start = load_prompt(__package__, prompt).within(setting), " ".join(text.split())[:_MOST_CHARS]
    return likeliest(language_model(personal=True), asked, start, options)[0] if len(options) > 1 else options[0]


def _may_be_about(policy: Policy, text: str) -> bool:
    said = lexicon(policy).spelt_out(text)
    return bool(_namings(policy, text) or lexicon(policy).mentions(said) or quantities(said))


def _namings(policy: Policy, text: str) -> list[tuple[str, str]]:
    """Each time that the text names the policy or its subject, with the next word if that may be part of a name."""
    found = [(name, "") for name in (policy.subject, "case") if {*terms(name)} <= {*terms(text)}]
    for name in (policy.title, policy.id.replace("_", " "), *policy.synonyms):
        spelt = r"\W+".join(map(re.escape, words(name)))
        named = re.finditer(rf"(?i)\b({spelt})s?\b(?: (\w+))?", text)
        found += [(each[1], each[2] if topics(each[2] or "") else "") for each in named]
    return found


def _asks_about(policy: Policy, text: str) -> bool:
    """A "transfer allowance" is no transfer, though a "transfer request" is about one."""
    model, prompt = language_model(personal=True), load_prompt(__package__, "phrase")
    for name, following in _namings(policy, text):
        asked = f"Message: {' '.join(text.split())[:_MOST_CHARS]}\nPhrase: {name} {following}"
        if not following or model.choose(prompt, asked, ("money or thing", "same"))[0] < _ANOTHER_THING:
            return True
    return False


def _facts_named(text: str, policy: Policy) -> set[str]:
    known = lexicon(policy)
    return {each.fact.name for each in known.mentions(known.spelt_out(text)) if each.role in ("name", "value", "test")}


def _heard(text: str, case: OpenCase, policy: Policy, act: Act) -> Case:
    """What is said in a chat is said of today, so an undated value is given as current."""
    implied = {"facts": case.asking, "skip": case.asking, "correction": case.answered}.get(act)
    heard = read_note(text, policy, clock.today(), policy.facts[implied] if implied else None)
    heard.statements = [each.model_copy(update={"origin": "chat"}) for each in heard.statements]
    heard.outside = [each for each in heard.outside if act == "approve" or (act == "another" and REQUEST.search(each))]
    if act in ("facts", "skip"):
        _doubt_the_unread(heard, case, policy)
    if act == "facts" and case.asking and not (heard.statements or heard.unused):
        heard.doubt(policy.facts[case.asking], text, "it does not plainly answer the question")
    return heard


def _doubt_the_unread(heard: Case, case: OpenCase, policy: Policy) -> None:
    """Words about a settled number or state that could not be read may overturn it."""
    settled = {each.fact for each in case.statements if policy.facts[each.fact].kind != "set"}
    unread = settled - {each.fact for each in heard.statements}
    heard.unused = [each.model_copy(update={"contests": each.contests or each.fact in unread}) for each in heard.unused]


def _is_of_somebody_else(heard: Case, case: OpenCase, policy: Policy) -> bool:
    """One person's facts must never carry over to the next, whatever the model made of the message."""
    before = {each.fact: each.value for each in case.statements if policy.facts[each.fact].kind == "number"}
    differing = {each.fact for each in heard.statements if before.get(each.fact, each.value) != each.value}
    gives_more = len({each.fact for each in heard.statements}) > 1
    return not case.about_self and (
        len(differing) > 1 or (gives_more and any(policy.facts[n].is_age for n in differing))
    )
