"""The settings by which the desk proves itself to a chat app, and where it may send them."""

from citedesk.errors import InputError
from citedesk.network import may_carry_a_secret
from citedesk.settings import setting


def required(name: str) -> str:
    if not (value := setting(name)):
        raise InputError(f"{name} is not set. Set it, or unset that app's other settings (docs/deploy/chat-apps.md).")
    return value


def service_address(name: str, default: str) -> str:
    url = setting(name) or default
    if not may_carry_a_secret(url):
        raise InputError(f"{name} is {url!r}. Give an https:// address.")
    return url.rstrip("/") + "/"
