"""Facts read from a FHIR R4 bundle about one patient."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from dateutil.parser import isoparse
from dateutil.relativedelta import relativedelta

from citedesk.errors import InputError
from citedesk.rules.case import Case, Statement, Unused
from citedesk.rules.draft import shown
from citedesk.rules.fhir_names import Concept, is_fact, is_term, resembles_term
from citedesk.rules.policy import Fact, Policy, Scalar
from citedesk.rules.units import UnitError, in_policy_unit

Json = dict[str, Any]

_USABLE_RESULTS = ("final", "amended", "corrected")
_ACTIVE = {"active", "recurrence", "relapse"}
_OVER = {"inactive", "remission", "resolved", "completed", "stopped"}
_NEVER_SO = {"refuted", "entered-in-error", "cancelled", "not-taken"}


@dataclass(frozen=True)
class _Item:
    """One entry of a list, such as the problem list."""

    concept: Concept
    place: str
    state: str  # active, over or uncertain


def read_bundle(bundle: Json, policy: Policy, as_of: date) -> Case:
    if bundle["resourceType"] != "Bundle":
        raise InputError(f"this is a FHIR {str(bundle['resourceType'])[:40]}, not a Bundle. Put it in a Bundle.")
    try:
        patient, resources = _of_one_patient(bundle)
        case = Case(as_of)
        for fact in policy.facts.values():
            if fact.is_age or fact.is_sex:
                _read_patient(patient, fact, case)
            elif fact.resource in (None, "Observation"):
                _read_observations(resources, fact, case)
            elif fact.kind == "set":
                _read_list(list(_items(resources, fact, as_of)), fact, case)
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
        raise InputError(
            f"the bundle is not valid FHIR R4 ({error!r:.150}). Check it with a FHIR validator."
        ) from error
    return case


def _of_one_patient(bundle: Json) -> tuple[Json, list[Json]]:
    entries = [entry for entry in bundle.get("entry", []) if entry.get("resource")]
    patients = [entry for entry in entries if entry["resource"]["resourceType"] == "Patient"]
    resources = [entry["resource"] for entry in entries]
    patient = patients[0]["resource"] if patients else {}
    if len(patients) > 1 or (not patients and len({_subject(each) for each in resources} - {None}) > 1):
        raise InputError("the bundle is about more than one patient. Give one patient a bundle.")
    if not patients:
        return patient, resources
    own = {None, _last_part(patients[0].get("fullUrl")), patient.get("id")}
    return patient, [each for each in resources if _subject(each) in own]


def _subject(resource: Json) -> str | None:
    subject = resource.get("subject") or resource.get("patient")
    return _last_part(subject.get("reference")) if isinstance(subject, dict) else None


def _last_part(reference: str | None) -> str | None:
    return reference.split("/_history")[0].replace(":", "/").rsplit("/", 1)[-1] if reference else None


def _read_patient(patient: Json, fact: Fact, case: Case) -> None:
    if fact.is_sex:
        if patient.get("gender") in ("female", "male"):
            term = next((each for each in (patient["gender"], patient["gender"][0]) if each in fact.terms), None)
            _state(case, fact, term or fact.term_for(patient["gender"]), f"Patient.gender: {patient['gender']}")
        return
    born = patient.get("birthDate")
    if not born:
        return
    if patient.get("deceasedBoolean") or patient.get("deceasedDateTime"):
        case.unused.append(Unused(fact=fact.name, words="Patient.birthDate", reason="the patient has died"))
        return
    # A birth date may be a year or a month alone. Both ends of it are stated, so that a close call stays open.
    first = isoparse(born).date()
    span = {4: relativedelta(years=1, days=-1), 7: relativedelta(months=1, days=-1)}.get(len(born), relativedelta())
    for birthday in dict.fromkeys((first, first + span)) if first <= case.as_of else ():
        age = relativedelta(case.as_of, birthday)
        in_years = fact.unit == "years"
        value = age.years if in_years else in_policy_unit(fact, age.years * 12 + age.months, "months")
        _state(case, fact, value, f"age {shown(value)} on {case.as_of}, from Patient.birthDate")


def _read_observations(resources: list[Json], fact: Fact, case: Case) -> None:
    found = [
        (_moment(observation), observation, part)
        for observation in resources
        if observation["resourceType"] == "Observation" and observation.get("status", "final") not in _NEVER_SO
        for part in (observation, *observation.get("component", []))
        if is_fact(_concept(part.get("code")), fact) and any(key.startswith("value") for key in part)
    ]
    found = [each for each in found if each[0] is None or each[0].date() <= case.as_of]
    latest = max((moment for moment, _, _ in found if moment), default=None)
    # An undated result may be the latest too.
    for moment, observation, part in (each for each in found if each[0] in (latest, None)):
        dated, label = moment.date() if moment else None, _concept(part["code"]).label
        where = f"{f' on {dated}' if dated else ''}, Observation/{observation.get('id', '')}".rstrip("/")
        try:
            if observation.get("status", "final") not in _USABLE_RESULTS:
                raise UnitError(f"the latest result is {observation['status']}")
            if observation.get("focus") or observation.get("modifierExtension"):
                raise UnitError("it may be about someone or something else")
            if dated is None and fact.options.max_age_days is not None:
                raise UnitError("it has no date")
            value, written = _observed(part, fact)
            _state(case, fact, value, f"{label}: {written}{where}", dated=dated)
        except UnitError as error:
            case.unused.append(Unused(fact=fact.name, words=label + where, reason=str(error)))


def _observed(part: Json, fact: Fact) -> tuple[Scalar, str]:
    quantity = part.get("valueQuantity") or {"value": part.get("valueInteger")}
    number: Any = quantity.get("value")
    if fact.kind == "number" and isinstance(number, str):
        raise ValueError(f"the {fact.label} observation has {number!r} where a number belongs")
    if fact.kind == "number" and type(number) in (int, float) and abs(number) < 1e300:
        if "comparator" in quantity:
            raise UnitError(f"it is only a bound, {quantity['comparator']} {number}")
        unit = quantity.get("code") or quantity.get("unit")
        return in_policy_unit(fact, number, unit), f"{number:.6g} {quantity.get('unit') or unit or ''}".strip()
    if fact.kind == "boolean" and isinstance(part.get("valueBoolean"), bool):
        return part["valueBoolean"], shown(part["valueBoolean"])
    concept = _concept(part.get("valueCodeableConcept") or {"text": part.get("valueString")})
    for term in fact.terms if fact.kind in ("text", "set") else ():
        if is_term(concept, fact, term):
            return term, concept.label
    raise UnitError("its value is not one that the policy knows")


def _moment(observation: Json) -> datetime | None:
    period = observation.get("effectivePeriod", {})
    times = (observation.get("effectiveDateTime"), observation.get("effectiveInstant"), period.get("end"))
    written = next(filter(None, (*times, period.get("start"), observation.get("issued"))), None)
    moment = isoparse(written) if written else None
    return moment.replace(tzinfo=UTC) if moment and not moment.tzinfo else moment


def _items(resources: list[Json], fact: Fact, as_of: date) -> Iterator[_Item]:
    kinds = ("MedicationRequest", "MedicationStatement") if fact.resource == "Medication" else (fact.resource,)
    medications = {each.get("id"): each.get("code") for each in resources if each["resourceType"] == "Medication"}
    for resource in (each for each in resources if each["resourceType"] in kinds):
        place = f"{resource['resourceType']}/{resource.get('id', '')}".rstrip("/")
        status = _codes(resource.get("clinicalStatus")) or {resource.get("status", "")}
        verification = _codes(resource.get("verificationStatus"))
        if (status | verification) & _NEVER_SO or resource.get("doNotPerform"):
            continue
        if fact.of_family:
            yield from (_Item(_concept(each.get("code")), place, "over") for each in resource.get("condition", []))
            continue
        is_over = status & _OVER or any(key.startswith("abatement") for key in resource)
        state = "over" if is_over else "active" if status & _ACTIVE else "uncertain"
        linked = medications.get(_last_part(resource.get("medicationReference", {}).get("reference")))
        concept = _concept(resource.get("code") or resource.get("medicationCodeableConcept") or linked)
        is_ahead = resource.get("onsetDateTime", "")[:10] > as_of.isoformat()
        is_plain = verification <= {"confirmed"} and not is_ahead and not resource.get("modifierExtension")
        yield _Item(concept, place, state if is_plain else "uncertain")


def _read_list(items: list[_Item], fact: Fact, case: Case) -> None:
    for term in fact.terms:
        named = [item for item in items if is_term(item.concept, fact, term)]
        present = [item for item in named if item.state == "active" or (item.state == "over" and fact.counts_the_past)]
        open_items = [item for item in items if item.state != "over" or fact.counts_the_past]
        near = [item for item in open_items if item in named or resembles_term(item.concept, fact, term)]
        if present:
            _state(case, fact, term, f"{present[0].concept.label}, {present[0].place}")
        elif near:
            case.unused.append(
                Unused(fact=fact.name, words=near[0].concept.label, reason=f"it may or may not be {term}")
            )
        elif items and (reason := _why_not_absent(open_items, fact, term)):
            case.unused.append(Unused(fact=fact.name, words=f"the {fact.resource} entries", reason=reason))
        elif items:
            _state(case, fact, term, f"not among the bundle's {len(items)} {fact.resource} entries", holds=False)


def _why_not_absent(items: list[_Item], fact: Fact, term: Scalar) -> str | None:
    """A thing may be listed under another name. Where its absence would help the case, only codes can show it."""
    helps = any(criterion.negated and term in criterion.expected for criterion in fact.criteria)
    if helps and not fact.vocabulary(term).codes:
        return "the policy gives no codes by which to rule it out"
    if any(not item.concept.codes and (helps or not item.concept.names) for item in items):
        return "an entry has no code"
    return None


def _state(case: Case, fact: Fact, value: Scalar, words: str, holds: bool = True, dated: date | None = None) -> None:
    case.statements.append(
        Statement(fact=fact.name, value=value, holds=holds, words=words, origin="bundle", dated=dated)
    )


def _concept(raw: Json | None) -> Concept:
    codings = (raw or {}).get("coding", [])
    names = [(raw or {}).get("text"), *(coding.get("display") for coding in codings)]
    codes = tuple((coding.get("system", ""), str(coding["code"])) for coding in codings if "code" in coding)
    return Concept(codes, tuple(name.encode(errors="replace").decode() for name in names if name))


def _codes(raw: Json | None) -> set[str]:
    return {code for _, code in _concept(raw).codes}
