"""Signing in through an OpenID Connect provider: the code flow with PKCE, by Authlib."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from citedesk.auth.origins import hostname, is_loopback
from citedesk.errors import ForbiddenError, InputError, UnauthorizedError, UnavailableError
from citedesk.schemas import Role
from citedesk.settings import setting

_ROLES: tuple[Role, ...] = ("admin", "staff", "user")  # the highest that a person holds counts
_TIMEOUT_SECONDS = 10


def configured_provider() -> "Provider | None":
    issuer, client_id = setting("CITEDESK_OIDC_ISSUER"), setting("CITEDESK_OIDC_CLIENT_ID")
    if issuer is None:
        return None
    if client_id is None:
        raise InputError("CITEDESK_OIDC_ISSUER is set without CITEDESK_OIDC_CLIENT_ID. Set both, or neither.")
    scheme, _, rest = issuer.partition("://")
    if scheme != "https" and not (scheme == "http" and is_loopback(hostname(rest))):
        raise InputError(f"CITEDESK_OIDC_ISSUER is {issuer!r}. Give the provider's https:// address.")
    return Provider(issuer, client_id)


class Provider:
    def __init__(self, issuer: str, client_id: str) -> None:
        from authlib.integrations.starlette_client import OAuth

        self._subject_claim = setting("CITEDESK_OIDC_SUBJECT_CLAIM") or "sub"
        self._role_claim = setting("CITEDESK_OIDC_ROLE_CLAIM") or "roles"
        self._role_names = {
            role: {name.strip() for name in (setting(f"CITEDESK_OIDC_{role.upper()}_ROLES") or role).split(",")}
            for role in _ROLES
        }
        scopes = setting("CITEDESK_OIDC_SCOPES") or "profile email"
        self._client: Any = OAuth().register(
            "provider",
            client_id=client_id,
            client_secret=setting("CITEDESK_OIDC_CLIENT_SECRET"),
            server_metadata_url=f"{issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={
                "scope": " ".join(dict.fromkeys(["openid", *scopes.split()])),
                "code_challenge_method": "S256",
                "timeout": _TIMEOUT_SECONDS,
            },
        )

    async def begin(self, callback: str) -> tuple[str, str]:
        """Where to send the browser, and the secrets that it must bring back in a cookie."""
        with self._talking():
            started = await self._client.create_authorization_url(callback)
        return started["url"], ".".join(started[name] for name in ("state", "nonce", "code_verifier"))

    async def finish(self, callback: str, code: str, state: str, kept: str) -> tuple[str, Role]:
        """The subject and role of the person whom the provider has sent back."""
        expected, nonce, verifier = kept.split(".") if kept.count(".") == 2 else ("", "", "")
        if not (code and expected and nonce and secrets.compare_digest(state.encode(), expected.encode())):
            raise UnauthorizedError("The sign-in was cancelled, took too long or began elsewhere. Sign in again.")
        with self._talking():
            tokens = await self._client.fetch_access_token(callback, code=code, code_verifier=verifier)
            claims = await self._client.parse_id_token(tokens, nonce=nonce)
        if not claims:
            raise UnauthorizedError("The provider sent no ID token. An admin must allow the openid scope there.")
        return self._subject(claims), self._role(claims)

    def _subject(self, claims: Mapping[str, Any]) -> str:
        subject = _claim(claims, self._subject_claim)
        if type(subject) not in (str, int) or not str(subject).strip():
            raise ForbiddenError(
                f"Your account has no {self._subject_claim} claim. An admin can set CITEDESK_OIDC_SUBJECT_CLAIM."
            )
        if self._subject_claim == "email" and claims.get("email_verified") in (False, "false"):
            raise ForbiddenError("Your e-mail address is not verified. Verify it with your provider first.")
        return str(subject)

    def _role(self, claims: Mapping[str, Any]) -> Role:
        value = _claim(claims, self._role_claim)
        held = {name for name in (value if isinstance(value, list) else [value]) if isinstance(name, str)}
        for role in _ROLES:
            if self._role_names[role] & (held | {"*"}):
                return role
        raise ForbiddenError(
            f"Your account's {self._role_claim} claim names no role of this desk. Ask an admin to give you one."
        )

    @contextmanager
    def _talking(self) -> Iterator[None]:
        from authlib.common.errors import AuthlibBaseError

        try:
            yield
        except AuthlibBaseError as error:
            raise UnauthorizedError(f"The provider's sign-in was not accepted ({error}). Sign in again.") from error
        except Exception as error:  # Authlib passes on whatever its HTTP client or a malformed reply raises
            raise UnavailableError(
                f"The sign-in provider gave no usable reply ({type(error).__name__}). Try again shortly; "
                "an admin can check CITEDESK_OIDC_ISSUER."
            ) from error


def _claim(claims: Mapping[str, Any], name: str) -> Any:
    """A claim by its name, which may hold dots, or by a path such as realm_access.roles."""
    if name in claims:
        return claims[name]
    head, _, rest = name.partition(".")
    return _claim(claims[head], rest) if isinstance(claims.get(head), dict) else None
