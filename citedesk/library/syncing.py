"""Brings the database in line with the pack's folder, reading only the files that changed."""

import hashlib
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePosixPath
from threading import Event, Lock

from pydantic import BaseModel

from citedesk import clock
from citedesk.documents import readers
from citedesk.errors import ConflictError, InputError, TooLargeError
from citedesk.library.audiences import Audiences, relabel
from citedesk.library.filing import Filing
from citedesk.library.folder import document_files, is_under, missing_staff_folders
from citedesk.library.history import History, Version
from citedesk.library.passages import Prepared
from citedesk.library.rows import DocumentRows
from citedesk.storage.database import now
from citedesk.storage.workspace import Workspace

_UNREAD = "unread:"


class Progress(BaseModel):
    done: int
    total: int
    seconds_left: int | None = None

    def __str__(self) -> str:
        left = "" if self.seconds_left is None else f", about {self.seconds_left} s left"
        return f"{self.done} of {self.total} documents read{left}"


class SyncReport(BaseModel):
    indexed: list[str] = []
    removed: list[str] = []
    problems: list[str] = []


@dataclass(frozen=True)
class _File:
    path: Path
    stamp: tuple[int, int, int]
    digest: str


class FolderSync:
    def __init__(self, workspace: Workspace, rows: DocumentRows, filing: Filing, audiences: Audiences) -> None:
        self._workspace, self._rows, self._filing, self._audiences = workspace, rows, filing, audiences
        self._seen: dict[str, _File] = {}
        self._synced: object = None
        self._one_at_a_time = Lock()
        self._to_embed = 0.0
        self.stop = Event()
        self.progress: Progress | None = None
        self.waiting: list[str] = []

    @property
    def missing_staff_folders(self) -> list[str]:
        """But for those that only uploads or a source have ever filled."""
        missing = missing_staff_folders(self._workspace.pack, self._seen)
        versions = [one for history in self._rows.histories().values() for one in history.versions] if missing else []
        return [
            folder
            for folder in missing
            if {one.origin for one in versions if is_under(folder, one.source)} != {"upload"}
        ]

    def has_changed(self) -> bool:
        return self._standing(self.scan()) != self._synced

    def digest_of(self, source: str) -> str | None:
        file = self.scan().get(source)
        return file.digest if file else None

    def scan(self) -> dict[str, _File]:
        settings = self._workspace.settings
        files = {}
        for source, path in document_files(self._workspace.pack, (settings.state_folder, settings.log_folder)).items():
            with suppress(FileNotFoundError):
                stat = path.stat()
                stamp = (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
                seen = self._seen.get(source)
                files[source] = seen if seen and seen.stamp == stamp else _File(path, stamp, _digest(path, stamp[0]))
        self._seen = files
        return files

    def retire_outdated(self) -> None:
        """Quick, for start-up: text that changed while the desk was down is not cited while the new text is read."""
        files = self.scan()
        self._follow_pack(files)
        for source, history in self._rows.histories().items():
            if source in files and files[source].digest != history.folder_digest and history.live(clock.today()):
                with suppress(ConflictError):
                    self._filing.announce(_from_folder(source, files[source]), None, revision=history.revision)

    def announce(self, source: str) -> None:
        """Gives a file that is still to be read a version, which can then be labelled."""
        if file := self.scan().get(source):
            with suppress(ConflictError):
                self._filing.announce(_from_folder(source, file), None, revision=History().revision)

    def run(self, on_progress: Callable[[Progress], None], embedded_at_once: float) -> SyncReport:
        """Past so many passages, documents are stored without vectors, so that all can soon be found by keyword."""
        with self._one_at_a_time:
            files, since, self._to_embed = self.scan(), now(), embedded_at_once
            standing: object = self._standing(files)
            report, histories = SyncReport(removed=self._follow_pack(files)), self._rows.histories()
            due = [
                source
                for source in sorted({*files, *histories})
                if self._is_new(history := histories.get(source, History()), files.get(source)) or self._stale(history)
            ]
            start = time.monotonic()
            try:
                for done, source in enumerate(due):
                    if self.stop.is_set():
                        return report
                    left = round((time.monotonic() - start) / done * (len(due) - done)) if done else None
                    self.waiting, self.progress = due[done:], Progress(done=done, total=len(due), seconds_left=left)
                    on_progress(self.progress)
                    try:
                        report.indexed += [source] if self._read(source, files.get(source), since) else []
                    except ConflictError:
                        standing = None  # someone else changed it meanwhile, so the next round looks again
            finally:
                self.waiting, self.progress = [], None
            self._synced = standing
            return report

    def _standing(self, files: dict[str, _File]) -> object:
        """All that can make work. A change of date can bring back a version that an older reader read."""
        return files, self.missing_staff_folders, self._rows.version()

    def _follow_pack(self, files: Mapping[str, _File]) -> list[str]:
        """All that needs no reading: labels, pack.yaml's dates, and files that are gone, whose names it returns."""
        missing = self.missing_staff_folders
        if self._audiences.by_place(self._rows.histories(), missing):
            with self._rows.change() as change:
                histories = self._rows.histories()
                for new in self._audiences.by_place(histories, missing):
                    old = histories[new.source].numbered(new.number) or new
                    relabel(change, old, new.label, new.label_from, by_desk=True)
        gone = []
        for source, history in self._rows.histories().items():
            latest, listed, file = history.latest, self._filing.listed_date(source), files.get(source)
            with suppress(ConflictError):
                if not file and any(version.origin == "folder" for version in history.live(clock.today())):
                    with self._rows.change() as change:
                        self._filing.end(change, source, self._filing.current(source, history.revision), "folder", None)
                    gone.append(source)
                elif (
                    latest and not latest.is_ending and latest.listed_date != listed and not self._is_new(history, file)
                ):
                    with self._rows.change() as change:
                        change.update(latest, listed_date=listed)
        self._keep_contents(files)
        return gone

    def _keep_contents(self, files: Mapping[str, _File]) -> None:
        """The first release kept no copy of a folder's file, and going back to a version needs one."""
        for version in self._rows.without_content():
            if (file := files.get(version.source)) and file.digest == version.digest:
                with suppress(InputError), self._rows.change() as change:
                    change.update(version, content=_contents(version.source, file.path))

    def _is_new(self, history: History, file: _File | None) -> bool:
        latest = history.latest
        if not file or not latest or file.digest != latest.folder_digest:
            return file is not None
        return latest.state == "waiting" or (
            latest.state == "failed" and latest.fingerprint != self._filing.fingerprint
        )

    def _stale(self, history: History) -> list[Version]:
        live = history.live(clock.today())
        return [
            version for version in live if version.state == "ready" and version.fingerprint != self._filing.fingerprint
        ]

    def _read(self, source: str, file: _File | None, since: datetime) -> bool:
        history, is_indexed = self._rows.history(source), False
        if file and self._is_new(history, file):
            new, data = _from_folder(source, file), None
            if (latest := history.latest) and latest.state == "waiting":
                new = replace(new, number=latest.number)
            try:
                data = _contents(source, file.path)
                prepared, is_indexed = self._counted(self._filing.prepare(new, data, self._to_embed)), True
            except (InputError, TooLargeError) as error:
                prepared = Prepared(problems=[str(error)])
            missing = self.missing_staff_folders
            self._filing.file(new, data, prepared, revision=history.revision, since=since, missing=missing)
        for version in self._stale(self._rows.history(source)):
            self._filing.read_again(version, self._counted(self._filing.prepare_stored(version, self._to_embed)))
            is_indexed = True
        return is_indexed

    def _counted(self, prepared: Prepared) -> Prepared:
        self._to_embed -= len(prepared.passages)
        return prepared


def _from_folder(source: str, file: _File) -> Version:
    digest = None if file.digest.startswith(_UNREAD) else file.digest
    suffix = PurePosixPath(source).suffix.lower()
    return Version(source, "waiting", "folder", suffix=suffix, digest=digest, folder_digest=file.digest)


def _is_worth_reading(path: Path, size: int) -> bool:
    return path.suffix.lower() in readers.SUPPORTED_SUFFIXES and size <= readers.MAX_FILE_BYTES


def _digest(path: Path, size: int) -> str:
    if _is_worth_reading(path, size):
        with suppress(PermissionError), path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return f"{_UNREAD}{size}"


def _contents(source: str, path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # One byte past the limit is enough for the reader to refuse it.
            return file.read(readers.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}. Check its permissions.") from error
