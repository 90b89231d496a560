"""Where a request comes from: this machine or another, the desk's own page or a foreign one."""

from starlette.requests import HTTPConnection

from citedesk.errors import InputError
from citedesk.network import hostname, is_loopback
from citedesk.settings import setting

INVITATION_PATH = "/auth/invitation"

_FORWARDING = ("forwarded", "via", "x-real-ip", "x-client-ip", "true-client-ip", "cf-connecting-ip")


def public_url() -> str | None:
    """The address at which people reach the desk, if a proxy stands in front of it."""
    url = setting("CITEDESK_PUBLIC_URL")
    return checked_address(url, "CITEDESK_PUBLIC_URL") if url else None


def checked_address(url: str, name: str) -> str:
    scheme, _, host = url.strip().lower().rstrip("/").partition("://")
    if scheme not in ("http", "https") or not hostname(host) or set(host) & set("/?#@ "):
        raise InputError(f"{name} is {url!r}. Give the desk's address with no path, like https://desk.example.org")
    return f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}"


def is_local(connection: HTTPConnection) -> bool:
    """The Host must be local too, or a web page could point its own name at 127.0.0.1."""
    forwarded = any(name in _FORWARDING or name.startswith("x-forwarded") for name in connection.headers)
    client, host = connection.client.host if connection.client else "", hostname(connection.headers.get("host", ""))
    # 0.0.0.0 is the address that uvicorn prints when it listens everywhere.
    return is_loopback(client) and (is_loopback(host) or host == "0.0.0.0") and not forwarded


def is_foreign(connection: HTTPConnection) -> bool:
    """Whether another site's page made the request. Another port of the same host is another site."""
    headers = connection.headers
    if (origin := headers.get("origin")) is not None:
        return origin.partition("://")[2].lower() != headers.get("host", "").lower() and origin != public_url()
    follows_a_link = headers.get("sec-fetch-mode") == "navigate" and connection.scope.get("method") == "GET"
    return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not follows_a_link


def is_secure(connection: HTTPConnection) -> bool:
    return connection.scope["scheme"] in ("https", "wss") or (public_url() or "").startswith("https:")
