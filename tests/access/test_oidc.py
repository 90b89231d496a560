import httpx
import pytest
from access_door import SOCKET, door, exchange
from oidc_issuer import CLIENT_ID, CLIENT_SECRET, oidc_issuer

from citedesk.auth import keys
from citedesk.errors import InputError


@pytest.fixture(scope="module")
def running_issuer():
    with oidc_issuer() as issuer:
        yield issuer


@pytest.fixture
def issuer(running_issuer):
    running_issuer.claims, running_issuer.forged = {"roles": ["staff"]}, False
    return running_issuer


@pytest.fixture
def desk(issuer, make_workspace, monkeypatch):
    def start(**settings):
        defaults = {"ISSUER": issuer.url, "CLIENT_ID": CLIENT_ID, "CLIENT_SECRET": CLIENT_SECRET}
        for name, value in (defaults | settings).items():
            monkeypatch.setenv(f"CITEDESK_OIDC_{name}", value)
        return door(make_workspace("hr"))

    return start


def callback_url(client):
    with httpx.HTTPTransport(verify=False) as browser:  # plain HTTP on loopback, so no certificates need loading
        sign_in = httpx.Request("GET", client.get("/auth/oidc/login").headers["location"])
        return browser.handle_request(sign_in).headers["location"]


def test_staff_sign_in_through_their_provider_until_they_are_revoked(desk):
    with desk() as client:
        assert client.get("/auth/me").json()["sign_in"] == ["key", "oidc"]  # and the local machine is not admin
        reply = client.get(callback_url(client))
        assert (reply.status_code, reply.headers["location"]) == (303, "/")
        assert client.get("/auth/me").json() == {"subject": "u1", "role": "staff", "local": False}
        with client.websocket_connect(SOCKET) as socket:
            assert exchange(socket) == "u1"
            keys.revoke(client.app.state.workspace, "u1")
            assert exchange(socket) == 401


@pytest.mark.parametrize(
    ("settings", "claims", "subject", "role"),
    [
        ({}, {"roles": ["user", "admin"]}, "u1", "admin"),
        ({"SUBJECT_CLAIM": "number", "USER_ROLES": "*"}, {"number": 1024}, "1024", "user"),
        ({"ROLE_CLAIM": "realm.groups", "STAFF_ROLES": "a, b"}, {"realm": {"groups": ["b", "admin2"]}}, "u1", "staff"),
        ({"ROLE_CLAIM": "https://example.org/role"}, {"https://example.org/role": "staff"}, "u1", "staff"),
    ],
)
def test_the_subject_and_role_claims_are_configurable(desk, issuer, settings, claims, subject, role):
    issuer.claims = claims
    with desk(**settings) as client:
        client.get(callback_url(client))
        assert client.get("/auth/me").json() == {"subject": subject, "role": role, "local": False}


@pytest.mark.parametrize(
    ("claims", "status"),
    [
        ({"iss": "https://other.example.org"}, 401),
        ({"aud": "another-client"}, 401),
        ({"exp": 1000}, 401),
        ({"nonce": "replayed"}, 401),
        ("forged", 401),
        ({"roles": ["guest"]}, 403),
        ({"email": None}, 403),
        ({"email_verified": False}, 403),
    ],
    ids=str,
)
def test_a_token_that_is_wrong_in_one_way_signs_nobody_in(desk, issuer, claims, status):
    issuer.forged = claims == "forged"
    issuer.claims |= {"email": "sample@example.org"} | ({} if issuer.forged else claims)
    with desk(SUBJECT_CLAIM="email") as client:
        assert client.get(callback_url(client)).status_code == status
        assert client.get("/auth/me").status_code == 401


def test_a_callback_works_once_in_the_browser_that_began_it_on_any_replica(desk):
    with desk() as client, desk() as other:
        url = callback_url(client)
        assert other.get(url).status_code == 401
        other.get("/auth/oidc/login")
        assert other.get(url).status_code == 401
        other.cookies = client.cookies
        assert other.get(url).status_code == 303
        assert client.get(url).status_code == 401


def test_a_provider_that_does_not_answer_gives_503(desk, issuer):
    with desk(ISSUER=f"{issuer.url}/missing") as client:
        assert client.get("/auth/oidc/login").status_code == 503


@pytest.mark.parametrize("settings", [{"CLIENT_ID": ""}, {"ISSUER": "http://login.example.org"}])
def test_mistaken_settings_stop_the_start(desk, settings):
    with pytest.raises(InputError, match="CITEDESK_OIDC"), desk(**settings):
        pass
