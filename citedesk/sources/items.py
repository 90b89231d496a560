"""What passes between the sync and the connector for one kind of source."""

import time
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from threading import Event
from typing import Any

from citedesk.documents.archives import is_litter
from citedesk.documents.readers import SUPPORTED_SUFFIXES
from citedesk.errors import CitedeskError, InputError
from citedesk.packs.sources import SourceConfig
from citedesk.settings import setting

MAX_SYNC_SECONDS = 2 * 3600


class StoppedError(CitedeskError):
    """The desk is shutting down, or the sync has run out of time."""


@dataclass(frozen=True)
class Item:
    path: str  # under the source's folder; its suffix says how it is read
    key: str  # tells two of one path apart
    stamp: str  # changes when its bytes do; empty if the source cannot say
    fetch: Callable[[], bytes]
    url: str | None = None  # where a person opens it
    restricted: bool = False  # fewer people may read it than may read the source as a whole
    size: int = 0  # if the listing says
    memo: Mapping[str, Any] = field(default_factory=dict)  # handed back to the connector on the next sync
    open_to_all: bool = False  # the source says that the whole organisation reads it
    places: Sequence[str] = field(default_factory=list)  # other paths by which a pattern may name it


@dataclass(frozen=True)
class Unseen:
    """What the source has just refused, or does not know."""

    key: str


@dataclass(frozen=True)
class Gap:
    """A part that could not be listed, so that nothing may be taken for deleted."""

    reason: str


@dataclass(frozen=True)
class Note:
    """Something that is passed over for good, and that the owner may wonder about."""

    text: str


Listing = Generator[Item | Unseen | Gap | Note, None, None]


@dataclass(frozen=True)
class Visit:
    """One sync of one source."""

    config: SourceConfig
    memos: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by key
    stop: Event = field(default_factory=Event)
    on_pause: Callable[[], None] = lambda: None
    memory: dict[str, Any] = field(default_factory=dict)  # the connector's to change; kept for the next sync
    matched: set[str] = field(default_factory=set)  # of pack.yaml's patterns
    started: float = field(default_factory=time.monotonic)

    def pause(self, seconds: float = 0) -> None:
        """Every request and every item passes here, so this is where a sync ends early."""
        if self.stop.wait(seconds):
            raise StoppedError("The desk was stopped during the sync, which goes on at its next start.")
        if time.monotonic() - self.started > MAX_SYNC_SECONDS:
            raise StoppedError(f"The sync ran past {MAX_SYNC_SECONDS // 3600} hours. If that recurs, split the source.")
        self.on_pause()

    def excludes(self, path: str) -> bool:
        self.meet([path])
        return matches([path], self.config.exclude)

    def meet(self, paths: Sequence[str]) -> None:
        self.matched.update(pattern for pattern in self.unmatched if matches(paths, [pattern]))

    @property
    def unmatched(self) -> list[str]:
        config = self.config
        return [one for one in (*config.for_staff, *config.exclude, *config.include) if one not in self.matched]

    def check_patterns(self) -> None:
        """After a whole listing."""
        if self.unmatched:
            raise InputError(
                f"Nothing in it matches {', '.join(map(repr, self.unmatched))}, so new documents are for staff only. "
                "Correct that in its settings, or take it out."
            )

    def secret(self, name: str, default_variable: str = "") -> str | None:
        """One that pack.yaml names must be set, or a sync would go ahead as nobody, and find less."""
        if variable := self.config.secrets.get(name):
            return self.required_secret(name, variable)
        return setting(default_variable) if default_variable else None

    def required_secret(self, name: str, default_variable: str) -> str:
        variable = self.config.secrets.get(name, default_variable)
        if value := setting(variable):
            return value
        raise InputError(f"{variable} is not set. Put the source's {name} in the environment or in .env.")


def is_document(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in SUPPORTED_SUFFIXES and not any(map(is_litter, path.split("/")))


def matches(paths: Sequence[str], patterns: list[str]) -> bool:
    """A folder's name matches all that is in it."""
    cleaned = [pattern.casefold().strip("/") + below for pattern in patterns for below in ("", "/*")]
    return any(fnmatchcase(path.casefold(), pattern) for path in paths for pattern in cleaned)
