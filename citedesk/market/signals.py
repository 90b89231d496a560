"""Outside signals: Markdown files whose front matter says which spaces they tilt, and how far."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator
from rapidfuzz import fuzz, process

from citedesk.documents.encoding import decode_text
from citedesk.documents.front_matter import front_matter
from citedesk.errors import InputError, PackError
from citedesk.market.names import tokens_of
from citedesk.market.spaces import WHOLE_MARKET, Space
from citedesk.packs.market import SignalsConfig

MAX_SIGNAL_BYTES = 1_000_000
_GRADES = {"low": 0.3, "medium": 0.6, "high": 0.9}
_DIRECTIONS = {
    **dict.fromkeys(["up", "tailwind", "+", "+1", "1"], "positive"),
    **dict.fromkeys(["down", "headwind", "-", "-1"], "negative"),
    **dict.fromkeys(["mixed", "0"], "neutral"),
}
_EVERYWHERE = {("all",), ("market",), ("whole", "market")}

Grade = Annotated[float, BeforeValidator(lambda given: _GRADES.get(str(given).lower(), given)), Field(ge=0, le=1)]


class Signal(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    id: str = Field(min_length=1)
    category: str = Field(min_length=1)
    source: str = Field(min_length=1)
    published: str = Field(min_length=1)
    confidence: Grade
    direction: Literal["positive", "negative", "neutral"]
    magnitude: Grade
    applies_to: list[str] = Field(min_length=1)
    file: str = Field(description="The path under the documents folder.")
    title: str
    summary: str = Field(description="The first paragraph, in the file's own words.")

    @field_validator("direction", mode="before")
    @classmethod
    def _usual_word(cls, direction: Any) -> str:
        return _DIRECTIONS.get(str(direction).lower(), str(direction).lower())

    @field_validator("applies_to", mode="before")
    @classmethod
    def _flat(cls, given: Any) -> Any:
        """One name, a list, or lists under the names of their levels."""
        groups = given.values() if isinstance(given, dict) else [given]
        return [name for group in groups for name in (group if isinstance(group, list) else [group])]

    @property
    def strength(self) -> float:
        return {"positive": 1, "negative": -1, "neutral": 0}[self.direction] * self.magnitude * self.confidence


def read_signals(files: Mapping[str, bytes]) -> tuple[dict[str, Signal], list[str]]:
    """The signals by id, and a note for each file that is an ordinary document."""
    signals: dict[str, Signal] = {}
    notes = []
    for name, data in sorted(files.items()):
        signal = _read_signal(name, data)
        if signal is None:
            notes.append(f"{name} has no front matter, so it is not a signal.")
        elif signal.id in signals:
            raise PackError(f"{name} and {signals[signal.id].file} both have the id {signal.id}. Change one.")
        else:
            signals[signal.id] = signal
    return signals, notes


def _read_signal(name: str, data: bytes) -> Signal | None:
    if len(data) > MAX_SIGNAL_BYTES:
        raise PackError(f"{name} is over a signal's limit of {MAX_SIGNAL_BYTES // 10**6} MB. Shorten it.")
    try:
        fields, body = front_matter(decode_text(data))
    except InputError as error:
        raise PackError(f"{name} {error}") from error
    if fields is None:
        return None
    heading = re.search(r"^#+ +(.+)", body, re.MULTILINE)
    prose = re.sub(r"^#+ .*", "", body, flags=re.MULTILINE).strip()
    title = heading[1].strip() if heading else fields.get("title") or name
    summary = " ".join(prose.split("\n\n")[0].split()) or title
    try:
        return Signal.model_validate(fields | {"file": name, "title": title, "summary": summary})
    except ValidationError as error:
        problems = "; ".join(f"{problem['loc'][0]}: {problem['msg'].lower()}" for problem in error.errors()[:8])
        raise PackError(f"{name} is not a usable signal ({problems}). Correct its front matter.") from error


def attach_signals(spaces: Sequence[Space], signals: Mapping[str, Signal], config: SignalsConfig) -> list[str]:
    """A signal reaches the spaces that it names and those within them. Returns a note for each unknown name."""
    if not signals:
        return []
    keys = {space.label: frozenset(tokens_of(space.label)) for space in spaces}
    known = set(keys.values())
    aimed = defaultdict(list)
    notes = []
    for signal in signals.values():
        for name in signal.applies_to:
            key = keys[WHOLE_MARKET] if tokens_of(name) in _EVERYWHERE else frozenset(tokens_of(name))
            aimed[key].append(signal.id)
            if key not in known:
                nearest = process.extract(name, list(keys), scorer=fuzz.WRatio, processor=str.casefold, limit=1)[0][0]
                notes.append(f"{signal.file} applies to {name!r}, which is not a space. The nearest is {nearest!r}.")
    for space in spaces:
        labels = (space.label, *space.within.values(), WHOLE_MARKET)
        space.signals = sorted({signal_id for label in labels for signal_id in aimed.get(keys[label], ())})
        space.signal_tilt = tilt((signals[signal_id] for signal_id in space.signals), config)
    return notes


def tilt(signals: Iterable[Signal], config: SignalsConfig) -> float:
    """Points on the outlook. Signals of one category and direction mostly repeat each other, so each adds less."""
    alike = defaultdict(list)
    for signal in signals:
        alike[signal.category.casefold(), signal.direction].append(signal.strength)
    total = sum(
        strength * config.damping**place
        for strengths in alike.values()
        for place, strength in enumerate(sorted(strengths, key=abs, reverse=True))
    )
    return max(-config.cap, min(config.cap, config.points * total))
