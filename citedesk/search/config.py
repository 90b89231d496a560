"""The documents section of pack.yaml."""

from datetime import date
from typing import Literal

from pydantic import Field

from citedesk.schemas import Strict


class Chunking(Strict):
    strategy: Literal["fixed", "sentence", "heading"] = "heading"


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
