"""The documents section of pack.yaml."""

from datetime import date
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from citedesk.packs.people import AppliesTo
from citedesk.packs.sources import SourceConfig
from citedesk.schemas import Strict

Strategy = Literal["fixed", "sentence", "heading"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)
FIXED_SIZE = 200
HEADING_SIZE = 600


class Chunking(Strict):
    strategy: Strategy = "heading"
    size: int | None = Field(default=None, ge=50, le=2000)  # characters; each strategy has its own default
    overlap: int = Field(default=50, ge=0)  # characters, for fixed
    sentences: int = Field(default=2, ge=1, le=10)  # for sentence

    @property
    def characters(self) -> int:
        return self.size or (FIXED_SIZE if self.strategy == "fixed" else HEADING_SIZE)

    def as_strategy(self, strategy: Strategy) -> "Chunking":
        """For a comparison. `size` is the served strategy's; beside sentence chunks it is the fixed ones'."""
        sized = "fixed" if self.strategy == "sentence" else self.strategy
        return Chunking(
            strategy=strategy,
            size=self.size if strategy == sized else None,
            overlap=self.overlap,
            sentences=self.sentences,
        )

    @model_validator(mode="after")
    def _chunks_advance(self) -> Self:
        size = self.size if self.size and self.strategy != "heading" else FIXED_SIZE
        if self.overlap >= size:
            raise ValueError(f"overlap ({self.overlap}) must be less than the size of a fixed chunk ({size})")
        return self


class FileFacts(Strict):
    effective: date | None = None
    supersedes: list[str] = []
    applies_to: AppliesTo | None = None  # in place of its front matter's
    sections: dict[str, AppliesTo] = {}  # whom each applies to, by heading or sheet name


class Readers(Strict):
    """Who reads it besides staff: those of whom all this is true. With neither key, nobody."""

    managers: bool = False
    where: AppliesTo = {}


class Probe(Strict):
    question: str
    sources: list[str] = Field(min_length=1)


class Probes(Strict):
    in_scope: list[Probe] = []
    out_of_scope: list[str] = []


class DocumentsConfig(Strict):
    folder: str | None = None  # by default docs/ beside pack.yaml, or else the pack's folder itself
    staff_folders: list[str] = []
    readers: dict[Annotated[str, Field(min_length=1)], Readers] = {}  # by the path of a folder or a document
    files: dict[str, FileFacts] = {}
    chunking: Chunking = Chunking()
    probes: Probes = Probes()
    sources: list[SourceConfig] = []

    @property
    def closed_paths(self) -> list[str]:
        return [*self.staff_folders, *self.readers]

    @field_validator("sources")
    @classmethod
    def _named_apart(cls, sources: list[SourceConfig]) -> list[SourceConfig]:
        names = [source.name.casefold() for source in sources]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two are called {twice[0]}. Give each a name of its own")
        return sources
