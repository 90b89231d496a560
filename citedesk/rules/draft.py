"""The plain draft: a line for the decision, for each criterion and for whatever lies outside the policy."""

import textwrap
from collections.abc import Iterable

from citedesk.rules.case import Reading, Statement
from citedesk.rules.policy import Fact, Policy, Scalar, comparable
from citedesk.rules.walk import Finding, Walk

MISSING = "MISSING"
MAX_QUOTED_CHARS = 700  # more than a sentence can have, since a cut could lose its "no"
MAX_QUOTES = 5

_DECISIONS = {"met": "the criteria are met", "not_met": "the criteria are not met", "incomplete": "incomplete"}
_STATUSES = {"met": "Met", "not_met": "Not met", "missing": "Missing", "conflict": "Conflict"}


def write_draft(policy: Policy, result: Walk, outside: list[str], patient: str) -> str:
    gaps = set(result.decisive) if result.decision == "incomplete" else set()
    notice = f" ({policy.notice.rstrip('.')})" if policy.notice else ""
    whose = f", for {_one_line(patient)}" if patient else ""
    heading = f"Draft for a person to sign. {policy.title}{notice}{whose}: {_DECISIONS[result.decision]}"
    lines = [f"{heading} - {MISSING if gaps else ', '.join(result.decisive)}"]
    lines += [_line(policy.facts[each.criterion.fact], each, each.criterion.id in gaps) for each in result.findings]
    if outside:
        lines.append(outside_line(outside))
    return "\n".join(lines)


def outside_line(outside: list[str]) -> str:
    return f"Outside the policy, so given no weight: {_listed(_quoted(each) for each in outside)} - {MISSING}"


def shown(value: Scalar) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def reading_in_words(fact: Fact, reading: Reading) -> str:
    values = " or ".join(_with_unit(fact, value) for value in reading.values)
    return f"{fact.label}: {'' if reading.holds else 'no '}{values}"


def evidence_in_words(fact: Fact, finding: Finding) -> str:
    parts = [_stated(fact, statement) for statement in finding.evidence]
    if finding.status == "conflict":
        parts += [f"{_quoted(each.words)} is in doubt: {each.reason}" for each in finding.unused if each.contests]
    if finding.status == "missing":
        parts += [f"{_quoted(each.words)} not used: {each.reason}" for each in finding.unused]
        if finding.evidence:
            covered = {comparable(statement.value) for statement in finding.evidence}
            left = [shown(term) for term in finding.criterion.expected if comparable(term) not in covered]
            parts.append(f"nothing on {', '.join(left)}")
    return _listed(parts) or f"{fact.label} not given"


def _line(fact: Fact, finding: Finding, is_gap: bool) -> str:
    criterion, status = finding.criterion, _STATUSES[finding.status]
    status += " if the value is current" * finding.is_undated
    if finding.status in ("missing", "conflict") or finding.is_undated:
        status += "" if is_gap else ", but cannot change the result"
    elif criterion.negated:
        status += ", which counts against the case" if finding.status == "met" else ", as required"
    ending = f"{criterion.id} {MISSING}" if is_gap else criterion.id
    return f"{status}: {criterion.text} ({evidence_in_words(fact, finding)}) - {ending}"


def _stated(fact: Fact, statement: Statement) -> str:
    undated = ", undated" * (fact.needs_a_date and not statement.dated and statement.origin != "confirmed")
    if statement.origin == "note":
        return _quoted(statement.words) + _if_converted(fact, statement) + undated
    if statement.origin == "chat" and statement.holds:
        return f"{fact.label}: {_with_unit(fact, statement.value)}{undated and ', given as current'}"
    if statement.origin == "chat":
        return f"no {shown(statement.value)}" if fact.kind == "set" else _quoted(statement.words)
    return _one_line(statement.words) + _if_converted(fact, statement) + undated


def _if_converted(fact: Fact, statement: Statement) -> str:
    if fact.kind != "number" or any(
        each in statement.words
        for each in (shown(statement.value), f"{statement.value:.6g}", f"= {statement.value:.4g}")
    ):
        return ""
    return f" = {_with_unit(fact, statement.value)}"


def _with_unit(fact: Fact, value: Scalar) -> str:
    # Rounded for reading, unless that would put it on the limit itself.
    if isinstance(value, float) and round(value, 2) not in fact.terms:
        value = round(value, 2)
    return f"{shown(value)} {fact.unit or ''}".strip().replace(" %", "%")


def _listed(parts: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(parts))
    more = [f"and {len(distinct) - MAX_QUOTES} more"] if len(distinct) > MAX_QUOTES else []
    return "; ".join(distinct[:MAX_QUOTES] + more)


def _quoted(words: str) -> str:
    return '"{}"'.format(_one_line(words).replace('"', "'"))


def _one_line(words: str) -> str:
    """A case's own text must not start a line of the draft, nor move a terminal's cursor."""
    printable = "".join(character if character.isprintable() else " " for character in words[: 2 * MAX_QUOTED_CHARS])
    return textwrap.shorten(printable, MAX_QUOTED_CHARS, placeholder="...")
