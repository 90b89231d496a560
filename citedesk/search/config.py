"""The documents section of pack.yaml."""

from datetime import date
from typing import Literal, Self

from pydantic import Field, model_validator

from citedesk.schemas import Strict

FIXED_SIZE = 200
HEADING_SIZE = 600


class Chunking(Strict):
    strategy: Literal["fixed", "sentence", "heading"] = "heading"
    size: int | None = Field(default=None, ge=50, le=2000)  # characters; each strategy has its own default
    overlap: int = Field(default=50, ge=0)  # characters, for fixed
    sentences: int = Field(default=2, ge=1, le=10)  # for sentence

    @property
    def characters(self) -> int:
        return self.size or (FIXED_SIZE if self.strategy == "fixed" else HEADING_SIZE)

    @model_validator(mode="after")
    def _chunks_advance(self) -> Self:
        if self.strategy == "fixed" and self.overlap >= self.characters:
            raise ValueError(f"overlap ({self.overlap}) must be less than size ({self.characters})")
        return self


class FileFacts(Strict):
    effective: date | None = None
    supersedes: list[str] = []


class Probe(Strict):
    question: str
    sources: list[str] = Field(min_length=1)


class Probes(Strict):
    in_scope: list[Probe] = []
    out_of_scope: list[str] = []


class DocumentsConfig(Strict):
    folder: str | None = None  # by default docs/ beside pack.yaml, or else the pack's folder itself
    staff_folders: list[str] = []
    files: dict[str, FileFacts] = {}
    chunking: Chunking = Chunking()
    probes: Probes = Probes()
