"""Today's date, wherever an answer depends on it. Keys and retention go by the real clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from citedesk.errors import InputError
from citedesk.settings import setting

_zone: ZoneInfo | None = None  # a process serves one pack
_askers_zone: ContextVar[ZoneInfo | None] = ContextVar("askers_zone", default=None)


def use_zone(name: str | None) -> None:
    """None is the machine's own."""
    global _zone
    _zone = ZoneInfo(name) if name else None


@contextmanager
def in_country(code: str | None) -> Iterator[None]:
    """Today is then that country's. Of its zones the pack's counts, or else the first."""
    zones = _zones_of(code) if code else []
    token = _askers_zone.set(ZoneInfo(zones[0]) if zones and not (_zone and _zone.key in zones) else None)
    try:
        yield
    finally:
        _askers_zone.reset(token)


@cache
def _zones_of(code: str) -> list[str]:
    lines = files("tzdata").joinpath("zoneinfo", "zone.tab").read_text(encoding="utf-8").splitlines()
    return [line.split("\t")[2] for line in lines if line.startswith(f"{code}\t")]


def date_of(moment: datetime) -> date:
    return moment.astimezone(_zone).date()


def today() -> date:
    if fixed := setting("CITEDESK_TODAY"):
        try:
            return date.fromisoformat(fixed)
        except ValueError:
            raise InputError(f"CITEDESK_TODAY is {fixed!r}. Write it as 2027-01-26, or leave it out.") from None
    return datetime.now(_askers_zone.get() or _zone).date()
