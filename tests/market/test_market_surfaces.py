"""The command, the routes, and a table or signal that changes under a running desk."""

import io
import json
from contextlib import closing

import openpyxl
import pytest
import yaml
from market_packs import MAPPING, TABLE, analysis_of, signal
from small_desks import router_client

from analytics_tool import market_lookup
from citedesk.commands.market import market
from citedesk.errors import ForbiddenError, InputError, NotFoundError
from citedesk.library.store import Library
from citedesk.lookups import Question
from citedesk.market import store
from citedesk.market.answers import Answer
from citedesk.market.check import check
from citedesk.market.requests import Asked, Request
from citedesk.packs.pack import load_pack
from citedesk.schemas import Caller
from citedesk.web.routes.market import router


@pytest.fixture
def pack(make_pack):
    return make_pack(
        {"pack.yaml": yaml.safe_dump({"market": MAPPING}), "market.csv": TABLE, "docs/signals/tax.md": signal()}
    )


def client_for(workspace, role="staff"):
    return router_client(router, "someone", workspace, role)


def test_the_command_and_the_route_give_the_same_json(pack, make_workspace, capsys):
    market(str(pack), as_json=True)
    printed = json.loads(capsys.readouterr().out)
    assert printed == client_for(make_workspace(pack)).get("/market").json()
    spaces = {space["label"]: space for space in printed["spaces"]}
    assert len(spaces) == 8
    assert [spaces["Gum"][key] for key in ("level", "value", "growth", "hhi", "score")] == ["item", 1, 0, 10_000, None]


def test_the_workbook_keeps_text_as_text(pack, tmp_path, capsys):
    market(str(pack), xlsx=tmp_path / "out.xlsx")
    assert "=Nuts" in capsys.readouterr().out
    cells = [cell for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx") for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "=Nuts"} == {"s"}


def test_the_command_refuses_what_it_cannot_do(pack, make_pack):
    with pytest.raises(InputError, match="own table"):
        market(str(pack), xlsx=pack / "market.csv")
    with pytest.raises(NotFoundError, match="levels are aisle, item"):
        market(str(pack), level="shelf")
    with pytest.raises(NotFoundError, match="no market table"):
        market(str(make_pack({"a.md": "Text."}, "plain")))


def test_the_routes(pack, make_workspace):
    client = client_for(make_workspace(pack))
    detail = client.get("/market/space", params={"label": "coffee"}).json()
    assert sum(line["points"] for line in detail["breakdown"]) == pytest.approx(detail["space"]["score"])
    assert (detail["lines"], detail["competitors"][0]["share"]) == ([5, 6], 0.8)
    assert detail["signals"][0]["file"] == "signals/tax.md"
    assert (
        client.post("/market/scores", json={"weights": {"competition": 1}}).json()["spaces"][0]["label"] == "Green tea"
    )
    assert client.post("/market/scores", json={"weights": {"competition": 0.5}}).status_code == 422
    assert "Ranking" in openpyxl.load_workbook(io.BytesIO(client.get("/market/export").content))


def test_a_person_s_weights_hold_in_the_ranking_the_drawer_the_workbook_and_chat(pack, make_workspace, capsys):
    workspace, weights = make_workspace(pack), {"weights": {"competition": 1}}
    client, tool = client_for(workspace), market_lookup(workspace)

    def chat(subject):
        return tool.answer(Asked(task="rank"), Question("", caller=Caller(subject=subject, role="staff")))

    usual = client.get("/market", params={"level": "item"}).json()["spaces"][0]
    client.put("/market/weights", json=weights)
    first = client.get("/market", params={"level": "item"}).json()["spaces"][0]
    assert first["label"] == "Green tea" != usual["label"] and first["sensitivity"]["best_rank"] == 1
    assert client.get("/market/space", params={"label": "Green tea"}).json()["space"] == first
    book = openpyxl.load_workbook(io.BytesIO(client.get("/market/export", params={"level": "item"}).content))
    assert book["Ranking"]["C2"].value == "Green tea"
    assert "1. Green tea" in chat("someone").text and "competition 100%" in chat("someone").text
    assert f"1. {usual['label']}" in chat("another").text

    client.put("/market/scenarios/open/field", json=weights)
    client.delete("/market/weights")
    assert client.get("/market", params={"level": "item"}).json()["spaces"][0] == usual
    assert client.get("/market/scenarios").json() == {"open/field": {"competition": 1}}
    market(str(pack), level="item", scenario="open/field", as_json=True)
    assert json.loads(capsys.readouterr().out)["spaces"][0] == first


def test_a_total_includes_the_combinations():
    analysis = analysis_of(TABLE + "Drinks,Coffee + Milk,Cask,1,1,7,1,1\nDrinks,Iced coffee + Milk,Cask,1,1,9,1,1\n")
    answer = Answer(analysis)
    answer.add(Request(spaces=[("item", "Coffee")], figures=["value"]))
    assert "With the 1 combination that it is part of, it is 307." in answer.evidence().text


@pytest.mark.parametrize("route", router.routes, ids=lambda route: route.path)
def test_every_route_is_for_staff(pack, make_workspace, route):
    with pytest.raises(ForbiddenError):
        client_for(make_workspace(pack), "user").request(min(route.methods), route.path)


def test_the_table_is_read_again_only_when_its_bytes_change(pack, make_workspace, monkeypatch):
    reads, load_rows = [], store.load_rows
    monkeypatch.setattr(store, "load_rows", lambda *given: reads.append(1) or load_rows(*given))
    workspace = make_workspace(pack)
    first = store.current_analysis(workspace)
    (pack / "market.csv").write_text(TABLE)
    assert store.current_analysis(workspace) is first
    store._store.cache_clear()  # a restart
    assert store.current_analysis(workspace).whole == first.whole
    assert len(reads) == 1
    (pack / "market.csv").write_text(TABLE.replace("240", "1240"))
    assert store.current_analysis(workspace).whole.value == first.whole.value + 1000


def test_a_broken_table_is_reported_in_chat(pack, make_workspace):
    (pack / "market.csv").write_text(TABLE.replace("maker", "seller"))
    tool, question = market_lookup(make_workspace(pack)), Question("Which spaces should we prioritise?")
    assert tool.answer(tool.read("market", question), question).outcome == "unknown"
    assert "no column 'maker'" in tool.answer(tool.read("market", question), question).text


@pytest.mark.slow
def test_uploaded_and_deleted_signals_count_at_once(pack, make_workspace):
    workspace = make_workspace(pack)
    assert list(store.current_analysis(workspace).signals) == ["S1"]
    with closing(Library(workspace)) as library:
        library.sync(refine=False)
        library.put("signals/new.md", signal("S2").encode())
        library.delete("signals/tax.md")
    assert list(store.current_analysis(workspace).signals) == ["S2"]


@pytest.mark.slow
def test_the_bundled_pack_is_sound_and_answers_its_examples(make_workspace):
    pack = load_pack("market")
    assert check(pack) == []
    tool = market_lookup(make_workspace("market"))
    for example in pack.config.examples:
        assert tool.answer(tool.read("market", Question(example)), Question(example)).outcome == "answered"
