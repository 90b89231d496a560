"""No query, however it was made, shows a row or a field that its caller may not see."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citedesk.errors import InputError
from citedesk.queries.query import Condition, Order, Query, Term
from citedesk.records.answers import Answerer
from citedesk.records.store import record_store
from citedesk.schemas import Caller
from citedesk.storage.workspace import open_workspace

YAML = """records:
  file: people.csv
  id: id
  fields: [name, boss, pay, note, site]
  manager: boss
  staff_fields: [note]
  private_fields: [pay]
  team_fields: [boss, pay, note]
  links: {site: sites}
  tables:
    loans: {file: loans.csv, id: id, owner: person, staff_fields: [checker], team_fields: [days, checker],
      links: {person: people, tool: tools, checker: tools}}
    fines: {file: fines.csv, owner: loan, team_fields: [amount], links: {loan: loans}}
    tools: {file: tools.csv, id: id, audience: everyone, staff_fields: [cost]}
    sites: {file: sites.csv, id: id}
"""


def files(other):
    """What P1 may see is the same whatever `other` is. P2 reports to P1, who sees their team fields."""
    return {
        "pack.yaml": YAML,
        "people.csv": "id,name,boss,pay,note,site,secret\n"
        f"P1,Ana,,100,n{other},S1,s{other}\nP2,Bo,P1,{200 + other},n,S{other},s\nP3,Cy{other},P2,{50 * other},n,S2,s\n",
        "loans.csv": "id,person,tool,checker,days\n"
        f"L1,P1,T1,T{other},3\nL2,P1,T2,T1,5\nL3,P3,T{other},T1,{other}\nL4,P2,T{other},T{other},11\n",
        "fines.csv": "loan,amount\nL1,7\nL1,8\nL4,6\n" + "L3,9\n" * other,
        "tools.csv": f"id,name,cost\nT1,Saw,{other}\nT2,Awl,{3 - other}\n",
        "sites.csv": f"id,name\nS1,Quay{other}\nS2,Hill\n",
    }


@pytest.fixture(scope="module")
def worlds(tmp_path_factory):
    opened = []
    only_pay = files(1) | {"people.csv": re.sub(r",(201|50),", ",7,", files(1)["people.csv"])}
    for content in (files(1), files(2), only_pay):
        folder = tmp_path_factory.mktemp("pack")
        for name, text in content.items():
            (folder / name).write_text(text)
        opened.append(open_workspace(folder, tmp_path_factory.mktemp("home")))
    yield opened
    for workspace in opened:
        workspace.database.dispose()


TEXTS = "people.id people.name people.boss people.note people.site people.secret loans.id loans.person loans.tool"
TEXTS = [*TEXTS.split(), "loans.checker", "fines.loan", "tools.id", "tools.name", "sites.name", "people.boss name"]
NUMBERS = ["people.pay", "loans.days", "fines.amount", "tools.cost"]
TABLES = st.sampled_from(["people", "loans", "fines", "tools", "sites"])
one_of, some = st.sampled_from, lambda items, most=2: st.lists(items, max_size=most)
columns = st.builds(Term, column=one_of(TEXTS + NUMBERS * 2))
figures = st.builds(Term, column=one_of(NUMBERS), function=one_of(["sum", "avg", "max"]))
figures |= st.builds(Term, column=TABLES, function=st.just("count"))
values = st.lists(one_of(["P1", "P2", "P3", "L1", "L3", "T1", "Ana", "Bo", "Cy1", "Quay1"]), min_size=1, max_size=2)
tests = st.builds(Condition, test=st.just("="), column=one_of(TEXTS), values=values, negated=st.booleans())
tests |= st.builds(Condition, test=st.just("="), column=one_of(["people.id", "loans.id", "people.name"]), values=values)
tests |= st.builds(Condition, test=st.just(">"), column=one_of(NUMBERS), values=one_of([[1], [75], [201]]))
tests |= st.builds(Condition, test=st.just(">"), column=one_of(NUMBERS), against=figures)
conditions = tests | st.builds(Condition, test=st.just("any"), of=st.lists(tests, min_size=1, max_size=2))
conditions |= st.builds(Condition, test=st.just("exists"), column=TABLES, of=some(tests, 1), negated=st.booleans())
common = {
    "table": TABLES,
    "where": some(conditions),
    "whose": one_of(["anyone", "mine", "mine", "my_reports"]),
    "joins": one_of([["loans.tool"], ["loans.checker"]]),
    "by_name": st.booleans(),
}
queries = st.builds(Query, select=some(columns), order_by=some(st.builds(Order, by=columns), 1), **common)
queries |= st.builds(Query, select=st.lists(figures, min_size=1, max_size=1), group_by=some(one_of(TEXTS), 1), **common)


def reply(workspace, caller, query):
    try:
        return Answerer(workspace, record_store(workspace).current(), caller).answer(query).model_dump()
    except InputError as error:
        return {"error": str(error)}


@settings(max_examples=300)
@given(queries)
def test_what_a_caller_may_not_see_changes_no_reply(worlds, query):
    """So it shows neither in a cell nor through a count, an order, a join or an error."""
    one, other, only_pay = worlds
    user, staff = Caller(subject="P1", role="user"), Caller(subject="P1", role="staff")
    assert reply(one, user, query) == reply(other, user, query)
    assert reply(one, staff, query) == reply(only_pay, staff, query)


def ask(worlds, role, table, select=(), **fields):
    query = Query(table=table, select=[Term(column=name) for name in select], joins=["loans.tool"], **fields)
    return reply(worlds[0], Caller(subject="P1", role=role), query)


def test_what_is_open_is_answered(worlds):
    assert "Saw" in ask(worlds, "user", "loans", ["tools.name"], whose="mine")["text"]
    assert "Awl" in ask(worlds, "user", "tools")["text"]
    assert len(ask(worlds, "user", "fines", ["fines.amount"], whose="mine")["records"]) == 2
    assert "Bo (P2)" in ask(worlds, "user", "people", whose="my_reports")["text"]
    team = [Condition(test="exists", column="people")]
    assert "11" in ask(worlds, "user", "loans", ["loans.days"], whose="my_reports", where=team)["text"]
    for name, outcome in (("Bo", "answered"), ("Cy1", "unknown")):
        named = [Condition(test="=", column="people.name", values=[name])]
        assert ask(worlds, "user", "loans", ["loans.days"], where=named)["outcome"] == outcome
    assert "100" in ask(worlds, "staff", "people", ["people.pay"], whose="mine")["text"]
    assert "201" in ask(worlds, "admin", "people", ["people.pay"])["text"]
    for role, table, select, whose in [
        ("user", "people", ["people.pay"], "my_reports"),
        ("user", "people", ["people.note"], "my_reports"),
        ("user", "loans", ["loans.tool"], "my_reports"),
        ("user", "people", ["sites.name"], "mine"),
        ("user", "loans", [], "anyone"),
        ("staff", "people", ["people.pay"], "anyone"),
    ]:
        assert ask(worlds, role, table, select, whose=whose)["outcome"] == "refused"


def test_an_e_mail_address_owns_its_rows_in_any_case(make_pack, make_workspace):
    table = "id,who\n1,Ana@Example.org\n2,Bo\n"
    pack = make_pack({"pack.yaml": "records: {file: t.csv, owner: who}", "t.csv": table})
    records = record_store(make_workspace(pack)).current()
    assert [records.rows_of("t", who) for who in ("ANA@example.org", "Bo", "bo")] == [[0], [1], []]
