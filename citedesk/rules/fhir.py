"""Facts read from a FHIR R4 bundle about one patient."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from dateutil.relativedelta import relativedelta

from citedesk.errors import InputError
from citedesk.rules.bundles import Chart, Json, concept, moments, open_chart, place_of
from citedesk.rules.case import Case, Statement, why_not_current
from citedesk.rules.concepts import is_fact, is_term
from citedesk.rules.conversions import UnitError, age_on, in_policy_unit
from citedesk.rules.draft import shown
from citedesk.rules.fhir_lists import NEVER_SO, list_items, read_list
from citedesk.rules.mentions import lexicon
from citedesk.rules.policy import Fact, Policy, Scalar, plain
from citedesk.rules.unlisted import doubt_what_may_bear

_USABLE_RESULTS = ("final", "amended", "corrected")

# SNOMED CT's, LOINC's and HL7's codes for a test's result, and the words for them.
_TEST_RESULTS = {
    True: {"10828004", "260373001", "LA6576-8", "POS", "DET", "positive", "detected"},
    False: {"260385009", "260415000", "LA6577-6", "NEG", "ND", "negative", "not detected"},
}

When = tuple[datetime, datetime] | None


@dataclass(frozen=True)
class _Result:
    when: When
    part: Json  # the observation, or one of its components
    place: str
    why_unusable: str | None


def read_bundle(bundle: Json, policy: Policy, as_of: date) -> Case:
    if bundle.get("resourceType") != "Bundle":
        raise InputError(f"this is a FHIR {str(bundle.get('resourceType'))[:40]}, not a Bundle. Put it in a Bundle.")
    try:
        chart = open_chart(bundle)
        case = Case(as_of, identities=[chart.identity], charts=[chart])
        for fact in policy.facts.values():
            if fact.is_age:
                _read_age(chart.patient, fact, case)
            elif fact.is_sex:
                _read_sex(chart, fact, case)
            elif fact.kind == "set" and fact.resource not in (None, "Observation"):
                read_list(chart, fact, case)
            else:
                _read_observations(chart, fact, policy, case)
            if fact.kind == "boolean":
                _read_flag(chart, fact, case)
        doubt_what_may_bear(chart, policy, case)
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
        raise InputError(
            f"the bundle is not valid FHIR R4 ({error!r:.150}). Check it with a FHIR validator."
        ) from error
    return case


def _read_sex(chart: Chart, fact: Fact, case: Case) -> None:
    if sex := chart.identity.sex:
        _state(case, fact, fact.term_for_sex(sex), f"Patient.gender: {sex}")


def _read_age(patient: Json, fact: Fact, case: Case) -> None:
    if not patient.get("birthDate"):
        return
    if patient.get("deceasedBoolean") or patient.get("deceasedDateTime"):
        case.doubt(fact, "Patient.birthDate", "the patient has died")
        return
    # Both ends of a year or a month are stated, so that a close call stays open.
    first, last = (moment.date() for moment in moments(patient["birthDate"]))
    for birthday in dict.fromkeys((first, last)) if first <= case.as_of else ():
        age = age_on(fact, relativedelta(case.as_of, birthday))
        _state(case, fact, age, f"age {shown(age)} on {case.as_of}, from Patient.birthDate")


def _read_flag(chart: Chart, fact: Fact, case: Case) -> None:
    """A yes-or-no fact may also stand in a list, where only its presence says anything."""
    kind = fact.resource if fact.resource not in (None, "Observation") else "Condition"
    for item in list_items(chart, fact, str(kind), case.as_of):
        for value in (value for value in (True, False) if is_term(item.concept, fact, value)):
            if item.counts(fact):
                case.statements.append(item.stating(fact, value))
            elif item.state == "uncertain":
                case.doubt(fact, item.words, "it is not confirmed", value, contests=True)
    gender = chart.patient.get("gender")
    if gender and gender == fact.options.false_for and not case.mentions(fact.name):
        case.doubt(fact, f"Patient.gender: {gender}", "that is the gender kept for administration", False)


def _read_observations(chart: Chart, fact: Fact, policy: Policy, case: Case) -> None:
    results = [each for each in _results(chart, fact, policy) if not each.when or each.when[0].date() <= case.as_of]
    # A later result that cannot be used leaves the one before it standing, and in doubt.
    latest = max((each.when[0] for each in results if each.when and _is_usable(each, fact)), default=None)
    for result in results:
        if not (result.when and latest and result.when[1] < latest):  # one with a vague date may be the latest too
            _read_result(result, fact, case)


def _results(chart: Chart, fact: Fact, policy: Policy) -> Iterator[_Result]:
    for observation in (each for each in chart.resources if each["resourceType"] == "Observation"):
        parts = (observation, *observation.get("component", []))
        for part in parts if observation.get("status", "final") not in NEVER_SO else ():
            named, when = concept(part.get("code")), _when(observation)
            mentions = (each for name in named.names for each in lexicon(policy).mentions(name))
            if not any(key.startswith("value") for key in part):
                continue
            if is_fact(named, fact):
                yield _Result(when, part, place_of(observation), _why_unusable(observation, when, fact))
            elif fact.kind == "number" and any((each.fact, each.role) == (fact, "name") for each in mentions):
                yield _Result(when, part, place_of(observation), f"it may or may not be the {fact.label}")


def _read_result(result: _Result, fact: Fact, case: Case) -> None:
    when, label = result.when, concept(result.part["code"]).label
    dated = when[0].date() if when else None
    where = f"{f' on {dated}' if dated else ''}, {result.place}"
    try:
        value, written = _observed(result.part, fact)
    except UnitError as error:
        case.doubt(fact, label + where, str(error), contests=True)
        return
    words = f"{label}: {written}{where}"
    if when and (reason := why_not_current(fact, when[0].date(), when[1].date(), case.as_of)):
        may_hold = "may be" in reason or value is True  # a yes may outlast the test that showed it
        case.doubt(fact, words, reason, *([value] * may_hold), contests=may_hold)
    elif result.why_unusable:
        case.doubt(fact, words, result.why_unusable, value, contests=True)
    else:
        _state(case, fact, value, words, dated)


def _is_usable(result: _Result, fact: Fact) -> bool:
    with suppress(UnitError):
        _observed(result.part, fact)
        return result.why_unusable is None
    return False


def _why_unusable(observation: Json, when: When, fact: Fact) -> str | None:
    if observation.get("status", "final") not in _USABLE_RESULTS:
        return f"the latest result is {observation['status']}"
    if observation.get("focus") or observation.get("modifierExtension"):
        return "it may be about someone or something else"
    return "it has no date" if when is None and fact.options.max_age_days is not None else None


def _observed(part: Json, fact: Fact) -> tuple[Scalar, str]:
    if fact.kind == "number":
        return _measured(part.get("valueQuantity") or {"value": part.get("valueInteger")}, fact)
    if fact.kind == "boolean" and isinstance(part.get("valueBoolean"), bool):
        return part["valueBoolean"], shown(part["valueBoolean"])
    named = concept(part.get("valueCodeableConcept") or {"text": part.get("valueString")})
    said = {*(code for _, code in named.codes), *map(plain, named.names)}
    for term in fact.terms:
        if is_term(named, fact, term) or (fact.kind == "boolean" and said & _TEST_RESULTS[bool(term)]):
            return term, named.label
    raise UnitError("its value is not one that the policy knows")


def _measured(quantity: Json, fact: Fact) -> tuple[float, str]:
    number: Any = quantity.get("value")
    if isinstance(number, str):
        raise ValueError(f"the {fact.label} observation has {number!r} where a number belongs")
    if type(number) not in (int, float) or not abs(number) < 1e300:
        raise UnitError("its value is not a number")
    if "comparator" in quantity:
        raise UnitError(f"it is only a bound, {quantity['comparator']} {number}")
    unit = quantity.get("code") or quantity.get("unit")
    return in_policy_unit(fact, number, unit), f"{number:.6g} {quantity.get('unit') or unit or ''}".strip()


def _when(observation: Json) -> When:
    period = observation.get("effectivePeriod", {})
    times = (
        observation.get("effectiveDateTime"),
        observation.get("effectiveInstant"),
        *map(period.get, ("start", "end")),
    )
    written = [each for each in times if each] or [each for each in [observation.get("issued")] if each]
    return (moments(written[0])[0], moments(written[-1])[1]) if written else None


def _state(case: Case, fact: Fact, value: Scalar, words: str, dated: date | None = None) -> None:
    case.statements.append(Statement(fact=fact.name, value=value, words=words, origin="bundle", dated=dated))
