import json

import pytest
import typer
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from api import create_app
from citedesk.commands.review import review
from citedesk.errors import CitedeskError, PackError
from citedesk.packs.pack import load_pack
from citedesk.rules.check import check

POLICY = """id: example
title: Example policy
rule:
  all:
    - {id: E1, text: Aged 18 or over, fact: age, at_least: 18}
    - any:
        - {id: E2, text: BMI of 30 or more, fact: bmi, at_least: 30}
        - {id: E3, text: Has a listed condition, fact: conditions, has_any: [hypertension, diabetes]}
    - {id: E4, text: No contraindication, fact: contraindicated, equals: false}
"""
CASE = '{"facts": {"age": 44, "contraindicated": [true, false]}}'


@pytest.fixture
def run(make_pack):
    app = typer.Typer()
    app.command()(review)

    def run(policy=POLICY, case=CASE, *flags, files=None, name="case.json"):
        folder = make_pack({"policy.yaml": policy, **(files or {name: case})})
        return CliRunner().invoke(app, ["--policy", f"{folder}/policy.yaml", "--case", f"{folder}/{name}", *flags])

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_has_every_criterion_and_the_draft(run, encoding):
    result = run(POLICY.replace("\n", "\r\n").encode(encoding), CASE.encode(encoding), "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["decision"]) == (0, "incomplete")
    assert [each["status"] for each in found["criteria"]] == ["met", "missing", "missing", "conflict"]
    assert found["criteria"][0]["evidence"][0]["value"] == 44
    assert run().stdout == found["draft"] + "\n"


@pytest.mark.slow
def test_a_folder_gives_a_table_and_a_bad_file_holds_up_no_other(run):
    result = run(files={"cases/a.json": CASE, "cases/b.txt": "17M", "cases/c.json": "{"}, name="cases")
    rows = [line.split()[:2] for line in result.stdout.splitlines()[1:]]
    assert rows == [["a.json", "incomplete"], ["b.txt", "not_met"], ["c.json", "error"]]
    assert "c.json, line 1" in str(result.exception)


@pytest.mark.parametrize(
    ("policy", "case", "message"),
    [
        (POLICY.replace("E3", "E2"), CASE, "line 8, rule.all[1].any[1]: the id E2 is repeated"),
        (POLICY.replace("at_least: 30", "atleast: 30"), CASE, "line 7, rule.all[1].any[0].atleast: E2 has an unknown"),
        (POLICY.replace("at_least: 30", "at_least: high"), CASE, "E2: at_least takes a number"),
        (POLICY.replace("hypertension", "no"), CASE, "mixes kinds"),
        (POLICY + "facts:\n  bmii: {unit: kg}\n", CASE, "did you mean bmi"),
        ("id: a\nrule: &top\n  all:\n    - not: *top\n", CASE, "line 4, rule.all[0].not: a cycle of YAML anchors"),
        ("id: a\nrule: {all: []}", CASE, "at least one node"),
        ("id: a\nrule: " + "{not: " * 120 + "}" * 120, CASE, "more than 100 levels"),
        (POLICY, '{"facts": {"age": "forty"}}', 'age is "forty", where a number belongs'),
        (POLICY, '{"facts": {"age": [44, true]}}', "age is true, where a number belongs"),
        (POLICY, '{"facts": {"age": NaN}}', "where a number belongs"),
        (POLICY, '{"facts": {"age": "44 kg"}}', "cannot be converted"),
        (POLICY, '{"facts": {"contraindicated": "maybe"}}', "where true or false belongs"),
        (POLICY, '{"facts": {"age": 44, "age": 12}}', "age is given twice"),
        (POLICY, '{"age": 44}', "not a case"),
    ],
)
def test_errors_name_the_place(run, policy, case, message):
    error = run(policy, case).exception
    assert isinstance(error, CitedeskError) and message in str(error)


def test_check(make_pack):
    assert check(load_pack("hr")) == check(load_pack("prior_auth")) == []
    files = {"pack.yaml": "rules: {}", "policies/a.yaml": POLICY.replace("fact: age", "source: gone.md, fact: age")}
    assert "gone.md" in check(load_pack(make_pack(files)))[0]
    with pytest.raises(PackError, match="both have the id example"):
        check(load_pack(make_pack(files | {"policies/b.yaml": POLICY})))


@pytest.mark.slow
def test_over_http(make_workspace):
    workspace = make_workspace("prior_auth")
    with TestClient(create_app(workspace), base_url="http://localhost", client=("127.0.0.1", 1)) as client:
        [form] = client.get("/policies").json()
        assert len(form["criteria"]) == 9 and form["mermaid"].startswith("flowchart")
        assert form["facts"][1] | {"name": "bmi", "kind": "number", "unit": "kg/m2"} == form["facts"][1]

        assert client.post("/review", json={"policy": form["id"], "case": "17M"}).json()["decision"] == "not_met"
        inline = {"id": "p", "rule": {"id": "A", "text": "Adult", "fact": "age", "at_least": 18}}
        assert (
            client.post("/review", json={"policy": inline, "case": {"facts": {"age": 44}}}).json()["decision"] == "met"
        )
        path = str(workspace.pack.path("policies/glp1_weight_management.yaml"))
        assert client.post("/review", json={"policy": path, "case": "17M"}).status_code == 404
        refused = client.post("/review", json={"case": {"facts": {"bmi": "high"}}})
        assert refused.status_code == 422 and 'BMI is "high"' in refused.json()["detail"]

        repeated = '{"case": {"facts": {"age": 44, "age": 12}}}'
        refused = client.post("/review", content=repeated, headers={"Content-Type": "application/json"})
        assert refused.status_code == 422 and "age is given twice" in refused.json()["detail"]

        def ask(query):
            return client.post("/ask", json={"session_id": "s", "query": query}).json()

        assert ask("Check this case: 44F, BMI 31.2")["outcome"] == "needs_input"
        answer = ask("2 months")
        assert answer["outcome"] == "answered" and answer["decision"] == "not_met"
        assert answer["final_answer"].endswith(answer["evidence"][0]["review"]["draft"])
