import csv
import json
from urllib.parse import urlsplit

import pytest
from access_door import bearer, door
from typer.testing import CliRunner

from citedesk.auth.keys import caller_for
from citedesk.commands.keys import keys
from citedesk.errors import InputError, NotFoundError

TABLE = {"pack.yaml": "records: {owner: buyer}", "records.csv": "order,buyer\nR1,ana\nR2,=ben\nR3,ana\n"}


def run(*arguments):
    return CliRunner().invoke(keys, list(arguments), catch_exceptions=False)


def test_create_prints_the_token_alone_and_stores_only_its_hash(make_workspace, home):
    workspace = make_workspace("hr")
    (token,) = run("create", "--role", "user", "--subject", "APP001").stdout.splitlines()
    caller = caller_for(workspace, token)
    assert (caller.subject, caller.role, caller.local) == ("APP001", "user", False)
    listing = run("list").stdout
    assert caller.credential in listing and token not in listing
    assert not any(token.encode() in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_revoke_takes_an_id_a_token_or_a_subject():
    tokens = [run("create", "--role", "staff", "--subject", subject).stdout.strip() for subject in "abccd"]
    first = json.loads(run("list", "--json").stdout)[0]["id"]
    assert [run("revoke", name).stdout for name in (first, tokens[1], "c")] == [
        "Revoked 1 key.\n",
        "Revoked 1 key.\n",
        "Revoked 2 keys.\n",
    ]
    assert [key["subject"] for key in json.loads(run("list", "--json").stdout)] == ["d"]
    with pytest.raises(NotFoundError, match="keys list"):
        run("revoke", "c")


def test_invite_gives_each_owner_a_link_whose_token_never_reaches_the_server_in_a_url(make_pack, make_workspace):
    folder = make_pack(TABLE)
    printed = run("invite", "--pack", str(folder), "--url", "http://localhost/")
    rows = list(csv.DictReader(printed.stdout.splitlines()))
    assert caller_for(make_workspace(folder), printed.stderr.rpartition("#")[2]).role == "admin"
    assert [row["subject"] for row in rows] == ["ana", "'=ben"]
    link = urlsplit(rows[0]["link"])
    with door(make_workspace(folder)) as client:
        page = client.get(link.path)
        assert (link.query, page.status_code, "signing-in.js" in page.text) == ("", 200, True)
        client.post("/auth/sign-in", headers=bearer(link.fragment))
        assert client.get("/auth/me").json() == {"subject": "ana", "role": "user", "local": False}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["create", "--role", "user", "--subject", " "], "A subject is"),
        (["create", "--role", "user", "--subject", "local"], "the desk's own"),
        (["invite", "--subject", "APP999"], "No row is owned by APP999"),
        (["invite", "--url", "desk.example.org"], "--url"),
        (["invite", "--pack", "market"], "no table of people"),
    ],
)
def test_a_mistake_is_explained_and_leaves_the_desk_open(make_workspace, arguments, cause):
    with pytest.raises(InputError, match=cause):
        run(*arguments)
    with door(make_workspace("hr")) as client:
        assert client.get("/auth/me").json()["local"]
