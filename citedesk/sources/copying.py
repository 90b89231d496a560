"""One sync: brings the library in line with a source's listing."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import PurePosixPath

from citedesk.documents.readers import MAX_FILE_BYTES, READER_VERSION, read_document
from citedesk.errors import ForbiddenError, InputError, NotFoundError, TooLargeError, UnavailableError
from citedesk.library.folder import MAX_NAME_CHARS
from citedesk.library.history import Hold
from citedesk.library.rows import DocumentRows
from citedesk.library.store import Library
from citedesk.packs.sources import SourceConfig
from citedesk.sources.exports import TableExports
from citedesk.sources.items import Gap, Item, Listing, Note, Unseen, Visit, is_document, matches
from citedesk.sources.rows import Copy, SourceRows
from citedesk.sources.transport import too_large
from citedesk.storage.workspace import Workspace

MAX_FAILURES = 5  # downloads in a row, after which the source is taken to be down


@dataclass
class Outcome:
    indexed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Copier:
    def __init__(self, workspace: Workspace, library: Library, name: str) -> None:
        self._library, self._documents, self._rows = library, DocumentRows(workspace), SourceRows(workspace)
        self._name, self._actor = name, f"source:{name}"
        self._failures, self._holds = 0, dict[str, Hold | None](self._documents.holds())
        self._listed: dict[str, str] = {}  # keys, by document
        self._restricted, self._exports = 0, TableExports(workspace, name)
        self.copies = self._rows.copies(name)
        self.outcome = Outcome()

    def follow_pack(self, config: SourceConfig) -> None:
        """What pack.yaml has closed is closed at once, whether or not the source can be reached."""
        for copy in list(self.copies.values()):
            paths = _paths(copy.document, copy.places)
            if copy.restricted and config.restricted == "leave_out":
                self.remove(copy, erase=True)
            elif not _is_chosen(config, paths):
                self.remove(copy)
            elif _is_for_staff(config, copy):
                self._mark(copy)
            elif copy.document not in self._holds:
                self._hold(copy.document, _usual_hold(config, copy))

    def take(self, visit: Visit, listing: Listing) -> None:
        """If the listing raises, or has a gap, nothing is taken for deleted."""
        is_whole = True
        for found in listing:
            visit.pause()
            if isinstance(found, Note):
                self.outcome.notes.append(found.text)
            elif isinstance(found, Gap):
                self.outcome.errors.append(found.reason)
                is_whole = False
            elif isinstance(found, Unseen):
                for copy in self._with_key(found.key):
                    self._hold(copy.document, "unseen")
            elif self._exports.claim(found):
                visit.meet([found.path])
                for copy in self._with_key(found.key):
                    self.remove(copy, erase=True)
            else:
                self._take(visit, found)
        self._count_closed()
        if is_whole:
            self.outcome.errors += self._exports.fetch(visit)
            self._conclude(visit)

    def withhold_unlisted(self) -> bool:
        """Nothing is lost, so all comes back as it was when the source shows it again."""
        unlisted = self.copies.keys() - self._listed.keys()
        for document in unlisted:
            self._hold(document, "unseen")
        return bool(unlisted)

    def remove(self, copy: Copy, *, erase: bool = False, keep_quotes: bool = False) -> None:
        with suppress(NotFoundError):  # an admin came first
            self._library.delete(copy.document, erase=erase, keep_quotes=keep_quotes, actor=self._actor)
            self.outcome.removed.append(copy.document)
        if self._holds.get(copy.document) == "unseen":  # no sync would lift it
            self._hold(copy.document, "private")
        self._rows.forget(self.copies.pop(copy.document))

    def _take(self, visit: Visit, item: Item) -> None:
        config, document = visit.config, _document_name(self._name, item.path)
        paths = _paths(document, item.places)
        visit.meet([item.path, *paths])
        if not (is_document(item.path) and _is_chosen(config, paths)) or self._listed.get(document) == item.key:
            return
        if item.restricted and config.restricted == "leave_out":
            self._restricted += 1
            for copy in self._with_key(item.key):  # also if renamed
                self.remove(copy, erase=True)
            return
        if len(self._listed) >= config.max_documents:
            raise TooLargeError(
                f"It has over {config.max_documents:,} documents. Narrow it with include or exclude, "
                "or raise max_documents."
            )
        document = _document_name(self._name, item.path, item.key) if document in self._listed else document
        self._listed[document] = item.key
        if document not in self.copies and self._documents.history(document).live(date.today()):
            self.outcome.notes.append(f"{document} is left out: the desk has one of that name. Rename the source.")
        else:
            self._copy(visit, item, document)

    def _count_closed(self) -> None:
        if private := sum(self._holds.get(document) == "private" for document in self._listed):
            fix = "To give them to all who may ask, set its audience to everyone."
            self.outcome.notes.insert(0, f"{private} are for staff, as the source needs credentials. {fix}")
        if self._restricted:  # not by name, as a title can be the secret
            fix = "To take them in, set restricted to staff or everyone."
            self.outcome.notes.insert(0, f"{self._restricted} left out, as they are restricted at the source. {fix}")

    def _conclude(self, visit: Visit) -> None:
        is_for_tables = self._exports.patterns and not self.copies
        if not (self._listed or self._restricted or is_for_tables):  # how some services tell of a lost permission
            raise NotFoundError("It lists no documents. Check its address and patterns, and what the desk may read.")
        keys = set(self._listed.values())
        for document in sorted(self.copies.keys() - self._listed.keys()):
            # Behind a sign-in, a page that was deleted cannot be told from one that was closed to the desk.
            copy = self.copies[document]
            self.remove(copy, erase=visit.config.needs_credentials and copy.key not in keys, keep_quotes=True)
        visit.check_patterns()
        for copy in self.copies.values():
            if self._holds.get(copy.document) == "unchecked":
                self._hold(copy.document, _usual_hold(visit.config, copy))

    def _copy(self, visit: Visit, item: Item, document: str) -> None:
        known, held = self.copies.get(document), self._holds.get(document)
        facts = {name: getattr(item, name) for name in ("key", "restricted", "open_to_all", "places")}
        # Saved before the library is touched, so that a crash leaves no document that nothing would ever remove.
        copy = self._save(replace(known or Copy(document, self._name, ""), **facts))
        # A pattern with a slip in it may have been meant for this one.
        is_unchecked = visit.unmatched and (not known or held == "unchecked")
        hold = "unchecked" if is_unchecked else _usual_hold(visit.config, copy)
        if held != "unseen":
            self._hold(document, hold)
        if for_staff := _is_for_staff(visit.config, copy):
            copy = self._mark(copy)
        try:
            copy = self._refreshed(copy, item, for_staff)
        except (ForbiddenError, NotFoundError, InputError, UnavailableError) as error:
            self._failures += isinstance(error, UnavailableError)
            if self._failures >= MAX_FAILURES:
                raise
            if isinstance(error, ForbiddenError | NotFoundError):
                self._hold(document, "unseen")
            self.outcome.errors.append(f"{document} could not be fetched. {error}")
            return
        self._hold(document, hold)
        url = item.url if re.match("https?://", item.url or "") else None
        self._save(replace(copy, url=url, memo=item.memo, for_staff=for_staff))
        if copy.problem:
            self.outcome.notes.append(copy.problem)

    def _refreshed(self, copy: Copy, item: Item, for_staff: bool) -> Copy:
        stamp = f"{item.key} {item.stamp}"
        unread = f"{stamp} unread by {READER_VERSION}"
        if item.stamp and copy.stamp in (stamp, unread):
            return copy
        try:
            copy = replace(self._with_content(copy, item, for_staff), stamp=stamp, problem="")
        except _UnreadableError as error:
            # As in the pack's folder: text that has been replaced at the source must not go on being cited.
            with suppress(NotFoundError):
                self._library.delete(copy.document, actor=self._actor)
                self.outcome.removed.append(copy.document)
            return replace(copy, stamp=unread, digest="", version=None, problem=str(error))
        self._failures = 0
        return copy

    def _with_content(self, copy: Copy, item: Item, for_staff: bool) -> Copy:
        try:
            if item.size > MAX_FILE_BYTES:
                raise too_large()
            data = item.fetch()
        except TooLargeError as error:
            raise _UnreadableError(f"{copy.document}: {error}") from error
        try:
            if (digest := _digest(copy.document, data)) == copy.digest:
                return copy
            state = self._library.put(copy.document, data, audience="staff" if for_staff else None, actor=self._actor)
        except (InputError, TooLargeError) as error:
            raise _UnreadableError(str(error)) from error
        self.outcome.indexed.append(copy.document)
        latest = self._documents.history(state.source).latest
        return replace(copy, digest=digest, version=latest.number if latest else None)

    def _mark(self, copy: Copy) -> Copy:
        """Once, so that an admin may open it. Only an admin does: a sync never opens what was for staff."""
        if not copy.for_staff:
            with suppress(NotFoundError):
                self._library.relabel(copy.document, {"audience": "staff"}, actor=self._actor)
        return self._save(replace(copy, for_staff=True))

    def _hold(self, document: str, hold: Hold | None) -> None:
        held = self._holds.get(document)
        if hold != held and (held, hold) != ("released", "private"):
            with self._documents.change() as change:
                change.hold(document, hold)
            self._holds[document] = hold

    def _with_key(self, key: str) -> list[Copy]:
        return [copy for copy in self.copies.values() if copy.key == key]

    def _save(self, copy: Copy) -> Copy:
        if self.copies.get(copy.document) != copy:
            self._rows.save(copy)
            self.copies[copy.document] = copy
        return copy


class _UnreadableError(Exception):
    """The fault is the file's, so fetching it again is no use until it changes."""


def _paths(document: str, places: Sequence[str]) -> list[str]:
    return [document.partition("/")[2], *places]


def _is_chosen(config: SourceConfig, paths: Sequence[str]) -> bool:
    return (not config.include or matches(paths, config.include)) and not matches(paths, config.exclude)


def _is_for_staff(config: SourceConfig, copy: Copy) -> bool:
    is_kept_back = copy.restricted and config.restricted != "everyone"
    return config.audience == "staff" or is_kept_back or matches(_paths(copy.document, copy.places), config.for_staff)


def _usual_hold(config: SourceConfig, copy: Copy) -> Hold | None:
    return "private" if config.audience is None and config.needs_credentials and not copy.open_to_all else None


def _document_name(folder: str, path: str, key: str = "") -> str:
    """One that the library accepts. With `key`, or where it has to be cut, a mark keeps it apart from others."""
    plain = "".join(c if c.isprintable() and c != "\\" else " " for c in unicodedata.normalize("NFC", path))
    name = "/".join([folder, *filter(None, (" ".join(part.split()).lstrip(". ") for part in plain.split("/")))])
    if not key and len(name) <= MAX_NAME_CHARS:
        return name
    suffix = PurePosixPath(name).suffix
    mark = hashlib.sha256(f"{path} {key}".encode(errors="replace")).hexdigest()[:6]
    return f"{name.removesuffix(suffix)[: MAX_NAME_CHARS - 20]}-{mark}{suffix}"


def _digest(name: str, data: bytes) -> str:
    """A page's menus, tokens and scripts change daily, and make no new version."""
    is_page = name.lower().endswith((".html", ".htm"))
    return hashlib.sha256(repr(read_document(name, data)).encode() if is_page else data).hexdigest()
