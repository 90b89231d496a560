"""One patient a case, dates, worked-out values, and the signer's last word. The inputs are synthetic."""

import base64
import json
from datetime import date

import pytest

from citedesk.errors import InputError
from citedesk.packs.pack import load_pack
from citedesk.rules.case_files import parse_case
from citedesk.rules.catalogue import find_policy
from citedesk.rules.policy_files import parse_policy
from citedesk.rules.review import review_case

GLP1 = find_policy(load_pack("prior_auth"), None)
ROSA = {
    "resourceType": "Patient",
    "id": "r",
    "name": [{"given": ["Rosa", "M"], "family": "Quist"}],
    "identifier": [{"system": "mrn", "value": "71"}],
    "birthDate": "1984-02-11",
    "gender": "female",
}


def review(case, as_of=date(2026, 6, 1)):
    return review_case(GLP1, parse_case(case, GLP1, as_of))


def line(case, number, **more):
    return review(case, **more).draft.splitlines()[number]


def dated(value, day="2026-05-04"):
    return {"value": value, "date": day}


def files(*patients):
    bundles = [json.dumps({"resourceType": "Bundle", "entry": [{"resource": each}]}).encode() for each in patients]
    return {"files": [{"name": f"{n}.json", "base64": base64.b64encode(b).decode()} for n, b in enumerate(bundles)]}


@pytest.mark.parametrize(
    "other",
    [
        ROSA | {"name": [{"given": ["Ines"], "family": "Quist"}]},
        ROSA | {"identifier": [{"system": "mrn", "value": "72"}]},
        ROSA | {"birthDate": "1984-11-02"},
        ROSA | {"gender": "male"},
        {"resourceType": "Patient", "id": "s"},
        {"resourceType": "Condition", "subject": {"reference": "Patient/s"}},
    ],
)
def test_two_patients_bundles_never_add_up(other):
    with pytest.raises(InputError, match=r"0\.json and 1\.json are about different people"):
        review(files(ROSA, other))


def test_one_patient_s_bundles_from_two_servers_do_and_the_draft_names_her():
    elsewhere = ROSA | {"id": "9", "name": [{"text": "QUIST, Rosa"}], "identifier": [{"system": "x", "value": "5"}]}
    assert "for Rosa M Quist, born 1984-02-11, no. 71" in line(files(ROSA, elsewhere), 0)


def test_a_value_that_can_go_out_of_date_needs_a_date():
    assert line({"facts": {"bmi": 33}}, 2).startswith('Missing: BMI of 30 or more ("BMI: 33" not used: it has no date')
    assert line({"facts": {"bmi": dated(33)}}, 2).startswith("Met:")
    assert line({"facts": {"bmi": [dated(33), 24]}}, 2).startswith("Conflict:")


def test_height_and_weight_give_a_bmi_with_its_working():
    facts = {"height": "160 cm", "weight": dated("185 lb")}
    assert "Met: BMI of 30 or more (BMI = weight 83.91 kg / (height 1.6 m)^2 = 32.78" in line({"facts": facts}, 2)
    assert line({"facts": facts | {"weight": dated(84, "2024-01-01")}}, 2).startswith("Missing:")
    assert line({"facts": facts | {"weight": 84, "height": dated(1.6)}}, 2).startswith("Missing:")
    assert line({"facts": facts | {"bmi": dated(24)}}, 2).startswith("Conflict:")


def test_a_product_s_factors_must_be_declared():
    rule = {"id": "A", "text": "Large", "fact": "area", "at_least": 9}
    with pytest.raises(InputError, match="side must be a measured fact"):
        parse_policy({"id": "p", "facts": {"area": {"product_of": {"side": 2}}}, "rule": rule})


def test_the_signer_picks_a_side_and_that_holds_only_for_what_they_saw():
    case = {"facts": {"bmi": [dated(32.1), dated(26.4)]}}
    case["confirmed"] = [next(each.reading for each in review(case).suggestions if each.reading.values == [32.1])]
    assert line(case, 2).startswith("Met:") and 'in place of "BMI: 26.4 on 2026-05-04"' in line(case, 2)
    assert line(case, 2, as_of=date(2027, 6, 1)).startswith("Missing:")
    assert line(case | {"facts": {"bmi": [*case["facts"]["bmi"], dated(22)]}}, 2).startswith("Conflict:")
    changed = review(case | {"facts": {"bmi": dated(21)}})
    assert changed.lapsed == [0] and changed.criteria[1].status == "not_met"


def test_the_signer_overrules_part_of_a_list():
    ruling = {"fact": "history", "values": ["MTC"], "holds": False, "settles": ["personal history: MTC"]}
    said = line({"facts": {"history": ["MTC"]}, "confirmed": [ruling]}, 7)
    assert said.startswith("Not met") and 'no MTC, set by the signer, in place of "personal history: MTC"' in said
