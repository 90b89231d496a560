from datetime import timedelta

import pytest
import sqlalchemy as sa
from access_door import SOCKET, bearer, door, exchange
from starlette.testclient import WebSocketDenialResponse

from citedesk.auth import keys
from citedesk.errors import InputError

NOT_LOCAL = [
    {"Host": "desk.example.org"},
    {"Host": "localhost.example.org"},
    {"Host": "[::1"},
    {"Origin": "https://example.org"},
    {"Origin": "http://localhost:3000"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"},
    {"X-Forwarded-For": "127.0.0.1"},
    {"X-Forwarded-Proto": "https"},
    {"Forwarded": "for=192.0.2.1"},
    {"X-Real-IP": "192.0.2.1"},
]


@pytest.fixture
def workspace(make_workspace):
    return make_workspace("hr")


@pytest.fixture
def client(workspace):
    with door(workspace) as client:
        yield client


def handshake(client, headers):
    try:
        with client.websocket_connect(SOCKET, headers=dict(headers)):
            return 101
    except WebSocketDenialResponse as denial:
        return denial.status_code


def test_without_keys_the_person_at_the_machine_is_admin(client):
    for headers in ({}, {"Host": "127.0.0.1:8000"}, {"Host": "[::1]:8000"}, {"Origin": "http://localhost"}):
        assert client.get("/auth/me", headers=headers).json() == {"subject": "local", "role": "admin", "local": True}
        assert handshake(client, headers) == 101


def test_without_keys_everyone_else_is_told_what_to_run(client, workspace):
    for headers in NOT_LOCAL:
        reply = client.get("/auth/me", headers=headers)
        assert (reply.status_code, handshake(client, headers)) == (401, 401), headers
        assert "citedesk keys create" in reply.json()["detail"]
    with door(workspace, address="192.0.2.1") as remote:
        assert [remote.get(path).status_code for path in ("/auth/me", "/health", "/")] == [401, 200, 200]


def test_the_first_key_locks_the_desk_for_good(client, workspace):
    with client.websocket_connect(SOCKET) as socket:
        assert exchange(socket) == "local"
        token = keys.create_key(workspace, "staff", "asha")
        assert exchange(socket) == 401
    assert client.get("/auth/me").json()["sign_in"] == ["key"]
    assert client.get("/auth/me", headers=bearer(token)).json() == {"subject": "asha", "role": "staff", "local": False}
    keys.revoke(workspace, token)
    assert client.get("/auth/me").status_code == 401


def test_only_a_live_key_of_this_pack_in_the_header_opens_it(client, workspace, make_workspace):
    good = keys.create_key(workspace, "admin", "asha")
    expired = keys.create_key(workspace, "admin", "asha", timedelta(seconds=-1))
    foreign = keys.create_key(make_workspace("market"), "admin", "asha")
    for token in (expired, foreign, good[:-1], "", keys.list_keys(workspace)[0].id):
        assert client.get("/auth/me", headers=bearer(token)).status_code == 401
    assert client.get("/auth/me", params={"token": good, "access_token": good}).status_code == 401


def test_a_key_becomes_a_cookie_that_scripts_and_other_sites_cannot_use(client, workspace):
    token = keys.create_key(workspace, "user", "APP001")
    cookie = client.post("/auth/sign-in", headers=bearer(token)).headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=strict" in cookie and token not in cookie
    own = {"Origin": "http://localhost"}
    assert (client.post("/ask", headers=own).status_code, handshake(client, own)) == (200, 101)
    for foreign in ({"Origin": "https://example.org"}, {"Origin": "http://localhost:3000"}):
        assert (client.post("/ask", headers=foreign).status_code, handshake(client, foreign)) == (403, 403)
    assert client.post("/auth/sign-in").status_code == 422  # a cookie cannot renew itself


def test_behind_a_tls_proxy_the_cookie_is_secure_and_the_public_origin_is_its_own(workspace, monkeypatch):
    monkeypatch.setenv("CITEDESK_PUBLIC_URL", "https://Desk.example.org/")
    with door(workspace) as client:
        reply = client.post("/auth/sign-in", headers=bearer(keys.create_key(workspace, "user", "APP001")))
        headers = {"Cookie": reply.headers["set-cookie"].partition(";")[0], "Origin": "https://desk.example.org"}
        assert "Secure" in reply.headers["set-cookie"]
        assert client.post("/ask", headers=headers).status_code == 200


def test_a_mistaken_public_address_stops_the_start(workspace, monkeypatch):
    monkeypatch.setenv("CITEDESK_PUBLIC_URL", "desk.example.org")
    with pytest.raises(InputError, match="CITEDESK_PUBLIC_URL"), door(workspace):
        pass


@pytest.mark.parametrize("ending", ["revoked", "signed out", "twelve hours"])
def test_a_sign_in_ends_on_open_sockets_too(client, workspace, monkeypatch, ending):
    token = keys.create_key(workspace, "user", "APP001")
    stolen = {"Cookie": client.post("/auth/sign-in", headers=bearer(token)).headers["set-cookie"].partition(";")[0]}
    with client.websocket_connect(SOCKET) as socket:
        assert exchange(socket) == "APP001"
        if ending == "revoked":
            keys.revoke(workspace, token)
        elif ending == "signed out":
            assert client.post("/auth/sign-out").status_code == 204
        else:
            later = keys.now() + keys.SIGN_IN_LIFETIME
            monkeypatch.setattr(keys, "now", lambda: later)
        assert exchange(socket) == 401
    assert client.get("/auth/me", headers=stolen).status_code == 401
    assert client.get("/auth/me", headers=bearer(token)).status_code == (401 if ending == "revoked" else 200)


def test_a_sign_in_does_not_outlive_its_invitation(workspace, monkeypatch):
    cookie = keys.sign_in(
        workspace, keys.create_key(workspace, "user", "APP001", timedelta(hours=1), "invitation")
    ).token
    assert keys.caller_for(workspace, cookie).subject == "APP001"
    later = keys.now() + timedelta(hours=2)
    monkeypatch.setattr(keys, "now", lambda: later)
    with pytest.raises(keys.UnauthorizedError):
        keys.caller_for(workspace, cookie)


def test_while_the_database_is_down_requests_get_503_and_health_does_not_notice(client, workspace):
    def refuse(*_):
        raise sa.exc.OperationalError("connect", None, OSError("connection refused"))

    with client.websocket_connect(SOCKET) as socket:
        sa.event.listen(workspace.database, "engine_connect", refuse)
        reply = client.post("/ask")
        assert (reply.status_code, exchange(socket), client.get("/health").status_code) == (503, 503, 200)
        assert int(reply.headers["Retry-After"]) > 0
        sa.event.remove(workspace.database, "engine_connect", refuse)
        assert (client.post("/ask").status_code, exchange(socket)) == (200, "local")
