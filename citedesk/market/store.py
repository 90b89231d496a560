"""The current analysis of a pack. The table is read again only when its digest changes, across restarts too."""

import hashlib
import json
import uuid
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from threading import Lock

import pyarrow as pa
from pyarrow import feather

from citedesk import __version__
from citedesk.documents.archives import is_litter
from citedesk.errors import NotFoundError, PackError
from citedesk.library.overlay import as_in_force
from citedesk.market.analysis import Analysis, analyse
from citedesk.market.loading import Rows, load_rows
from citedesk.market.signals import MAX_SIGNAL_BYTES
from citedesk.packs.market import MarketConfig
from citedesk.packs.pack import Pack
from citedesk.storage.workspace import Workspace
from citedesk.tables.reader import read_table_file

_SIGNAL_SUFFIXES = (".md", ".markdown")


def market_config(pack: Pack) -> MarketConfig:
    if pack.config.market is None:
        raise NotFoundError(
            f"{pack.title} has no market table. Add a market section to its pack.yaml, or try --pack market."
        )
    return pack.config.market


def current_analysis(workspace: Workspace) -> Analysis:
    config = market_config(workspace.pack)
    store = _store(workspace.folder, workspace.pack.path(config.file), config.model_dump_json())
    folder = PurePosixPath(config.signals.folder).as_posix()
    return store.analysis(config, as_in_force(workspace, signal_files(workspace.pack), folder, _SIGNAL_SUFFIXES))


def signal_files(pack: Pack) -> dict[str, bytes]:
    """Each Markdown file of the signals folder, by its path under the documents folder."""
    signals, root = market_config(pack).signals, pack.documents_folder
    folder = root / signals.folder
    if not folder.is_relative_to(root) or ".." in folder.parts:
        raise PackError(f"market.signals.folder must lie under the documents folder, {root}. Move the signals there.")
    if not folder.is_dir() and "folder" in signals.model_fields_set:
        raise PackError(f"There is no folder {folder}. Create it, or correct market.signals.folder in pack.yaml.")
    files = {}
    for path in folder.rglob("*"):
        name = path.relative_to(root)
        if path.suffix.lower() in _SIGNAL_SUFFIXES and not any(map(is_litter, name.parts)):
            try:
                with path.open("rb") as file:
                    files[name.as_posix()] = file.read(MAX_SIGNAL_BYTES + 1)
            except OSError as error:
                raise PackError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from error
    return files


@dataclass(frozen=True)
class _Loaded:
    stamp: tuple[int, int, int] | None
    digest: str
    rows: Rows


class _Store:
    def __init__(self, folder: Path, path: Path, settings: str) -> None:
        self._saved, self._path, self._settings = folder / "market.arrow", path, settings
        self._lock = Lock()
        self._loaded: _Loaded | None = None
        self._analysed: tuple[str, dict[str, bytes], Analysis] | None = None

    def analysis(self, config: MarketConfig, signals: dict[str, bytes]) -> Analysis:
        with self._lock:
            loaded = self._loaded = self._load(config)
            if self._analysed is None or self._analysed[:2] != (loaded.digest, signals):
                self._analysed = (loaded.digest, signals, analyse(self._path.name, loaded.rows, config, signals))
            return self._analysed[2]

    def _load(self, config: MarketConfig) -> _Loaded:
        stamp = None
        with suppress(OSError):  # reading it then says why
            stat = self._path.stat()
            stamp = (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        if self._loaded and stamp and self._loaded.stamp == stamp:
            return self._loaded
        data = read_table_file(self._path, "market")
        digest = hashlib.sha256(f"{__version__} {self._settings}".encode() + data).hexdigest()
        rows = self._saved_rows(digest)
        if rows is None:
            rows = load_rows(self._path.name, data, config)
            self._save(digest, rows)
        return _Loaded(stamp, digest, rows)

    def _saved_rows(self, digest: str) -> Rows | None:
        with suppress(OSError, pa.ArrowException):
            table = feather.read_table(self._saved, memory_map=False)
            facts = json.loads(table.schema.metadata[b"citedesk"])
            if facts["digest"] == digest:
                return Rows(table, facts["notes"], facts["unit"])
        return None

    def _save(self, digest: str, rows: Rows) -> None:
        facts = json.dumps({"digest": digest, "notes": rows.notes, "unit": rows.unit})
        partial = self._saved.with_suffix(f".{uuid.uuid4().hex}.tmp")
        try:
            with suppress(OSError):  # a full disk costs only the time to read the table again
                feather.write_feather(rows.data.replace_schema_metadata({"citedesk": facts}), partial)
                partial.replace(self._saved)
        finally:
            partial.unlink(missing_ok=True)


_store = lru_cache(maxsize=4)(_Store)
