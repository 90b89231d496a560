"""Signing in through an OpenID Connect provider: the code flow with PKCE, by Authlib."""

import logging
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urljoin

from citedesk.auth.admission import Admission, Claims, claim, trusted
from citedesk.errors import CitedeskError, ForbiddenError, InputError, UnauthorizedError, UnavailableError
from citedesk.network import may_carry_a_secret
from citedesk.schemas import Role
from citedesk.settings import setting

_TIMEOUT_SECONDS = 10
_GROUPS_PER_CALL = 20  # Microsoft Graph's limit
_GROUP_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")

log = logging.getLogger("citedesk")


def configured_provider() -> "Provider | None":
    issuer, client_id = setting("CITEDESK_OIDC_ISSUER"), setting("CITEDESK_OIDC_CLIENT_ID")
    if issuer is None:
        return None
    if client_id is None:
        raise InputError("CITEDESK_OIDC_ISSUER is set without CITEDESK_OIDC_CLIENT_ID. Set both, or neither.")
    if not may_carry_a_secret(issuer):
        raise InputError(f"CITEDESK_OIDC_ISSUER is {issuer!r}. Give the provider's https:// address.")
    return Provider(issuer, client_id)


class Provider:
    def __init__(self, issuer: str, client_id: str) -> None:
        from authlib.integrations.starlette_client import OAuth

        self._admission = Admission.from_settings(issuer)
        scopes = setting("CITEDESK_OIDC_SCOPES") or "profile email"
        expected: dict[str, Any] = {"issuer": self._admission.issuer} if self._admission.is_shared else {}
        self._client: Any = OAuth().register(
            "provider",
            client_id=client_id,
            client_secret=setting("CITEDESK_OIDC_CLIENT_SECRET"),
            server_metadata_url=f"{issuer.rstrip('/')}/.well-known/openid-configuration",
            **expected,
            client_kwargs={
                "scope": " ".join(dict.fromkeys(["openid", *scopes.split()])),
                "code_challenge_method": "S256",
                "timeout": _TIMEOUT_SECONDS,
            },
        )

    async def issuers(self) -> list[str]:
        """Whose tokens count, by the provider's own description of itself."""
        with self._talking():
            declared = str((await self._client.load_server_metadata())["issuer"])
        return self._admission.token_issuers(declared)

    async def begin(self, callback: str) -> tuple[str, str]:
        """Where to send the browser, and the secrets that it must bring back in a cookie."""
        with self._talking():
            started = await self._client.create_authorization_url(callback)
        return started["url"], ".".join(started[name] for name in ("state", "nonce", "code_verifier"))

    async def finish(self, callback: str, code: str, state: str, kept: str) -> tuple[str, Role, str]:
        """The subject, role and verified address of the person whom the provider has sent back."""
        expected, nonce, verifier = kept.split(".") if kept.count(".") == 2 else ("", "", "")
        if not (code and expected and nonce and secrets.compare_digest(state.encode(), expected.encode())):
            raise UnauthorizedError("The sign-in was cancelled, took too long or began elsewhere. Sign in again.")
        issued_by = {"iss": {"essential": True, "values": await self.issuers()}}
        with self._talking():
            tokens = await self._client.fetch_access_token(callback, code=code, code_verifier=verifier)
            tokens["userinfo"] = await self._client.parse_id_token(tokens, nonce=nonce, claims_options=issued_by)
        if not tokens["userinfo"]:
            raise UnauthorizedError("The provider sent no ID token. An admin must allow the openid scope there.")
        claims = trusted(tokens["userinfo"])
        if self._admission.role_claim == "groups" and (claim(claims, "_claim_names.groups") or "hasgroups" in claims):
            claims["groups"] = await self._groups_from_graph(tokens)
        if self._admission.lacks(claims) and "userinfo_endpoint" in self._client.server_metadata:
            return await self._admit_with_userinfo(claims, tokens)
        return self._admission.admit(claims)

    async def _admit_with_userinfo(self, claims: Claims, tokens: Claims) -> tuple[str, Role, str]:
        """Okta, and Keycloak if so set, keep roles and email_verified out of the ID token."""
        try:
            with self._talking():
                more = await self._client.userinfo(token=tokens)  # Authlib checks that it is about the same person
        except CitedeskError as failure:
            log.warning("A sign-in is judged by its ID token alone. %s", failure)
            try:
                return self._admission.admit(claims)
            except ForbiddenError:
                raise failure from None
        return self._admission.admit(_merged(trusted(more), claims))

    async def _groups_from_graph(self, tokens: Claims) -> list[str]:
        """Past 200 groups, Entra's token names none. Its userinfo endpoint is on the Graph host of the same cloud."""
        ids, held = sorted(filter(_GROUP_ID.fullmatch, self._admission.known_names)), []
        for start in range(0, len(ids), _GROUPS_PER_CALL):
            with self._talking():
                url = urljoin(self._client.server_metadata["userinfo_endpoint"], "/v1.0/me/checkMemberGroups")
                asked = {"groupIds": ids[start : start + _GROUPS_PER_CALL]}
                reply = await self._client.post(url, token=tokens, json=asked)
                if reply.status_code not in (401, 403):
                    held += reply.raise_for_status().json()["value"]
                    continue
            raise ForbiddenError(
                "You are in too many groups for Entra to list, and the desk may not look them up. "
                "An admin can add User.Read to CITEDESK_OIDC_SCOPES, or use app roles."
            )
        return held

    @contextmanager
    def _talking(self) -> Iterator[None]:
        from authlib.common.errors import AuthlibBaseError

        try:
            yield
        except AuthlibBaseError as error:
            if error.error == "mismatching_issuer":
                raise UnavailableError(
                    "The sign-in provider calls itself by another address. An admin must set CITEDESK_OIDC_ISSUER "
                    "to the issuer in its /.well-known/openid-configuration."
                ) from error
            raise UnauthorizedError(f"The provider's sign-in was not accepted ({error}). Sign in again.") from error
        except Exception as error:  # Authlib passes on whatever its HTTP client or a malformed reply raises
            raise UnavailableError(
                f"The sign-in provider gave no usable reply ({type(error).__name__}). Try again shortly; "
                "an admin can check CITEDESK_OIDC_ISSUER."
            ) from error


def _merged(more: Claims, signed: Claims) -> dict[str, Any]:
    """The ID token wins. Both may hold a part of one claim, such as Keycloak's resource_access."""
    both = {name for name in signed if isinstance(signed[name], dict) and isinstance(more.get(name), dict)}
    return {**more, **signed} | {name: _merged(more[name], signed[name]) for name in both}
