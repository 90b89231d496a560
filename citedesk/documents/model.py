"""A document as every reader hands it over."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal


@dataclass(frozen=True)
class Block:
    """Plain text with no markup. A row carries its column names: "Grade: A; Notice: 30 days"."""

    kind: Literal["heading", "paragraph", "item", "row"]
    text: str
    level: int = 0  # a heading's rank or a list item's depth, from 1
    page: int | None = None


@dataclass(frozen=True)
class Document:
    blocks: list[Block]
    title: str = ""
    effective: date | None = None
    supersedes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # for the admin, such as pages that could not be read
