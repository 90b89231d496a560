"""A FHIR R4 bundle: which of its resources are the patient's, and whether it holds all of them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from dateutil.parser import isoparse
from dateutil.relativedelta import relativedelta

from citedesk.errors import InputError
from citedesk.rules.concepts import Concept
from citedesk.rules.identity import SERVER, Identity
from citedesk.schemas import storable

Json = dict[str, Any]

_CUT_DOWN = {"SUBSETTED", "REDACTED", "MASKED"}
_PRECISIONS = {4: relativedelta(years=1), 7: relativedelta(months=1), 10: relativedelta(days=1)}


@dataclass(frozen=True)
class Chart:
    patient: Json
    resources: list[Json]
    why_partial: str | None
    untied: list[Json]  # entries whose subject cannot be told to be the patient
    identity: Identity


def open_chart(bundle: Json) -> Chart:
    entries = [entry for entry in bundle.get("entry", []) if entry.get("resource")]
    patients = [entry for entry in entries if entry["resource"]["resourceType"] == "Patient"]
    resources = [entry["resource"] for entry in entries]
    own = _names_of_one_person(patients) if patients else _only_subject(resources)
    # Of merged records, the one that replaced the others.
    ranked = sorted((entry["resource"] for entry in patients), key=lambda each: "replaced-by" in _links(each).values())
    untied = [each for each in resources if _subject(each) and _subject(each)[0] not in own]
    why_partial = _why_partial(bundle, entries) or ("some entries cannot be tied to this patient" if untied else None)
    kept = [each for each in resources if not _subject(each) or _subject(each)[0] in own]
    return Chart(ranked[0] if ranked else {}, kept, why_partial, untied, _identity(ranked, own))


def place_of(resource: Json) -> str:
    return f"{resource['resourceType']}/{resource.get('id', '')}".rstrip("/")


def concept(raw: Json | None) -> Concept:
    codings = (raw or {}).get("coding", [])
    names = [(raw or {}).get("text"), *(coding.get("display") for coding in codings)]
    coded = tuple((coding.get("system", ""), str(coding["code"])) for coding in codings if "code" in coding)
    return Concept(coded, tuple(storable(name) for name in names if name))


def codes(raw: Json | None) -> set[str]:
    return {code for _, code in concept(raw).codes}


def moments(written: str) -> tuple[datetime, datetime]:
    """The first and the last that a date can mean: it may be a year or a month alone."""
    first = isoparse(written)
    first = first if first.tzinfo else first.replace(tzinfo=UTC)
    length = _PRECISIONS.get(len(written))
    return first, (first + length - relativedelta(seconds=1)) if length else first


def is_cut_down(resource: Json) -> bool:
    meta = resource.get("meta", {})
    return any(label.get("code") in _CUT_DOWN for label in (*meta.get("tag", []), *meta.get("security", [])))


def _identity(records: list[Json], references: set[str]) -> Identity:
    """`records` are one person's, the current one first."""
    names = [
        " ".join([*name.get("given", []), name.get("family", "")]).strip() or name.get("text", "")
        for record in records
        for name in record.get("name", [])
    ]
    numbers = [
        (each.get("system", ""), str(each["value"]))
        for one in records
        for each in one.get("identifier", [])
        if each.get("value")
    ]
    ids = [(SERVER, each) for each in sorted(references) if each.startswith("Patient/")]
    current = records[0] if records else {}
    first, last = moments(current["birthDate"]) if current.get("birthDate") else (None, None)
    return Identity(
        source="the bundle",
        names=tuple(storable(name) for name in names if name),
        identifiers=tuple(numbers + ids),
        born=(first.date(), last.date()) if first and last else None,
        sex=current.get("gender") if current.get("gender") in ("female", "male") else None,
    )


def _why_partial(bundle: Json, entries: list[Json]) -> str | None:
    matches = sum(entry.get("search", {}).get("mode", "match") == "match" for entry in entries)
    is_a_page = any(link.get("relation") in ("next", "previous", "prev") for link in bundle.get("link", []))
    if is_a_page or bundle.get("total", 0) > matches:
        return "the bundle is only one page of the results"
    if is_cut_down(bundle) or any(entry["resource"]["resourceType"] == "OperationOutcome" for entry in entries):
        return "the bundle may leave some entries out"
    return None


def _names_of_one_person(patients: list[Json]) -> set[str]:
    """Every way to refer to the patient. Several Patient resources must be linked as one person."""
    known, waiting = _names(patients[0]), [_names(entry) for entry in patients[1:]]
    while waiting:
        linked = next((names for names in waiting if names & known), None) or _refuse()
        waiting.remove(linked)
        known |= linked
    return known


def _only_subject(resources: list[Json]) -> set[str]:
    subjects = {name for each in resources for name in _subject(each)[:1] if not name.startswith("Group/")}
    return subjects if len(subjects) < 2 else _refuse()


def _names(entry: Json) -> set[str]:
    patient = entry["resource"]
    names = {entry.get("fullUrl"), *_links(patient), *map(_identifier, patient.get("identifier", []))}
    if "id" in patient:
        names |= {f"Patient/{patient['id']}", f"urn:uuid:{patient['id']}"}
    return set(filter(None, names))


def _links(patient: Json) -> dict[str, str]:
    return {name: link.get("type") for link in patient.get("link", []) for name in _target(link["other"])[:1]}


def _subject(resource: Json) -> list[str]:
    subject = resource.get("subject") or resource.get("patient")
    return (_target(subject) or ["unnamed"]) if isinstance(subject, dict) else []


def _target(reference: Json) -> list[str]:
    literal = reference.get("reference", "").split("/_history")[0]
    return [name for name in (literal, _identifier(reference.get("identifier", {}))) if name]


def _identifier(identifier: Json) -> str | None:
    """Written as a conditional reference, so that those match too."""
    value = identifier.get("value")
    return f"Patient?identifier={identifier.get('system', '')}|{value}" if value else None


def _refuse() -> set[str]:
    raise InputError("the bundle is about more than one patient. Give one patient a bundle.")
