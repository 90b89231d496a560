"""A case reviewed against a policy: what the command, the route and the chat all return."""

from pydantic import Field

from citedesk.rules.case import Case, Reading, Statement, Unused
from citedesk.rules.draft import evidence_in_words, reading_in_words, write_draft
from citedesk.rules.identity import described
from citedesk.rules.policy import Fact, Policy, Scalar
from citedesk.rules.rulings import Ruling
from citedesk.rules.walk import Status, no_date, walk
from citedesk.schemas import Decision, Strict


class CriterionResult(Strict):
    id: str
    text: str
    fact: str
    status: Status = Field(description="The criterion's own status, before any `not`.")
    negated: bool = Field(description="It stands under a `not`, so meeting it counts against the case.")
    decisive: bool = Field(description="It settles the decision or, while that is incomplete, could change it.")
    undated: bool = Field(default=False, description="It holds only if an undated value is current, so it is open.")
    summary: str = Field(description="The evidence, in words.")
    evidence: list[Statement]
    unused: list[Unused]
    source: str | None


class Gap(Strict):
    fact: str
    criteria: list[str]
    question: str


class Suggestion(Strict):
    """A reading that is not sure enough to count. Send `reading` back under the case's `confirmed` to make it count."""

    reading: Ruling
    text: str
    quote: str
    reason: str


class Review(Strict):
    policy: str
    title: str
    patient: str = Field(default="", description="Whom the case names.")
    decision: Decision
    criteria: list[CriterionResult]
    gaps: list[Gap] = Field(description="The facts that could change the decision.")
    suggestions: list[Suggestion] = []
    lapsed: list[int] = Field(default=[], description="Places in `confirmed` whose words have left the case.")
    outside: list[str] = Field(description="Requests and facts in the case that no rule covers.")
    draft: str


def review_case(policy: Policy, case: Case) -> Review:
    result = walk(policy, case)
    decisive = set(result.decisive)
    criteria = [
        CriterionResult(
            id=finding.criterion.id,
            text=finding.criterion.text,
            fact=finding.criterion.fact,
            status=finding.status,
            negated=finding.criterion.negated,
            decisive=finding.criterion.id in decisive,
            undated=finding.is_undated,
            summary=evidence_in_words(policy.facts[finding.criterion.fact], finding),
            evidence=finding.evidence,
            unused=finding.unused,
            source=finding.criterion.source,
        )
        for finding in result.findings
    ]
    open_by_fact: dict[str, list[str]] = {}
    for criterion in criteria:
        if criterion.decisive and result.decision == "incomplete":
            open_by_fact.setdefault(criterion.fact, []).append(criterion.id)
    return Review(
        policy=policy.id,
        title=policy.title,
        patient=described(case.identities),
        decision=result.decision,
        criteria=criteria,
        gaps=[
            Gap(fact=name, criteria=ids, question=policy.facts[name].question()) for name, ids in open_by_fact.items()
        ],
        suggestions=_suggestions(policy, criteria),
        lapsed=case.lapsed,
        outside=case.outside,
        draft=write_draft(policy, result, case.outside, described(case.identities)),
    )


def _suggestions(policy: Policy, criteria: list[CriterionResult]) -> list[Suggestion]:
    found: dict[str, Suggestion] = {}
    for each in (each for each in criteria if each.status in ("missing", "conflict") or each.undated):
        fact = policy.facts[each.fact]
        settles = [said.words for said in each.evidence] + [doubt.words for doubt in each.unused]
        for doubt in (*_stated_readings(fact, each), *each.unused):
            if doubt.reading:
                text = reading_in_words(fact, doubt.reading)
                ruling = Ruling(**doubt.reading.model_dump(), settles=list(dict.fromkeys(settles)))
                found.setdefault(text, Suggestion(reading=ruling, text=text, quote=doubt.words, reason=doubt.reason))
    return list(found.values())


def _stated_readings(fact: Fact, criterion: CriterionResult) -> list[Unused]:
    """Each side of a conflict can be picked, and an undated value vouched for."""
    sides: dict[tuple[str, bool, Scalar], list[Scalar]] = {}
    for each in criterion.evidence if criterion.status != "missing" else []:
        # All that one sentence rules out is one side.
        sides.setdefault((each.words, each.holds, each.holds and each.value), []).extend(each.one_of or [each.value])
    reason = no_date(fact) if criterion.undated else "other parts of the case disagree"
    return [
        Unused(fact=fact.name, words=words, reason=reason, reading=Reading(fact=fact.name, values=values, holds=holds))
        for (words, holds, _), values in sides.items()
        if not (holds and len(values) > 1)
    ]
