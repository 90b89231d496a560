"""walk_policy: "does this case meet the policy?" in chat, asking for the missing facts one at a time."""

from contextlib import suppress

from pydantic import ValidationError

from citedesk import clock
from citedesk.errors import InputError
from citedesk.lookups import Kind, Question
from citedesk.records.own import own_rows
from citedesk.rules.case import Case, Reading, Statement
from citedesk.rules.case_files import read_fact
from citedesk.rules.catalogue import pack_policies, policies_for
from citedesk.rules.chat import OpenCase, Turn, after, next_turn, opening_turn, skipped_by
from citedesk.rules.draft import MISSING, outside_line, reading_in_words
from citedesk.rules.notes.reading import MAX_NOTE_CHARS
from citedesk.rules.policy import Policy, plain
from citedesk.rules.products import worked_out
from citedesk.rules.review import Gap, Review, Suggestion, review_case
from citedesk.schemas import Caller, Citation, Decision, Evidence
from citedesk.storage.workspace import Workspace


class PolicyEvidence(Evidence):
    kind: str = "policy"
    review: Review | None = None  # the checklist so far
    decision: Decision | None = None
    asking: str | None = None  # the fact that the reply asks for
    offered: Suggestion | None = None  # what "confirm" would confirm


class PolicyLookup:
    name = "walk_policy"
    description = "Checks a case against a policy's criteria, and names the facts that are missing."
    kind: Kind = "case"

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def at_once(self, question: Question) -> Turn | None:
        """While a case is open, it hears each message first."""
        policies = policies_for(self._workspace, question.caller) if question.notes.get("policy") else {}
        if len(question.text) > MAX_NOTE_CHARS or not (case := _remembered(question, policies)):
            return None
        return next_turn(question.text, case, policies, question.continues)

    def offers(self, caller: Caller) -> dict[Kind, str]:
        policies = policies_for(self._workspace, caller).values()
        held = [", ".join([one.title, *one.synonyms[:8]]) for one in policies]
        return {"case": "; ".join(held)} if held else {}

    def read(self, kind: Kind, question: Question) -> Turn | None:
        policies = policies_for(self._workspace, question.caller) if len(question.text) <= MAX_NOTE_CHARS else {}
        return opening_turn(question.text, policies)

    def answer(self, request: Turn, question: Question) -> Evidence:
        policy = policies_for(self._workspace, question.caller).get(request.case.policy)
        if request.act == "cancel" or not policy:
            dropped = "I have dropped that case. What else can I help with?"
            return PolicyEvidence(outcome="needs_input", text=dropped, notes={"policy": None})
        case = after(request, question.text, policy)
        # The record is read afresh on each turn, and what it says is not open to correction in chat.
        recorded = self._from_record(policy, question.caller) if case.about_self else []
        settled = {statement.fact for statement in recorded}
        statements = recorded + [each for each in case.statements if each.fact not in settled]
        whole = Case(clock.today(), statements, list(case.unused), list(case.outside))
        whole.add(worked_out(policy, whole))
        review = review_case(policy, whole)
        gap = next((gap for gap in review.gaps if gap.fact not in {*case.skipped, *settled}), None)
        if request.heard.outside and not statements:
            refusal = f"The desk approves nothing, and no fact of the case is given - {MISSING}"
            evidence = PolicyEvidence(outcome="unknown", text=f"{outside_line(request.heard.outside)}\n{refusal}")
        else:
            evidence = _reply(policy, review, gap, _what_was_heard(request, question.text, policy))
        case.asking, case.offered = evidence.asking, evidence.offered.reading if evidence.offered else None
        return evidence.model_copy(
            update={"review": review, "decision": review.decision, "notes": case.model_dump(mode="json")}
        )

    def _from_record(self, policy: Policy, caller: Caller) -> list[Statement]:
        facts = {plain(fact.options.record_field): fact for fact in policy.facts.values() if fact.options.record_field}
        case = Case(clock.today())
        for row in own_rows(self._workspace, caller) if facts else []:
            for column, value in row.items():
                with suppress(InputError):  # a cell that does not fit the fact is asked for instead
                    if fact := facts.get(plain(column)):
                        read_fact(fact, value, case, origin="record")
        return [each.model_copy(update={"words": f"your record, {each.words}"}) for each in case.statements]


def policy_lookup(workspace: Workspace) -> PolicyLookup | None:
    return PolicyLookup(workspace) if pack_policies(workspace.pack) else None


def _remembered(question: Question, policies: dict[str, Policy]) -> OpenCase | None:
    try:
        case = OpenCase.model_validate(question.notes)
    except ValidationError:
        return None
    facts = {case.asking, *(each.fact for each in case.statements)} - {None}
    return case if case.policy in policies and facts <= policies[case.policy].facts.keys() else None


def _what_was_heard(turn: Turn, text: str, policy: Policy) -> list[str]:
    """Each message is either used, and the reply says how, or said to be unused."""
    heard, said = turn.heard, list[str]()
    if turn.act == "another":
        said.append(f'New case: {policy.title}. Say "skip" for anything that you do not know.')
    readings = [Reading(fact=each.fact, values=[each.value], holds=each.holds) for each in heard.statements]
    if noted := dict.fromkeys(reading_in_words(policy.facts[each.fact], each) for each in readings):
        said.append(f"{'Corrected' if turn.act == 'correction' else 'Noted'}, {'; '.join(noted)}.")
    given = {each.fact for each in heard.statements}
    said += _what_was_not_used(heard, policy)
    if turn.act == "skip" and (left := [name for name in skipped_by(turn, text, policy) if name not in given]):
        said.append(f"Left open: {', '.join(policy.facts[name].label for name in left)}.")
    if heard.outside:
        said.append(outside_line(heard.outside))
    return said or ([] if turn.act in ("finish", "continue") else ["I took no fact from that."])


def _what_was_not_used(heard: Case, policy: Policy) -> list[str]:
    """Of a sentence that gave some fact, only what else it may mean is worth a word."""
    given, used = {each.fact for each in heard.statements}, {each.words for each in heard.statements}
    left = [each for each in heard.unused if each.fact not in given and (each.reading or each.words not in used)]
    reasons = {policy.facts[each.fact].label: each.reason for each in left}
    return [f"I could not use that for {label}: {reason}." for label, reason in reasons.items()]


def _reply(policy: Policy, review: Review, gap: Gap | None, heard: list[str]) -> PolicyEvidence:
    if gap is None:
        citations = [Citation(source=policy.file, locator=each.id, quote=each.text) for each in policy.criteria]
        return PolicyEvidence(
            outcome="answered", text=f"{' '.join(heard)}\n{review.draft}".lstrip(), citations=citations
        )
    criterion = next(each for each in review.criteria if each.id in gap.criteria)
    conflict = [f"These disagree: {criterion.summary}."] * (criterion.status == "conflict")
    text = " ".join([*heard, *conflict, f"{gap.question} ({', '.join(gap.criteria)})"])
    offers = [each for each in review.suggestions if each.reading.fact == gap.fact and not conflict]
    if offered := next(reversed(offers), None):
        text += f'\nSay "confirm" if "{offered.quote}" means: {offered.text}.'
    return PolicyEvidence(outcome="needs_input", text=text, asking=gap.fact, offered=offered)
