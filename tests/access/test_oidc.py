from uuid import UUID

import httpx
import pytest
from access_door import SOCKET, door, exchange
from oidc_issuer import CLIENT_ID, CLIENT_SECRET, Issuer, oidc_issuer

from citedesk.auth import admission, keys
from citedesk.errors import InputError

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def running_issuer():
    with oidc_issuer() as issuer:
        yield issuer


@pytest.fixture
def issuer(running_issuer):
    vars(running_issuer).update(vars(Issuer(running_issuer.url, {"roles": ["staff"]})))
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
        ({"email_verified": None}, 403),
    ],
    ids=str,
)
def test_a_token_that_is_wrong_in_one_way_signs_nobody_in(desk, issuer, claims, status):
    issuer.forged = claims == "forged"
    issuer.claims |= {"email": "sample@example.org", "email_verified": True} | ({} if issuer.forged else claims)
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


OURS, THEIRS, *GROUPS = (str(UUID(int=number)) for number in range(1, 28))
ANA = {"email": "Ana@Example.org", "email_verified": True}
# The recipes of docs/deploy/access.md.
WORKSPACE = {"DOMAINS": "example.org", "SUBJECT_CLAIM": "email", "ROLE_CLAIM": "email", "USER_ROLES": "*"}
TENANTS = {"TENANTS": OURS, "SUBJECT_CLAIM": "email"}
KEYCLOAK = {"SUBJECT_CLAIM": "email", "ROLE_CLAIM": "resource_access.desk.roles"}
OKTA = {"SUBJECT_CLAIM": "email", "SCOPES": "profile email groups", "ROLE_CLAIM": "groups", "STAFF_ROLES": "Desk staff"}


def signed_in(desk, settings):
    """The role, or the status of the refusal."""
    with desk(**settings) as client:
        reply, me = client.get(callback_url(client)), client.get("/auth/me")
        assert (reply.status_code == 303) == (me.status_code == 200)
        return me.json().get("role", reply.status_code)


@pytest.mark.parametrize(
    ("settings", "claims", "outcome"),
    [
        (WORKSPACE, ANA | {"hd": "example.org"}, "user"),
        (
            WORKSPACE | {"ADMIN_ROLES": "ANA@example.org"},
            ANA | {"hd": "example.org", "iss": "without a scheme"},
            "admin",
        ),
        (WORKSPACE, ANA, 403),  # a private account that was opened with a work address
        (WORKSPACE, ANA | {"hd": "example.org.example.net"}, 403),
        ({"ROLE_CLAIM": "email", "STAFF_ROLES": "ana@example.org"}, ANA, "staff"),
        ({"ROLE_CLAIM": "email", "STAFF_ROLES": "ana@example.org"}, ANA | {"email_verified": "false"}, 403),
    ],
)
def test_google_admits_a_domain_or_a_list(desk, issuer, monkeypatch, settings, claims, outcome):
    monkeypatch.setattr(admission, "GOOGLE_ISSUERS", (issuer.url, "without a scheme"))
    issuer.claims = claims
    assert signed_in(desk, settings) == outcome


@pytest.mark.parametrize(
    ("address", "fix"),
    [
        ("https://accounts.google.com/", "DOMAINS"),
        ("https://login.microsoftonline.com/9188040d-6c67-4c5b-b112-36a304b66dad/v2.0", "DOMAINS"),
        ("https://login.microsoftonline.com/common/v2.0", "TENANTS"),
        ("https://login.microsoftonline.com/organizations/v2.0/", "TENANTS"),
    ],
)
def test_a_provider_that_is_open_to_the_world_must_be_narrowed(monkeypatch, address, fix):
    monkeypatch.setenv("CITEDESK_OIDC_USER_ROLES", "*")
    with pytest.raises(InputError, match=f"CITEDESK_OIDC_{fix}"):
        admission.Admission.from_settings(address)
    monkeypatch.setenv(f"CITEDESK_OIDC_{fix}", "ours")
    assert admission.Admission.from_settings(address).role_names["user"] == {"*"}


@pytest.mark.parametrize(
    ("tenant", "claims", "outcome"),
    [
        (OURS, {}, "staff"),
        (OURS, {"xms_edov": False}, 403),
        (OURS, {"xms_edov": None}, 403),
        (OURS, {"tid": THEIRS}, 403),
        (THEIRS, {}, 401),
        ("{tenantid}", {"tid": OURS}, 401),
    ],
)
def test_entra_s_common_issuer_admits_the_listed_tenants(desk, issuer, tenant, claims, outcome):
    issuer.declared, issuer.userinfo = f"{issuer.url}/{{tenantid}}/v2.0", {"email": "ana@example.org"}
    issuer.claims |= {"iss": f"{issuer.url}/{tenant}/v2.0", "tid": tenant, "email": "ana@example.org", "xms_edov": True}
    issuer.claims |= claims
    assert signed_in(desk, TENANTS | {"ISSUER": f"{issuer.url}/common/v2.0"}) == outcome


@pytest.mark.parametrize(("scopes", "outcome"), [("profile email User.Read", "staff"), ("profile email", 403)])
def test_groups_too_many_for_entra_s_token_are_looked_up(desk, issuer, scopes, outcome):
    issuer.claims, issuer.groups = {"_claim_names": {"groups": "src1"}}, GROUPS[-1:]
    settings = {"SCOPES": scopes, "ROLE_CLAIM": "groups", "STAFF_ROLES": ",".join(GROUPS), "USER_ROLES": "*"}
    assert signed_in(desk, settings) == outcome


@pytest.mark.parametrize(
    ("settings", "claims", "userinfo", "outcome"),
    [
        (OKTA, {"email": "ana@example.org"}, ANA | {"groups": ["Everyone", "Desk staff"]}, "staff"),
        (KEYCLOAK, ANA | {"resource_access": {"a": {}}}, {"resource_access": {"desk": {"roles": ["admin"]}}}, "admin"),
        (OKTA, {"email": "ana@example.org"}, {"email_verified": True, "groups": ["Desk staff"]}, 403),
        (OKTA, ANA, {"sub": "someone else", "groups": ["Desk staff"]}, 401),
        (OKTA, ANA, None, 503),
        (OKTA | {"USER_ROLES": "*"}, ANA, None, "user"),
        ({"DOMAINS": "@Example.org", "USER_ROLES": "*"}, {}, ANA, "user"),
        ({"DOMAINS": "example.net", "USER_ROLES": "*"}, {"hd": "example.net"}, ANA, 403),
    ],
)
def test_what_the_id_token_leaves_out_is_asked_of_userinfo(desk, issuer, settings, claims, userinfo, outcome):
    issuer.claims, issuer.userinfo = claims, userinfo
    assert signed_in(desk, settings) == outcome


def test_an_address_is_revoked_in_any_case(desk, issuer):
    issuer.claims |= ANA
    with desk(SUBJECT_CLAIM="email") as client:
        client.get(callback_url(client))
        assert keys.revoke(client.app.state.workspace, "ana@example.org") == 1
        assert client.get("/auth/me").status_code == 401
