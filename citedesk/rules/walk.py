"""A case walked through a policy, in three-valued logic."""

import operator
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from citedesk.rules.case import Case, Reading, Statement, Unused, why_not_current
from citedesk.rules.policy import Criterion, Fact, Node, Policy, Scalar, comparable
from citedesk.schemas import Decision

Status = Literal["met", "not_met", "missing", "conflict"]

Truth = bool | None

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "at_least": operator.ge,
    "at_most": operator.le,
    "above": operator.gt,
    "below": operator.lt,
}
_TRUTHS: dict[Status, Truth] = {"met": True, "not_met": False, "missing": None, "conflict": None}
_DECISIONS: dict[Truth, Decision] = {True: "met", False: "not_met", None: "incomplete"}


@dataclass(frozen=True)
class Finding:
    criterion: Criterion
    status: Status
    evidence: list[Statement]
    unused: list[Unused]
    is_undated: bool  # it rests on a value of unknown age, so it settles nothing until the signer vouches for that


@dataclass(frozen=True)
class Walk:
    decision: Decision
    findings: list[Finding]
    decisive: list[str]  # the criteria that settle the decision or, while it is incomplete, could change it


def walk(policy: Policy, case: Case) -> Walk:
    stated: dict[str, list[Statement]] = defaultdict(list)
    unused: dict[str, list[Unused]] = defaultdict(list)
    for each in case.unused:
        unused[each.fact].append(each)
    for statement in case.statements:
        if doubt := _doubt_of_its_age(policy.facts[statement.fact], statement, case.as_of):
            unused[statement.fact].append(doubt)
        else:
            stated[statement.fact].append(statement)
    findings = {
        criterion.id: _finding(criterion, policy.facts[criterion.fact], stated[criterion.fact], unused[criterion.fact])
        for criterion in policy.criteria
    }
    truth, decisive = _evaluate(policy.rule, findings)
    return Walk(_DECISIONS[truth], list(findings.values()), decisive)


def _doubt_of_its_age(fact: Fact, said: Statement, today: date) -> Unused | None:
    if said.dated:
        reason = why_not_current(fact, said.dated, said.dated, today)
        return Unused(fact=fact.name, words=said.words, reason=reason) if reason else None
    if fact.needs_a_date and said.origin == "case":
        reading = Reading(fact=fact.name, values=[said.value])
        return Unused(fact=fact.name, words=said.words, reason=no_date(fact), reading=reading, contests=True)
    return None


def no_date(fact: Fact) -> str:
    return f"it has no date, and must be at most {fact.options.max_age_days} days old"


def _finding(criterion: Criterion, fact: Fact, statements: list[Statement], unused: list[Unused]) -> Finding:
    status, evidence = _judge(criterion, statements)
    if status in ("met", "not_met") and any(_could_turn(criterion, statements, each) for each in unused):
        status = "conflict"
    is_undated = fact.needs_a_date and all(each.origin == "note" and not each.dated for each in evidence)
    return Finding(criterion, status, evidence, unused, is_undated and status in ("met", "not_met"))


def _could_turn(criterion: Criterion, statements: list[Statement], unused: Unused) -> bool:
    if not unused.contests or unused.reading is None:
        return unused.contests
    return _judge(criterion, statements + unused.reading.statements(unused.words, ""))[0] == "conflict"


def _evaluate(node: Node, findings: dict[str, Finding]) -> tuple[Truth, list[str]]:
    if isinstance(node, Criterion):
        finding = findings[node.id]
        return None if finding.is_undated else _TRUTHS[finding.status], [node.id]
    results = [_evaluate(child, findings) for child in node.children]
    if node.operator == "not":
        truth, decisive = results[0]
        return (None if truth is None else not truth), decisive
    settling = node.operator == "any"  # one True settles `any`, and one False settles `all`
    truths = {truth for truth, _ in results}
    truth = settling if settling in truths else None if None in truths else not settling
    return truth, [rule_id for child, decisive in results if child is truth for rule_id in decisive]


def _judge(criterion: Criterion, statements: list[Statement]) -> tuple[Status, list[Statement]]:
    if compare := _COMPARISONS.get(criterion.test):
        return _status({compare(each.value, criterion.expected[0]) for each in statements if each.holds}), statements
    wanted = {comparable(value) for value in criterion.expected}
    present = {comparable(each.value) for each in statements if each.holds}
    absent = {comparable(each.value) for each in statements if not each.holds}
    if criterion.test == "has_any":
        return _judge_a_set(statements, wanted, present, absent)
    outcomes = {value in wanted for value in present}
    if wanted <= absent or present & absent & wanted:
        return _status(outcomes | {False}), statements
    return _status(outcomes), [each for each in statements if each.holds] or _about(statements, wanted)


def _judge_a_set(
    statements: list[Statement], wanted: set[Scalar], present: set[Scalar], absent: set[Scalar]
) -> tuple[Status, list[Statement]]:
    if undisputed := (present - absent) & wanted:
        return "met", _about(statements, undisputed)
    relevant = _about(statements, wanted)
    if vague := [each for each in statements if each.one_of and set(map(comparable, each.one_of)) <= wanted]:
        is_disputed = all(set(map(comparable, each.one_of)) <= absent for each in vague)
        return ("conflict", vague + relevant) if is_disputed else ("met", vague)
    return "conflict" if present & wanted else "not_met" if wanted <= absent else "missing", relevant


def _about(statements: list[Statement], values: set[Scalar]) -> list[Statement]:
    return [each for each in statements if comparable(each.value) in values]


def _status(outcomes: set[bool]) -> Status:
    if len(outcomes) == 1:
        return "met" if True in outcomes else "not_met"
    return "conflict" if outcomes else "missing"
