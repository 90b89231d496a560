"""A pack: a folder with documents, tables and, if it needs one, a pack.yaml. It is only ever read."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self
from zoneinfo import available_timezones

from pydantic import Field, field_validator, model_validator

from citedesk.errors import PackError
from citedesk.packs.channels import BrandConfig, ChatAppsConfig, WidgetConfig
from citedesk.packs.documents import DocumentsConfig
from citedesk.packs.market import MarketConfig
from citedesk.packs.people import PeopleConfig
from citedesk.packs.records import RecordsConfig
from citedesk.packs.rules import RulesConfig
from citedesk.packs.safety import Boundary, GovernanceConfig, HelpConfig
from citedesk.packs.tickets import TicketsConfig
from citedesk.packs.yaml_files import load_yaml_model
from citedesk.schemas import Strict
from citedesk.settings import APP_ROOT

PACK_FORMAT = 1
PACK_FILE = "pack.yaml"
BUNDLED_PACKS = APP_ROOT / "knowledge_base"


class PackConfig(Strict):
    version: int = Field(default=PACK_FORMAT, ge=1)
    id: str | None = Field(default=None, pattern=r"^[a-z0-9]([a-z0-9_-]{0,58}[a-z0-9])?$")
    title: str | None = None
    description: str = ""
    examples: list[str] = []
    time_zone: str | None = None  # for today's date; by default the machine's
    languages: list[Annotated[str, Field(pattern=r"^[a-z]{2,3}$")]] = []  # that people ask in, besides English
    people: PeopleConfig = PeopleConfig()
    documents: DocumentsConfig = DocumentsConfig()
    records: RecordsConfig | None = None
    rules: RulesConfig | None = None
    market: MarketConfig | None = None
    tickets: TicketsConfig = TicketsConfig()
    chat_apps: ChatAppsConfig = ChatAppsConfig()
    widget: WidgetConfig = WidgetConfig()
    brand: BrandConfig = BrandConfig()
    help: HelpConfig = HelpConfig()
    boundaries: list[Boundary] = []
    governance: GovernanceConfig = GovernanceConfig()

    @model_validator(mode="after")
    def _has_a_list(self) -> Self:
        if self.people.only_listed and not (self.records and self.records.audience == "owner"):
            raise ValueError("people.only_listed needs a main record table whose audience is owner. Add one")
        return self

    @model_validator(mode="after")
    def _refreshes_from_a_source(self) -> Self:
        names = [source.name for source in self.documents.sources]
        for key, table in self.records.every_table.items() if self.records else ():
            if table.refresh_from and table.refresh_from.partition("/")[0] not in names:
                raise ValueError(f"{key} refreshes from {table.refresh_from}. Start that with the name of a source")
        return self

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, zone: str | None) -> str | None:
        if zone and zone not in available_timezones():
            raise ValueError(f"there is no time zone {zone!r}. Name one such as Asia/Kolkata or Europe/London")
        return zone

    @field_validator("version")
    @classmethod
    def _readable(cls, version: int) -> int:
        if version > PACK_FORMAT:
            raise ValueError(f"this citedesk reads format {PACK_FORMAT}, not {version}. Upgrade citedesk")
        return version


@dataclass(frozen=True)
class Pack:
    id: str
    folder: Path
    config: PackConfig

    @property
    def title(self) -> str:
        return self.config.title or self.folder.name

    @property
    def documents_folder(self) -> Path:
        if self.config.documents.folder:
            return self.path(self.config.documents.folder)
        # In a plain folder, docs/ is one subfolder among others.
        has_own = (self.folder / PACK_FILE).is_file() and (self.folder / "docs").is_dir()
        return self.folder / "docs" if has_own else self.folder

    @property
    def lookup_paths(self) -> list[Path]:
        """The tables and policies, which are never indexed as documents."""
        config = self.config
        tables = config.records.every_table.values() if config.records else []
        names = [section.file for section in (*tables, config.market) if section]
        return [self.path(name) for name in names + ([config.rules.folder] if config.rules else [])]

    def path(self, name: str) -> Path:
        """A path from pack.yaml: absolute, or relative to the pack."""
        return self.folder / Path(name).expanduser()


def bundled_packs() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED_PACKS.glob(f"*/{PACK_FILE}"))


def load_pack(name_or_folder: str | Path) -> Pack:
    name = str(name_or_folder)
    folder = (BUNDLED_PACKS / name if name in bundled_packs() else Path(name).expanduser()).resolve()
    if folder.name == PACK_FILE and folder.is_file():
        folder = folder.parent
    if not folder.is_dir():
        raise PackError(
            f"There is no folder {name}. Give a folder of documents or a bundled pack ({', '.join(bundled_packs())})."
        )
    file = folder / PACK_FILE
    config = load_yaml_model(file, PackConfig) if file.exists() else PackConfig()
    return Pack(id=config.id or _id_from_place(folder), folder=folder, config=config)


def _id_from_place(folder: Path) -> str:
    """Two folders that are both called docs must not share sessions or keys."""
    slug = re.sub(r"[^a-z0-9]+", "-", folder.name.lower())[:40].strip("-") or "pack"
    return f"{slug}-{hashlib.sha256(bytes(folder)).hexdigest()[:10]}"
