"""Documents and their versions, as staff see them."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, Field

from citedesk import clock
from citedesk.library.audiences import Audiences, why_for_staff
from citedesk.library.history import Audience, History, Origin, Version
from citedesk.packs.documents import Readers

VersionStatus = Literal[
    "in force", "scheduled", "replaced", "cancelled", "waiting", "failed", "erased", "deleted", "gone"
]


class VersionState(BaseModel):
    version: int
    standing: VersionStatus
    origin: Origin
    title: str
    added_at: datetime
    effective: date | None
    starts: date | None = Field(description="The first day on which it holds or held.")
    ends: date | None = Field(description="The day on which the next one takes its place.")
    audience: Audience
    problems: list[str]
    has_text: bool


class DocumentState(BaseModel):
    source: str
    state: Literal["ready", "waiting", "failed"]
    origin: Origin = "folder"
    title: str = ""
    passages: int = 0
    effective: date | None = None
    audience: Audience = "everyone"
    problems: list[str] = []
    similar_to: list[str] = []  # files that look like other versions of this one
    updated_at: datetime | None = None
    version: int | None = Field(default=None, description="The one described: the last scheduled, else that in force.")
    in_force: int | None = Field(default=None, description="The version that answers today.")
    revision: str = Field(default="", description="Send it with a change, to get 409 if another came first.")
    withheld: bool = Field(default=False, description="It is for staff because the desk is in doubt; see `problems`.")
    readers: Readers | None = Field(default=None, description="Who reads it besides staff, where it is for staff.")
    why_for_staff: str = ""
    notes: Audience | None = Field(default=None, description="Who gets its speaker notes; null if it has none.")
    upload: VersionState | None = Field(default=None, description="A newer upload that is unread, or unreadable.")
    refined: float = Field(default=1, description="The share of its fine vectors that is ready. It answers meanwhile.")


def document_state(history: History, audiences: Audiences) -> DocumentState | None:
    """None for one that is deleted."""
    today, last = clock.today(), history.versions[-1]
    live, current = history.live(today), history.in_force(today)
    unread = last if last.is_unread_upload and not last.cancelled else None
    shown = live[-1] if live else unread
    if shown is None:
        return None
    doubts = [doubt for version in live if (doubt := audiences.doubt(version))][-1:]
    is_for_staff = audiences.staff_only(shown)
    if current and is_for_staff and not audiences.staff_only(current):
        doubts_and_notes = [
            *doubts,
            f"Version {current.number} of {shown.source} is open to everyone until it is replaced.",
        ]
    else:
        doubts_and_notes = doubts
    return DocumentState(
        source=shown.source,
        state="ready" if shown.state == "ready" else "waiting" if shown.state == "waiting" else "failed",
        origin=shown.origin,
        title=shown.title,
        effective=shown.effective,
        audience="staff" if is_for_staff else "everyone",
        problems=[*doubts_and_notes, *shown.problems, *(unread.problems if unread and live else [])],
        updated_at=shown.added_at,
        version=shown.number,
        in_force=current.number if current and current.state == "ready" else None,
        revision=history.revision,
        withheld=bool(doubts),
        readers=audiences.readers(shown),
        why_for_staff=why_for_staff(shown),
        upload=unread and version_state(unread, history, audiences),
    )


def version_state(version: Version, history: History, audiences: Audiences) -> VersionState:
    timeline = history.timeline
    later = timeline[timeline.index(version) + 1 :] if version in timeline else []
    return VersionState(
        version=version.number,
        standing=_status(version, history),
        origin=version.origin,
        title=version.title,
        added_at=version.added_at,
        effective=version.effective,
        starts=version.starts if version in timeline else None,
        ends=later[0].starts if later else None,
        audience="staff" if audiences.staff_only(version) else "everyone",
        problems=version.problems,
        has_text=version.state == "ready" and version.hold != "unseen",
    )


def _status(version: Version, history: History) -> VersionStatus:
    if version.cancelled:
        return "cancelled"
    if version.state != "ready":
        return version.state
    if version.is_ahead(clock.today()):
        return "scheduled"
    return "in force" if version == history.in_force(clock.today()) else "replaced"
