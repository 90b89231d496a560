"""Failing to match a thing is never its absence. The inputs are synthetic."""

import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citedesk.errors import InputError, PackError
from citedesk.packs.pack import load_pack
from citedesk.rules import unlisted
from citedesk.rules.case_files import parse_case
from citedesk.rules.catalogue import find_policy
from citedesk.rules.policy_files import load_policy, parse_policy
from citedesk.rules.review import review_case

TODAY = date(2026, 6, 1)
GLP1 = find_policy(load_pack("prior_auth"), None)
SNOMED = "http://snomed.info/sct"
PATIENT = {
    "resourceType": "Patient",
    "id": "a",
    "birthDate": "1979-03-03",
    "identifier": [{"system": "mrn", "value": "7"}],
}


def coded(code, display=None, system=SNOMED):
    return {"coding": [{"system": system, "code": code} | ({"display": display} if display else {})]}


def condition(code, display=None, system=SNOMED, **more):
    return {
        "resourceType": "Condition",
        "code": coded(code, display, system),
        "clinicalStatus": coded("active"),
        **more,
    }


def observation(code, value, **more):
    return {"resourceType": "Observation", "code": coded(code), "effectiveDateTime": "2026-05-02", **value, **more}


def bmi(value, **more):
    return observation("39156-5", {"valueQuantity": {"value": value, "unit": "kg/m2"}}, **more)


def relative(role, *conditions, status="completed"):
    listed = [{"code": each["code"]} for each in conditions]
    return {"resourceType": "FamilyMemberHistory", "status": status, "relationship": coded(role), "condition": listed}


def bundle(*resources, **more):
    return {"resourceType": "Bundle", "entry": [{"resource": each} for each in (PATIENT, *resources)], **more}


def review(case, policy=GLP1):
    return review_case(policy, parse_case(case, policy, TODAY))


def statuses(case, policy=GLP1):
    return {each.id.removeprefix("PA-E00"): each.status for each in review(case, policy).criteria}


GOUT, MTC, NONE = condition("90560007", "Gout"), condition("255032005"), condition("no-known-problems")


@pytest.mark.parametrize(
    ("values", "status"),
    [
        (["men-2b"], "met"),
        (["Medullary Thyroid Cancer"], "met"),
        (["C-cell carcinoma"], "missing"),
        (["thyroid cancer"], "missing"),
        ([], "not_met"),
    ],
)
def test_a_listed_value_is_matched_or_left_open(values, status):
    assert statuses({"facts": {"history": values}})["7"] == status


def test_the_signer_can_confirm_an_absence():
    case = {"bundle": bundle(GOUT)}
    [suggestion] = [each for each in review(case).suggestions if each.reading.fact == "history"]
    assert statuses(case)["7"] == "missing" and suggestion.quote == "Gout"
    assert statuses(case | {"confirmed": [suggestion.reading.model_dump()]})["7"] == "not_met"


@pytest.mark.parametrize(
    ("resources", "rule", "status"),
    [
        ([NONE], "4", "not_met"),
        ([NONE], "7", "missing"),  # it says nothing of the past
        ([condition("no-problem-info")], "4", "missing"),
        ([relative("SIS", MTC, status="partial")], "8", "met"),
        ([relative("WIFE", MTC)], "8", "missing"),
        ([relative("STPMTH", MTC)], "8", "missing"),
        ([condition("77386006")], "9", "not_met"),
        ([condition("77386006", abatementDateTime="2020")], "9", "missing"),
        ([observation("82810-3", {"valueCodeableConcept": coded("LA26683-5")})], "9", "met"),
        ([observation("82810-3", {"valueCodeableConcept": coded("LA4489-6")})], "9", "missing"),
        ([bmi(35, subject={"identifier": {"system": "mrn", "value": "7"}})], "2", "met"),
        ([bmi(35, subject={"identifier": {"system": "mrn", "value": "8"}})], "2", "missing"),
        ([bmi(35, subject={"reference": "Group/a"})], "2", "missing"),
        ([bmi(35, subject={"reference": "https://elsewhere.example/Patient/a"})], "2", "missing"),
        ([bmi(35, subject={"display": "Someone"})], "2", "missing"),
    ],
)
def test_what_a_bundle_shows(resources, rule, status):
    assert statuses(bundle(*resources))[rule] == status


ICD = "http://hl7.org/fhir/sid/icd-10-cm"
POSITIVE, NEGATIVE = ({"valueCodeableConcept": coded(code)} for code in ("10828004", "260385009"))
NO_TO_ALL = {"pregnant": False, "history": [], "family_history": []}


@pytest.mark.parametrize(
    ("entry", "rule", "status"),
    [
        (condition("O09.292", system=ICD), "9", "conflict"),
        (condition("O21.0", "Mild hyperemesis", ICD), "9", "conflict"),
        (condition("x1", "Twin pregnancy, 14 weeks"), "9", "conflict"),
        (condition("x1", "Twin pregnancy", abatementDateTime="2019"), "9", "met"),
        ({"resourceType": "Encounter", "type": [{"text": "Antenatal visit"}]}, "9", "conflict"),
        ({"resourceType": "Encounter", "type": [{"text": "Antenatal visit"}], "period": {"end": "2019"}}, "9", "met"),
        (observation("2106-3", POSITIVE), "9", "conflict"),
        (observation("2106-3", POSITIVE, effectiveDateTime="2026-01-02"), "9", "conflict"),
        (observation("2106-3", NEGATIVE), "9", "met"),
        (observation("x", {"valueQuantity": {"value": 9000}}) | {"code": {"text": "Serum hCG"}}, "9", "conflict"),
        (condition("77386006", subject={"display": "Somebody"}), "9", "conflict"),
        (condition("E31.20", "Endocrine syndrome", ICD), "7", "conflict"),
        ({"resourceType": "Procedure", "status": "completed", "code": {"text": "Thyroidectomy"}}, "7", "conflict"),
        (condition("999"), "7", "conflict"),  # a bare code may be anything
        (relative("66839005", MTC), "8", "conflict"),
        (relative("no-such-role", MTC), "8", "conflict"),
        (relative("WIFE", MTC), "8", "not_met"),
        (condition("Z80.8", "Family history of medullary thyroid cancer", ICD), "8", "conflict"),
    ],
)
def test_an_entry_that_may_bear_on_a_fact_keeps_a_denial_open(nothing_is_alike, entry, rule, status):
    assert statuses({"facts": NO_TO_ALL, "bundle": bundle(entry)})[rule] == status


@pytest.mark.slow
@pytest.mark.parametrize(("name", "status"), [("Gravid uterus", "conflict"), ("Gout", "met")])
def test_so_does_one_whose_name_is_alike_in_meaning(name, status):
    assert statuses({"facts": {"pregnant": False}, "bundle": bundle(condition("x", name))})["9"] == status


def test_a_result_under_an_unlisted_code_is_read_by_its_name_or_doubted():
    def later(name):
        return bmi(24, effectiveDateTime="2026-05-20") | {"code": coded("local-7", name)}

    assert statuses(bundle(bmi(35), later("Body mass index")))["2"] == "not_met"
    assert statuses(bundle(bmi(35), later("BMI, self-reported")))["2"] == "conflict"
    assert statuses(bundle(relative("27733009", MTC)))["8"] == "met"


def test_a_merged_patient_s_old_record_is_read():
    link = [{"type": "replaced-by", "other": {"reference": "Patient/a"}}]
    old = {"resourceType": "Patient", "id": "b", "birthDate": "2019-03-03", "link": link}
    found = statuses(bundle(old, bmi(35, subject={"reference": "Patient/b"})))
    assert (found["1"], found["2"]) == ("met", "met")


@pytest.mark.parametrize(
    ("kind", "fields", "now", "ever"),
    [
        ("Request", {"status": "active", "intent": "order"}, "met", "met"),
        ("Request", {"status": "active", "intent": "proposal"}, "missing", "missing"),
        ("Request", {"status": "active", "dispenseRequest": {"validityPeriod": {"end": "2024"}}}, "missing", "met"),
        ("Statement", {"status": "active", "effectivePeriod": {"end": "2026-01-31"}}, "missing", "met"),
        ("Statement", {"status": "active", "effectivePeriod": {"end": "2026"}}, "missing", "missing"),
        ("Administration", {"status": "in-progress"}, "met", "met"),
        ("Administration", {"status": "completed", "effectiveDateTime": "2025-02-02"}, "missing", "met"),
        ("Administration", {"status": "not-done"}, "missing", "missing"),
    ],
)
def test_a_medication_counts_while_it_is_taken(kind, fields, now, ever):
    rules = [{"id": name, "text": "Takes it", "fact": name, "has_any": ["orlistat"]} for name in ("now", "ever")]
    facts = {"now": {"fhir": "Medication"}, "ever": {"fhir": "Medication", "history": True}}
    policy = parse_policy({"id": "p", "facts": facts, "rule": {"all": rules}})
    entry = {"resourceType": f"Medication{kind}", "medicationCodeableConcept": {"text": "Orlistat 120 mg"}, **fields}
    assert statuses(bundle(entry), policy) == {"now": now, "ever": ever}


WITH_A_VALUE_SET = """id: p
facts:
  conditions: {values: &v {asthma: {value_set: sets/asthma.json}}}
  family_history: {values: *v}
rule:
  all:
    - {id: own, text: Asthma, fact: conditions, has_any: [asthma]}
    - {id: kin, text: Asthma in the family, fact: family_history, has_any: [asthma]}
"""


@pytest.fixture
def with_value_set(make_pack):
    def make(**fields):
        files = {"p.yaml": WITH_A_VALUE_SET, "sets/asthma.json": json.dumps({"resourceType": "ValueSet", **fields})}
        return load_policy(make_pack(files) / "p.yaml")

    return make


def test_a_value_set_shows_absence_only_in_a_whole_list_of_its_own_system(with_value_set):
    policy = with_value_set(expansion={"contains": [{"contains": [{"system": SNOMED, "code": "195967001"}]}]})
    masked = condition("masked", system="http://terminology.hl7.org/CodeSystem/data-absent-reason")
    assert statuses(bundle(condition("195967001")), policy)["own"] == "met"
    assert statuses(bundle(GOUT, relative("MTH", GOUT)), policy) == {"own": "not_met", "kin": "not_met"}
    unproven = [
        bundle(GOUT, relative("MTH", GOUT), link=[{"relation": "next", "url": "page2"}]),
        bundle(GOUT, relative("MTH", GOUT), total=9),
        bundle(GOUT, masked, relative("MTH", GOUT, status="partial")),
        bundle(condition("J45", system="http://hl7.org/fhir/sid/icd-10"), relative("FTH", status="health-unknown")),
        bundle(condition("no-problem-info"), relative("HUSB", GOUT)),
    ]
    assert {status for each in unproven for status in statuses(each, policy).values()} == {"missing"}


def test_a_value_set_must_list_its_codes_and_come_from_a_file(with_value_set):
    with pytest.raises(PackError, match=r"line 3.*by a rule"):
        with_value_set(compose={"include": [{"system": SNOMED, "filter": [{"op": "is-a"}]}]})
    rule = {"id": "A", "text": "A", "fact": "a", "at_least": 1}
    with pytest.raises(InputError, match="only a policy file"):
        parse_policy({"id": "p", "facts": {"a": {"value_set": "codes.json"}}, "rule": rule})


def test_the_parts_of_a_case_add_up():
    assert statuses({"facts": {"pregnant": True}, "bundle": bundle(bmi(35))}).items() >= {
        ("2", "met"),
        ("9", "not_met"),
    }
    assert (
        statuses({"facts": {"bmi": {"value": 24, "date": "2026-05-01"}}, "bundle": bundle(bmi(35))})["2"] == "conflict"
    )


ENTRIES = [
    *(GOUT, MTC, NONE, condition("38341003"), condition("1", "Tumour of the thyroid"), condition("no-problem-info")),
    *(condition("77386006"), condition("77386006", verificationStatus=coded("provisional"))),
    *(relative("MTH", GOUT), relative("FTH", status="health-unknown"), relative("SIS", MTC), relative("HUSB", MTC)),
    *(bmi(35), bmi(25, effectiveDateTime="2026-05-20"), bmi(25, effectiveDateTime="2026-05-25", status="preliminary")),
    *(bmi(28, effectiveDateTime="2025"), bmi(999, effectiveDateTime="2026-05-30"), bmi(20, subject={"display": "x"})),
]
FACTS = [
    ("age", 17),
    ("bmi", {"value": 33, "date": "2026-05-01"}),
    ("conditions", ["gout"]),
    ("history", []),
    ("family_history", ["MEN 2A"]),
]
PIECES = [("entry", each) for each in ENTRIES] + [("fact", each) for each in FACTS]


def case_of(pieces):
    of = {kind: [piece for its_kind, piece in pieces if its_kind == kind] for kind in ("entry", "fact")}
    return {"facts": dict(of["fact"]), "bundle": bundle(*of["entry"])}


@pytest.fixture
def nothing_is_alike(monkeypatch):
    monkeypatch.setattr(unlisted, "_may_mean", lambda named, fact, term: False)


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES), max_size=6))
def test_removing_information_never_turns_missing_into_a_decision(nothing_is_alike, pieces):
    whole = statuses(case_of(pieces))
    for place in range(len(pieces)):
        less = statuses(case_of(pieces[:place] + pieces[place + 1 :]))
        assert {less[rule] for rule in whole if whole[rule] == "missing"} <= {"missing", "conflict"}


NAMES = [None, "Bunion", "Not pregnant yet", "No thyroid cancer seen", "BMI target", "Hypertension clinic visit"]
UNRECOGNISED = st.builds(
    lambda make, code, name: make(coded(code, name, "urn:local")),
    st.sampled_from(
        [
            lambda code: GOUT | {"code": code},
            lambda code: bmi(35, effectiveDateTime="2026-05-31") | {"code": code},
            lambda code: observation("", NEGATIVE) | {"code": code},
            lambda code: relative("MTH", {"code": code}),
            lambda code: relative("", GOUT) | {"relationship": code},
            lambda code: {"resourceType": "Procedure", "status": "completed", "code": code},
        ]
    ),
    st.from_regex(r"[A-Z]?[0-9]{2}\.9[0-9]x", fullmatch=True).filter(lambda code: code[0] not in "OZ"),
    st.sampled_from(NAMES),
)


@settings(max_examples=100)
@given(st.lists(st.sampled_from(PIECES), max_size=6), UNRECOGNISED)
def test_adding_an_unrecognised_entry_never_settles_an_open_criterion(nothing_is_alike, pieces, entry):
    before, after = statuses(case_of(pieces)), statuses(case_of([*pieces, ("entry", entry)]))
    assert all(after[rule] in (before[rule], "missing", "conflict") for rule in before)
