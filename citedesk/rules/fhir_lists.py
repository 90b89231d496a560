"""Conditions, medications, allergies and family history in a bundle. A thing is absent only where that is shown."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

from citedesk.rules.bundles import Chart, Json, codes, concept, is_cut_down, moments, place_of
from citedesk.rules.case import Case, Statement, why_not_current
from citedesk.rules.concepts import Concept, is_term, resembles_term
from citedesk.rules.kin import is_blood_relative
from citedesk.rules.policy import Fact, Scalar

NEVER_SO = {"refuted", "entered-in-error", "cancelled", "not-taken", "not-done"}
_ACTIVE = {"active", "recurrence", "relapse", "in-progress"}
_OVER = {"inactive", "remission", "resolved", "completed", "stopped"}
_MEDICATIONS = ("MedicationRequest", "MedicationStatement", "MedicationAdministration")
# The International Patient Summary's codes, and SNOMED CT's, for "there are none".
_NONE_KNOWN = ["no-known-problems", "no-known-medications", "no-known-allergies", "160245001", "787481004", "716186003"]
_NO_INFORMATION = ["no-problem-info", "no-medication-info", "no-allergy-info", "261665006"]
_BESIDE_OTHERS = "one says that there are none, beside others"

State = Literal["active", "over", "uncertain"]


@dataclass(frozen=True)
class Item:
    """One entry of a list, such as the problem list."""

    concept: Concept
    place: str
    state: State
    is_whole: bool = True  # nothing in it is withheld or unknown

    def counts(self, fact: Fact) -> bool:
        return self.state == "active" or (self.state == "over" and fact.counts_the_past)

    @property
    def words(self) -> str:
        return f"{self.concept.label}, {self.place}"

    def stating(self, fact: Fact, value: Scalar, holds: bool = True) -> Statement:
        return Statement(fact=fact.name, value=value, holds=holds, words=self.words, origin="bundle")


def read_list(chart: Chart, fact: Fact, case: Case) -> None:
    items = list(list_items(chart, fact, fact.resource or "", case.as_of))
    says_none = [item for item in items if item.concept.has_code(_NONE_KNOWN) and item.state != "over"]
    listed = [item for item in items if item not in says_none and (item.state != "over" or fact.counts_the_past)]
    unmatched = [term for term in fact.terms if not _read_term(listed, fact, term, case)]
    if not (items and (unmatched or says_none)):
        return
    entries = f"the bundle's {fact.resource} entries ({len(items)})"
    gap = chart.why_partial or _gap_in(items)
    if says_none and not fact.counts_the_past:
        _read_that_there_are_none(says_none[0], fact, entries, gap or _BESIDE_OTHERS * bool(listed), case)
    elif gap:
        case.doubt(fact, entries, gap)
    else:
        _read_absence(listed or items, fact, unmatched, entries, case)


def _read_term(listed: list[Item], fact: Fact, term: Scalar, case: Case) -> bool:
    """Whether an entry is it, or may be."""
    named = [item for item in listed if is_term(item.concept, fact, term)]
    present = [item for item in named if item.counts(fact)]
    near = named or [item for item in listed if resembles_term(item.concept, fact, term)]
    case.statements += [item.stating(fact, term) for item in present[:1]]
    for item in [] if present else near:
        case.doubt(fact, item.words, f"it may or may not mean {term}", term, contests=True)
    return bool(near)


def _gap_in(items: list[Item]) -> str:
    return "" if all(each.is_whole for each in items) else "an entry is withheld or incomplete"


def _read_that_there_are_none(item: Item, fact: Fact, entries: str, why_doubtful: str, case: Case) -> None:
    case.statements += [item.stating(fact, term, holds=False) for term in fact.terms]
    if why_doubtful:
        case.doubt(fact, entries, why_doubtful, contests=True)


def _read_absence(items: list[Item], fact: Fact, terms: list[Scalar], entries: str, case: Case) -> None:
    says_none = any(item.concept.has_code(_NONE_KNOWN) for item in items)  # which says nothing of the past
    proven = [term for term in terms if not says_none and _are_other_things(items, fact, term)]
    case.statements += [
        Statement(fact=fact.name, value=term, holds=False, words=f"not among {entries}", origin="bundle")
        for term in proven
    ]
    if unproven := [term for term in terms if term not in proven]:
        names = "; ".join(dict.fromkeys(item.concept.label for item in items))
        case.doubt(fact, names, "none of these matches, which is no proof of absence", *unproven, holds=False)


def _are_other_things(items: list[Item], fact: Fact, term: Scalar) -> bool:
    """Only a whole set of codes can show that, and only for the code systems that it covers."""
    vocabulary = fact.vocabulary(term)
    if not vocabulary.codes or not (vocabulary.value_set or fact.options.complete):
        return False
    systems = {code.rpartition("|")[0] for code in vocabulary.codes}
    is_any_system = fact.options.complete and "" in systems
    return all(any(is_any_system or system in systems for system, _ in item.concept.codes) for item in items)


def list_items(chart: Chart, fact: Fact, kind: str, as_of: date) -> Iterator[Item]:
    for resource in chart.resources:
        if resource["resourceType"] not in (_MEDICATIONS if kind == "Medication" else (kind,)):
            continue
        state = entry_state(resource, fact, as_of)
        if state and fact.of_family:
            yield from family_items(resource)
        elif state:
            raw = resource.get("code") or resource.get("medicationCodeableConcept") or _linked(chart, resource)
            yield Item(concept(raw), place_of(resource), state, _is_known(concept(raw)) and not is_cut_down(resource))


def family_items(resource: Json) -> Iterator[Item]:
    """What somebody has who may or may not be a blood relative is in doubt."""
    who, place = concept(resource.get("relationship")), place_of(resource)
    is_kin = is_blood_relative([code for _, code in who.codes], " ".join(who.names))
    if is_kin is False:
        return
    is_whole = resource.get("status") == "completed" and not (resource.get("dataAbsentReason") or is_cut_down(resource))
    is_plain = (is_kin or "relationship" not in resource) and not resource.get("modifierExtension")
    if not resource.get("condition"):
        yield Item(Concept((), (f"{who.label}, with nothing listed",)), place, "uncertain", is_whole)
    for each in resource.get("condition", []):
        named, is_sure = concept(each.get("code")), is_plain and not each.get("modifierExtension")
        yield Item(named, place, "over" if is_sure else "uncertain", is_whole and _is_known(named))


def _is_known(named: Concept) -> bool:
    is_a_blank = any(system.endswith(("data-absent-reason", "NullFlavor")) for system, _ in named.codes)
    return bool(named.codes or named.names) and not is_a_blank and not named.has_code(_NO_INFORMATION)


def _linked(chart: Chart, resource: Json) -> Json | None:
    reference = resource.get("medicationReference", {}).get("reference", "")
    wanted = reference.replace(":", "/").replace("#", "/").rsplit("/", 1)[-1]
    holders = resource.get("contained", []) if reference.startswith("#") else chart.resources
    found = (each for each in holders if each["resourceType"] == "Medication" and each.get("id") == wanted)
    return next((each.get("code") for each in found), None)


def entry_state(resource: Json, fact: Fact, as_of: date) -> State | None:
    """None for what never was so."""
    status = codes(resource.get("clinicalStatus")) or {resource.get("status", "")}
    if (status | codes(resource.get("verificationStatus"))) & NEVER_SO or resource.get("doNotPerform"):
        return None
    begun, first_end, last_end = _days_of(resource, as_of)
    if _is_tentative(resource, status) or (begun and begun > as_of):
        return "uncertain"
    if resource["resourceType"] == "MedicationAdministration" and "completed" in status and not fact.counts_the_past:
        # One dose says little of today, unless the policy says how recent is recent.
        if fact.options.max_age_days is None or not begun:
            return "uncertain"
        return "over" if why_not_current(fact, begun, begun, as_of) else "active"
    is_a_record = resource["resourceType"] in ("Procedure", "FamilyMemberHistory")  # complete, and not thereby over
    if (status & _OVER and not is_a_record) or last_end < as_of or any(key.startswith("abatement") for key in resource):
        return "over"
    return "active" if status & _ACTIVE and first_end >= as_of else "uncertain"


def _is_tentative(resource: Json, status: set[str]) -> bool:
    is_proposed = resource.get("intent") in ("proposal", "plan", "option") or bool(status & {"draft", "intended"})
    is_confirmed = codes(resource.get("verificationStatus")) <= {"confirmed"}
    return is_proposed or not is_confirmed or bool(resource.get("modifierExtension"))


def _days_of(resource: Json, as_of: date) -> tuple[date | None, date, date]:
    """When it began, and the first and the last day on which it may end. With no end, those are `as_of`."""
    dosages = (*resource.get("dosageInstruction", []), *resource.get("dosage", []))
    periods = [
        resource.get("effectivePeriod", {}),
        *(each.get("timing", {}).get("repeat", {}).get("boundsPeriod", {}) for each in dosages if type(each) is dict),
        resource.get("dispenseRequest", {}).get("validityPeriod", {}),
    ]
    starts = [resource.get("onsetDateTime"), resource.get("effectiveDateTime")]
    starts += [each.get("start") for each in (*periods, resource.get("onsetPeriod", {}))]
    ends = [moments(each["end"]) for each in periods if each.get("end")]
    first_end, last_end = (max((end[side].date() for end in ends), default=as_of) for side in (0, 1))
    return min((moments(start)[0].date() for start in starts if start), default=None), first_end, last_end
