"""What every caller of another server needs: where a secret may be sent, and how long it is asked to wait."""

import ipaddress
from collections.abc import Mapping
from urllib.parse import urlsplit


def may_carry_a_secret(url: str) -> bool:
    scheme, _, rest = url.partition("://")
    return scheme.lower() == "https" or (scheme.lower() == "http" and is_loopback(hostname(rest)))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


def hostname(host_and_port: str) -> str:
    try:
        return urlsplit(f"//{host_and_port}").hostname or ""
    except ValueError:
        return ""


def retry_after(headers: Mapping[str, str]) -> int:
    """The seconds of a Retry-After header, which may also hold a date. 0 without one."""
    from urllib3.exceptions import InvalidHeader
    from urllib3.util import Retry

    asked = next((str(value) for name, value in headers.items() if name.lower() == "retry-after"), "0")
    try:
        return round(Retry().parse_retry_after(asked))
    except InvalidHeader:
        return 0
