"""Who may come in, and as what, given the claims that a provider has vouched for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from citedesk.errors import ForbiddenError, InputError
from citedesk.schemas import Role
from citedesk.settings import setting

Claims = Mapping[str, Any]

GOOGLE_ISSUERS = ("https://accounts.google.com", "accounts.google.com")  # its tokens have either

_ROLES: tuple[Role, ...] = ("admin", "staff", "user")  # the highest that a person holds counts
_PERSONAL_ACCOUNTS = "9188040d-6c67-4c5b-b112-36a304b66dad"  # the Entra tenant of all private Microsoft accounts
_ANY_TENANT = "{tenantid}"


@dataclass(frozen=True)
class Admission:
    issuer: str  # as the provider declares it
    subject_claim: str
    role_claim: str
    role_names: Mapping[Role, set[str]]
    domains: set[str]
    tenants: set[str]

    @classmethod
    def from_settings(cls, issuer: str) -> "Admission":
        role_claim = setting("CITEDESK_OIDC_ROLE_CLAIM") or "roles"
        names = {role: _listed(f"{role.upper()}_ROLES", fold=role_claim == "email") or {role} for role in _ROLES}
        domains = {domain.removeprefix("@") for domain in _listed("DOMAINS", fold=True)}
        subject_claim = setting("CITEDESK_OIDC_SUBJECT_CLAIM") or "sub"
        declared = re.sub(r"/(common|organizations)/v2\.0/?$", f"/{_ANY_TENANT}/v2.0", issuer)
        admission = cls(declared, subject_claim, role_claim, names, domains, _listed("TENANTS", fold=True))
        admission._check_is_closed()
        return admission

    @property
    def is_shared(self) -> bool:
        """Whether this is Entra's issuer for all tenants, whose tokens each name their own."""
        return _ANY_TENANT in self.issuer

    def token_issuers(self, declared: str) -> list[str]:
        if declared in GOOGLE_ISSUERS:
            return list(GOOGLE_ISSUERS)
        return [declared.replace(_ANY_TENANT, tenant) for tenant in sorted(self.tenants)] or [declared]

    @property
    def known_names(self) -> set[str]:
        return set().union(*self.role_names.values())

    def _check_is_closed(self) -> None:
        """Anyone can get an account with these issuers, and anyone can be the admin of an Entra tenant."""
        if self.is_shared and not self.tenants:
            raise InputError(
                "CITEDESK_OIDC_ISSUER serves every Entra tenant, and each gives out its own roles. Use your tenant's "
                "issuer, or list the ids of those that may sign in as CITEDESK_OIDC_TENANTS."
            )
        issuers = self.token_issuers(self.issuer.rstrip("/"))
        is_public = any(issuer in GOOGLE_ISSUERS or _PERSONAL_ACCOUNTS in issuer for issuer in issuers)
        if is_public and "*" in self.known_names and not self.domains:
            raise InputError(
                "The role * would admit anyone who has an account with this provider. Set CITEDESK_OIDC_DOMAINS to "
                "your domain, or list people's addresses under the roles with CITEDESK_OIDC_ROLE_CLAIM=email."
            )

    def lacks(self, claims: Claims) -> bool:
        """Whether something that decides is missing, and so worth asking the provider for."""
        needed = [self.subject_claim, self.role_claim, *["email"] * bool(self.domains)]
        return any(claim(claims, name) is None for name in needed)

    def admit(self, claims: Claims) -> tuple[str, Role, str]:
        """The subject, the role and the verified e-mail address, if any. `claims` have been through `trusted`."""
        if self.tenants and str(claims.get("tid")).lower() not in self.tenants:
            raise ForbiddenError("Your organisation may not use this desk. An admin can set CITEDESK_OIDC_TENANTS.")
        if self.domains and _domain(claims) not in self.domains:
            raise ForbiddenError("Sign in with your organisation's account. Its address must be verified.")
        return self._subject(claims), self._role(claims), str(claims.get("email", ""))

    def _subject(self, claims: Claims) -> str:
        subject = claim(claims, self.subject_claim)
        if type(subject) in (str, int) and str(subject).strip():
            return str(subject)
        if self.subject_claim == "email":
            raise ForbiddenError(
                "Your provider does not say that your e-mail address is verified. Verify it there. "
                "With Entra, an admin must add the optional claims email and xms_edov."
            )
        raise ForbiddenError(
            f"Your account has no {self.subject_claim} claim. An admin can set CITEDESK_OIDC_SUBJECT_CLAIM."
        )

    def _role(self, claims: Claims) -> Role:
        value = claim(claims, self.role_claim)
        held = {name for name in (value if isinstance(value, list) else [value]) if isinstance(name, str)}
        if self.role_claim == "email":
            held = {address.lower() for address in held}
        for role in _ROLES:
            if self.role_names[role] & (held | {"*"}):
                return role
        raise ForbiddenError(
            f"Your account's {self.role_claim} claim names no role of this desk. Ask an admin to give you one."
        )


def trusted(claims: Claims) -> dict[str, Any]:
    """Without the e-mail address, unless the same statement calls it verified: people can often type in their own."""
    is_verified = str(claims.get("email_verified", claims.get("xms_edov"))).lower() in ("true", "1")
    return {name: value for name, value in claims.items() if value is not None and (is_verified or name != "email")}


def claim(claims: Claims, name: str) -> Any:
    """A claim by its name, which may hold dots, or by a path such as realm_access.roles."""
    if name in claims:
        return claims[name]
    head, _, rest = name.partition(".")
    return claim(claims[head], rest) if isinstance(claims.get(head), dict) else None


def _domain(claims: Claims) -> str:
    # A private Google account can be opened with a work address, and outlives the job. Only hd says whose it is.
    if claims["iss"] in GOOGLE_ISSUERS:
        return str(claims.get("hd", "")).lower()
    return str(claims.get("email", "")).rpartition("@")[2].lower()


def _listed(name: str, fold: bool) -> set[str]:
    text = setting(f"CITEDESK_OIDC_{name}") or ""
    return {part.strip() for part in (text.lower() if fold else text).split(",")} - {""}
