from datetime import timedelta

import pytest
from small_desks import router_client

from citedesk.admin.backups import restore_backup, write_backup
from citedesk.admin.retention import apply_retention, forget
from citedesk.errors import ConflictError, ForbiddenError, InputError, NotFoundError
from citedesk.rules import saved
from citedesk.storage.database import now
from citedesk.web.routes.rules import router

POLICY = "id: p\nrule: {id: A, text: Adult, fact: age, at_least: 18}"
CASE = {"patient": {"name": "Rosa Quist", "id": "71"}}


@pytest.fixture
def workspace(make_workspace, make_pack):
    return make_workspace(make_pack({"pack.yaml": "rules: {}", "policies/p.yaml": POLICY}))


def client_for(workspace, role="staff"):
    return router_client(router, "nia", workspace, role)


def save(client, number="71"):
    return client.post("/cases", json={"case": {"patient": {"id": number}}}).json()["id"]


def test_a_case_is_saved_completed_and_signed_and_then_stays_as_it_is(workspace, monkeypatch):
    client = client_for(workspace)
    first = client.post("/cases", json={"case": CASE, "request": "Wegovy"}).json()
    path, complete = f"/cases/{first['id']}", {"case": CASE | {"facts": {"age": 42}}, "request": "Wegovy"}
    assert (first["decision"], first["patient"], first["signer"]) == ("incomplete", "Rosa Quist, no. 71", None)
    assert client.put(path, json=complete | {"revision": 1}).json()["decision"] == "met"
    with pytest.raises(ConflictError, match="Somebody else has changed"):
        client.post(f"{path}/signature", json={"revision": 1})
    with monkeypatch.context() as later, pytest.raises(ConflictError, match="earlier day"):
        later.setenv("CITEDESK_TODAY", "2099-01-01")
        client.post(f"{path}/signature", json={"revision": 2})
    client.post(f"{path}/signature", json={"revision": 2})
    with pytest.raises(ConflictError, match="nia has signed"):
        client.put(path, json={"case": CASE, "revision": 3})
    assert [(each["decision"], each["signer"]) for each in client.get("/cases").json()] == [("met", "nia")]
    with pytest.raises(InputError, match="patient's number"):
        client.post("/cases", json={"case": {"facts": {"age": 42}}})


def test_only_staff_see_saved_cases(workspace):
    client, case_id = client_for(workspace, "user"), save(client_for(workspace))
    for route in (route for route in router.routes if route.path.startswith("/cases")):
        with pytest.raises(ForbiddenError):
            client.request(min(route.methods), route.path.format(case_id=case_id), json={})


def test_forgetting_deleting_retention_and_backups_cover_them(workspace, tmp_path, monkeypatch):
    client = client_for(workspace)
    _, deleted, kept = (save(client, number) for number in ("71", "72", "73"))
    client.post(f"/cases/{kept}/signature", json={"revision": 1})
    write_backup(workspace, tmp_path / "desk.zip")
    assert forget(workspace, "71")["saved cases"] == forget(workspace, "nia")["saved cases"] == 1
    client.delete(f"/cases/{deleted}")
    restore_backup(workspace, tmp_path / "desk.zip", replace=True)
    assert [(each.id, each.signer) for each in saved.listing(workspace)] == [(kept, "a former member of staff")]
    assert apply_retention(workspace)["saved cases"] == 0
    monkeypatch.setattr("citedesk.admin.retention.now", lambda: now() + timedelta(days=366))
    apply_retention(workspace)
    with pytest.raises(NotFoundError):
        client.get(f"/cases/{kept}")
