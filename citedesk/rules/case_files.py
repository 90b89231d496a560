"""A case read from JSON facts, a FHIR bundle, a note, or several of those together."""

import base64
import json
import math
import re
from dataclasses import replace
from datetime import date
from pathlib import Path, PurePosixPath
from typing import Any, Literal

from dateutil.relativedelta import relativedelta
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from citedesk import clock
from citedesk.documents.encoding import decode_text
from citedesk.documents.readers import PICTURE_SUFFIXES, read_document
from citedesk.errors import CitedeskError, InputError, TooLargeError
from citedesk.rules.case import Case, Statement, rule_out
from citedesk.rules.concepts import Concept, is_term
from citedesk.rules.conversions import UnitError, age_on, in_policy_unit
from citedesk.rules.draft import shown
from citedesk.rules.fhir import read_bundle
from citedesk.rules.identity import Identity
from citedesk.rules.policy import Fact, Policy, Scalar, plain
from citedesk.rules.products import worked_out
from citedesk.rules.rulings import Ruling, apply_ruling
from citedesk.rules.unlisted import doubt_denials
from citedesk.schemas import Strict, storable
from citedesk.text.fuzzy import closest
from citedesk.text.outline import without_counters

MAX_CASE_BYTES = 50_000_000
MAX_STATEMENTS = 1_000
MAX_FILES = 5
_DOCUMENT_SUFFIXES = (".pdf", ".docx", ".doc", ".odt", ".rtf", *sorted(PICTURE_SUFFIXES))
CASE_SUFFIXES = (".json", ".txt", ".md", *_DOCUMENT_SUFFIXES)

_PARTS = ("patient", "facts", "note", "bundle", "files", "confirmed")
_BOOLEANS = {"true": True, "yes": True, "y": True, "false": False, "no": False, "n": False}
_QUANTITY = re.compile(r"([-+]?\d{1,15}(?:\.\d+)?) ?(%|[^\W\d][\w/^.]*)?")


class Patient(Strict):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    name: str = Field(default="", max_length=200)
    id: str = Field(default="", max_length=200)
    born: date | None = None
    sex: Literal["female", "male"] | None = None


def load_case(path: Path, policy: Policy, as_of: date | None = None) -> Case:
    try:
        if path.stat().st_size > MAX_CASE_BYTES:
            raise TooLargeError(f"{path} is over the limit of {MAX_CASE_BYTES // 10**6} MB. Give one case a file.")
        return _read_file(str(path), path.read_bytes(), policy, as_of)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check its path and permissions.") from error


def parse_case(data: object, policy: Policy, as_of: date | None = None, is_attached: bool = False) -> Case:
    """A file that `is_attached` is only one part of a case, so nothing is worked out or ruled on within it."""
    case = _read_any(data, policy, as_of)
    if not is_attached:
        doubt_denials(policy, case)
        case.add(worked_out(policy, case))
        _apply_rulings((isinstance(data, dict) and data.get("confirmed")) or [], policy, case)
    return case


def _read_any(data: object, policy: Policy, as_of: date | None) -> Case:
    if isinstance(data, str):
        if not data.strip():
            raise InputError("the case is empty. Write a note, or give facts.")
        return _read_note(data, policy, as_of or clock.today())
    if isinstance(data, dict) and "resourceType" in data:
        return read_bundle(data, policy, as_of or clock.today())
    if not isinstance(data, dict) or not data.keys() & _PARTS:
        raise InputError('this is not a case. Give {"facts": {"age": 44}}, a FHIR bundle or a note.')
    return _read_parts(data, policy, as_of or _date(data.get("as_of"), "as_of") or clock.today())


def _read_parts(data: dict[str, Any], policy: Policy, as_of: date) -> Case:
    facts, note, bundle = data.get("facts", {}), data.get("note") or "", data.get("bundle") or {}
    if not isinstance(facts, dict) or not isinstance(note, str) or not isinstance(bundle, dict):
        raise InputError('facts and bundle must be objects, as in {"facts": {"age": 44}}, and note must be text.')
    case = Case(as_of, outside=[storable(key) for key in data if key not in ("id", "as_of", *_PARTS)])
    _read_patient(data.get("patient") or {}, policy, case)
    _read_facts(facts, policy, case)
    if bundle:
        case.add(read_bundle(bundle, policy, as_of))
    if note.strip():
        case.add(_read_note(note, policy, as_of))
    for name, content in _files(data.get("files") or []):
        part = _read_file(name, content, policy, as_of, is_attached=True)
        part.identities = [replace(each, source=name) for each in part.identities]
        case.add(part)
    return case


def _read_patient(raw: object, policy: Policy, case: Case) -> None:
    try:
        patient = Patient.model_validate(raw)
    except ValidationError as error:
        example = '{"name": "Ana Roe", "id": "771", "born": "1980-02-03", "sex": "female"}'
        raise InputError(f"patient must have only such keys and values as {example}. Correct it.") from error
    names, numbers = (patient.name,) * bool(patient.name), (("", patient.id),) * bool(patient.id)
    born = (patient.born, patient.born) if patient.born else None
    case.identities.append(Identity("the form", names, numbers, born, patient.sex))
    for fact in policy.facts.values():
        if fact.is_age and patient.born and patient.born <= case.as_of:
            age = age_on(fact, relativedelta(case.as_of, patient.born))
            case.statements.append(Statement(fact=fact.name, value=age, words=f"age {shown(age)}, born {patient.born}"))


def _read_facts(facts: dict[str, Any], policy: Policy, case: Case) -> None:
    by_plain_name = {plain(name): fact for name, fact in policy.facts.items()}
    for name, raw in facts.items():
        if fact := policy.facts.get(name) or by_plain_name.get(plain(name)):
            read_fact(fact, raw, case)
        else:
            close = closest(name[:100], policy.facts) if len(case.outside) < 10 else None
            case.outside.append(storable(name) + (f" (did you mean {close}?)" if close else ""))


def _read_note(text: str, policy: Policy, as_of: date) -> Case:
    from citedesk.rules.notes.reading import read_note  # facts and bundles do without the models' libraries

    return read_note(text, policy, as_of)


def _read_file(name: str, content: bytes, policy: Policy, as_of: date | None, is_attached: bool = False) -> Case:
    suffix = PurePosixPath(name).suffix.lower()
    document = read_document(name, content) if suffix in _DOCUMENT_SUFFIXES else None
    try:
        if document:
            marks = {"heading": "\n# ", "item": "- ", "row": "", "paragraph": "\n"}
            note = without_counters("\n".join(marks[b.kind] + b.text for b in document.blocks))
            case = parse_case(note, policy, as_of, is_attached)
            case.outside += [f"{PurePosixPath(name).name}: {warning}" for warning in document.warnings]
            return case
        text = decode_text(content).strip()
        if "\x00" in text or text.startswith("%PDF"):
            raise InputError(
                "this is not text. Give JSON facts, a FHIR bundle in JSON, or a text, PDF, Word or scanned note."
            )
        data = json.loads(text, object_pairs_hook=without_repeats) if suffix == ".json" or text[:1] == "{" else text
        if is_attached and isinstance(data, dict) and "files" in data:
            raise InputError("a case's file cannot hold further files. Give each beside it.")
        return parse_case(data, policy, as_of, is_attached)
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: not valid JSON ({error.msg}). Correct it.") from error
    except RecursionError as error:
        raise InputError(f"{name} is JSON that is nested too deeply. Correct it.") from error
    except CitedeskError as error:
        raise type(error)(f"{name}: {error}") from error
    except ValueError as error:
        raise InputError(f"{name} is not JSON that can be read ({error}). Correct it.") from error


def _files(raw: Any) -> list[tuple[str, bytes]]:
    try:
        if len(raw) > MAX_FILES:
            raise TooLargeError(f"a case has at most {MAX_FILES} files. Keep those that the policy needs.")
        return [(storable(each["name"])[:200], base64.b64decode(each["base64"], validate=True)) for each in raw]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError('files must be a list such as [{"name": "note.pdf", "base64": "JVBERi0x"}].') from error


def _apply_rulings(raw: object, policy: Policy, case: Case) -> None:
    try:
        rulings = TypeAdapter(list[Ruling]).validate_python(raw)
    except ValidationError as error:
        raise InputError("confirmed must be a list of readings. Copy each from a review's suggestions.") from error
    known: set[str] = set()
    for place, ruling in enumerate(rulings):
        if not (fact := policy.facts.get(ruling.fact)):
            raise InputError(f"confirmed names {ruling.fact[:60]!r}, which the policy does not test. Leave it out.")
        checked = ruling.model_copy(update={"values": [_value(fact, value, None) for value in ruling.values]})
        known |= {each.words for each in case.statements} | {each.words for each in case.unused}
        if known.issuperset(ruling.settles or ()):
            apply_ruling(checked, fact, case)
        else:
            case.lapsed.append(place)


def read_fact(fact: Fact, raw: object, case: Case, origin: str = "case") -> None:
    if _is_blank(raw):
        return
    items = raw if isinstance(raw, list) else [raw]
    if len(items) > MAX_STATEMENTS:
        raise TooLargeError(f"{fact.label} has over {MAX_STATEMENTS:,} values. Keep those that matter.")
    statements = [_statement(fact, item, origin) for item in items if not _is_blank(item)]
    case.statements += statements
    if fact.kind != "set" or len(statements) < len(items):  # a list with a blank in it is not known to be whole
        return
    values = [statement.value for statement in statements]
    words = f"{fact.label}: {', '.join(map(shown, values)) or 'none'}"
    unknown = [
        value for value in values if isinstance(value, str) and value not in fact.terms and plain(value) != "none"
    ]
    if fact.options.complete or not unknown:
        case.statements += rule_out(fact, words, origin, but=values)
    elif others := [term for term in fact.terms if term not in values]:
        case.doubt(
            fact, words, f"the policy does not know {unknown[0]}, which may be one of its own", *others, holds=False
        )


def _statement(fact: Fact, raw: object, origin: str) -> Statement:
    unit, dated, place = None, None, fact.label
    if isinstance(raw, dict) and "value" in raw and raw.keys() <= {"value", "unit", "date"}:
        unit, dated, raw = raw.get("unit") and storable(str(raw["unit"])), _date(raw.get("date"), place), raw["value"]
    if not isinstance(raw, Scalar):
        raise InputError(f"{place} must be a value, a list of values, or an object with value, unit and date.")
    raw = storable(raw).strip() if isinstance(raw, str) else raw
    value = _value(fact, raw, unit or None)
    words = f"{fact.label}: {shown(raw)}{f' {unit}' if unit else ''}{f' on {dated}' if dated else ''}"
    return Statement(fact=fact.name, value=value, words=words, origin=origin, dated=dated)


def _value(fact: Fact, raw: Scalar, unit: str | None) -> Scalar:
    place, example, given = fact.label, next(iter(fact.terms), 0), json.dumps(raw, ensure_ascii=False)[:60]
    if isinstance(example, bool):
        if plain(str(raw)) not in _BOOLEANS:
            raise InputError(f"{place} is {given}, where true or false belongs. If it is not known, leave it out.")
        return _BOOLEANS[plain(str(raw))]
    if isinstance(example, str):
        if isinstance(raw, bool):
            raise InputError(f"{place} is {given}, where a word such as {example!r} belongs. Give the word.")
        named = Concept((("", shown(raw)),), (shown(raw),))
        matches = (term for term in fact.terms if fact.kind == "set" and is_term(named, fact, term))
        return term if (term := fact.term_for(shown(raw))) in fact.terms else next(matches, term)
    if isinstance(raw, str) and (quantity := _QUANTITY.fullmatch(raw)):
        raw, unit = float(quantity[1]), quantity[2] or unit
    if isinstance(raw, str | bool) or abs(raw) > 1e300 or math.isnan(raw):
        raise InputError(f"{place} is {given}, where a number belongs. If it is not known, leave it out.")
    try:
        return in_policy_unit(fact, raw, unit, unit_is_understood=True)
    except UnitError as error:
        raise InputError(f"{place} is {given}, but {error}. Give a plain number in the policy's unit.") from error


def _is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and not raw.strip())


def _date(raw: object, place: str) -> date | None:
    try:
        return None if raw is None else date.fromisoformat(str(raw)[:10])
    except ValueError as error:
        raise InputError(f"{place} has the date {str(raw)[:40]!r}. Write it as YYYY-MM-DD.") from error


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """json keeps the last of two equal keys, which would hide a contradiction."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"{storable(key[:100])} is given twice. Put several statements of one fact in a list.")
        found[key] = value
    return found
