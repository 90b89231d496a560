"""Entries of a bundle that no listed code or name matches. One that may bear on a fact is never passed over."""

from collections.abc import Iterator
from datetime import date, timedelta

from citedesk.rules.bundles import Chart, Json, concept, moments, place_of
from citedesk.rules.case import Case
from citedesk.rules.concepts import Concept, is_fact, is_of_its_family, is_term
from citedesk.rules.fhir_lists import entry_state, family_items
from citedesk.rules.kin import FAMILY
from citedesk.rules.mentions import lexicon
from citedesk.rules.policy import Fact, Policy, Scalar

_WHAT_IT_IS = ("code", "type", "medicationCodeableConcept", "valueCodeableConcept", "reasonCode")
_WHEN = ("effectiveDateTime", "performedDateTime", "authoredOn", "issued")
_LONG_AGO = timedelta(days=365)
_MAYBE = 0.08
_MOST_ASKED = 30  # of a list; further entries are left in doubt

Entry = tuple[Json, Concept]


def doubt_what_may_bear(chart: Chart, policy: Policy, case: Case) -> None:
    """By its words, or by its code's family. `case` has what the bundle plainly shows."""
    for fact, term in _sought(policy):
        if any((each.fact, each.value, each.holds) == (fact.name, term, True) for each in case.statements):
            continue
        for resource, named in _entries(chart, fact, case.as_of):
            mentions = (each for name in named.names for each in lexicon(policy).mentions(name))
            has_its_words = any(each.fact is fact and each.term == term for each in mentions)
            if has_its_words or is_term(named, fact, term) or is_of_its_family(named, fact, term):
                _doubt(case, fact, term, resource, named)


def doubt_denials(policy: Policy, case: Case) -> None:
    """A form or a note may deny what a bundle holds under a name that the policy lacks, or under a bare code."""
    for fact, term in _sought(policy):
        denials = {(term, False), *[(False, True)] * (term is True)}
        if not any(
            each.fact == fact.name and (each.value, each.holds) in denials and each.origin != "bundle"
            for each in case.statements
        ):
            continue
        listed = [
            (resource, named)
            for chart in case.charts
            for resource, named in _entries(chart, fact, case.as_of)
            if resource["resourceType"] == (fact.resource or "Condition") and not _is_known_to(policy, named)
        ]
        for place, (resource, named) in enumerate(listed):
            if not named.names or place >= _MOST_ASKED or _may_mean(named, fact, term):
                _doubt(case, fact, term, resource, named)


def _sought(policy: Policy) -> Iterator[tuple[Fact, Scalar]]:
    for fact in policy.facts.values():
        terms = [True] if fact.kind == "boolean" else fact.terms if fact.kind == "set" and fact.resource else []
        yield from ((fact, term) for term in terms)


def _entries(chart: Chart, fact: Fact, today: date) -> Iterator[Entry]:
    """Those that are not known to be somebody else's, a mistake, or over."""
    for resource in (*chart.resources, *chart.untied):
        state, kind = entry_state(resource, fact, today), resource["resourceType"]
        if state is None or (not fact.counts_the_past and (state == "over" or _is_old(resource, today))):
            continue
        if kind == "FamilyMemberHistory":
            yield from ((resource, item.concept) for item in family_items(resource) if fact.of_family)
        elif not (kind == "Observation" and resource in chart.resources and _has_been_read(resource, fact)):
            found = _concepts(resource)
            yield from ((resource, each) for each in found if not fact.of_family or FAMILY.search(each.label))


def _concepts(resource: Json) -> list[Concept]:
    given = [resource.get(key) for key in _WHAT_IT_IS] + [part.get("code") for part in resource.get("component", [])]
    raw = [each for one in given for each in (one if isinstance(one, list) else [one]) if isinstance(each, dict)]
    texts = [
        resource.get("valueString"),
        resource.get("conclusion"),
        *(note.get("text") for note in resource.get("note", [])),
    ]
    return [concept(each) for each in (*raw, *({"text": text} for text in texts if text))]


def _has_been_read(observation: Json, fact: Fact) -> bool:
    return (
        fact.kind == "boolean"
        and is_fact(concept(observation.get("code")), fact)
        and any(key.startswith("value") for key in observation)
    )


def _is_old(resource: Json, today: date) -> bool:
    written = next(filter(None, (*map(resource.get, _WHEN), resource.get("period", {}).get("end"))), None)
    return bool(written) and moments(str(written))[1].date() < today - _LONG_AGO


def _is_known_to(policy: Policy, named: Concept) -> bool:
    return any(
        is_term(named, fact, term) for fact in policy.facts.values() if fact.kind != "number" for term in fact.terms
    )


def _may_mean(named: Concept, fact: Fact, term: Scalar) -> bool:
    # Most cases of facts and bundles do without the models' libraries.
    from citedesk.models.language import load_prompt
    from citedesk.models.serving import language_model

    names = [fact.names[0] if term is True else str(term), *fact.vocabulary(term).synonyms]
    in_full = next((name for name in names if name.split()[0].islower()), names[0])  # initials mean little to a model
    question = f'Does "{" ".join(named.label.split())[:200]}" mean {in_full}?'
    return language_model(personal=True).choose(load_prompt(__package__, "entry"), question, ("yes", "no"))[0] >= _MAYBE


def _doubt(case: Case, fact: Fact, term: Scalar, resource: Json, named: Concept) -> None:
    words, meaning = f"{named.label}, {place_of(resource)}", fact.label if term is True else term
    if not any(
        (each.fact, each.words) == (fact.name, words) and each.reading and term in each.reading.values
        for each in case.unused
    ):
        case.doubt(fact, words, f"it may or may not mean {meaning}", term, contests=True)
