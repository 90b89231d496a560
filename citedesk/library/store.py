"""The library: a pack's folder with uploads and deletions laid over it, each document with its versions."""

import hashlib
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from pathlib import PurePosixPath
from typing import Any

from citedesk import clock
from citedesk.documents.readers import SUPPORTED_SUFFIXES
from citedesk.documents.versions import likely_versions
from citedesk.errors import ConflictError, InputError, NotFoundError, TooLargeError
from citedesk.library.audiences import Audiences, relabel
from citedesk.library.corpus import Corpus
from citedesk.library.differences import SectionChange, difference
from citedesk.library.filing import Filing, cancel, next_moment
from citedesk.library.folder import in_staff_folder, source_name
from citedesk.library.history import Audience, History, Label, Version
from citedesk.library.mirror import Mirror
from citedesk.library.passages import Passage, Prepared
from citedesk.library.refining import Refiner
from citedesk.library.rows import Change, DocumentRows
from citedesk.library.states import DocumentState, VersionState, document_state, version_state
from citedesk.library.syncing import FolderSync, Progress, SyncReport
from citedesk.storage.database import leave_no_copy
from citedesk.storage.workspace import Workspace

EMBEDDED_AT_ONCE = 128  # passages, in the background: a second or two
_ASKED: dict[Audience | None, Label] = {"staff": "marked", "everyone": "opened", None: "open"}


class Library:
    """`actor` is who to record a change under. With `revision`, a change is refused if another came first."""

    def __init__(self, workspace: Workspace) -> None:
        self._database, self._rows = workspace.database, DocumentRows(workspace)
        self._mirror = Mirror(workspace, self._rows)
        self.has_unread_uploads = False  # when this process last looked
        self.follow(workspace)

    def follow(self, workspace: Workspace) -> None:
        """Takes up changed settings, and keeps its index."""
        self._config, self._audiences = workspace.pack.config.documents, Audiences(workspace)
        self._filing = Filing(workspace, self._rows, self._audiences)
        self.folder = FolderSync(workspace, self._rows, self._filing, self._audiences)
        self.refiner = Refiner(self._rows, self._filing.index_format)
        self._mirror.follow(workspace)

    def corpus(self) -> Corpus:
        """The documents as they stand today, with every change that any process has stored."""
        return self._mirror.corpus()

    def progress(self) -> Progress | None:
        """While some documents are unread, or can be found by keyword only."""
        return self.folder.progress or self.corpus().derived(_embedding_progress)

    def is_empty(self) -> bool:
        suffixes = {PurePosixPath(source).suffix.lower() for source in self.folder.scan()}
        live = (version for history in self._rows.histories().values() for version in history.live(clock.today()))
        has_uploads = any(version.origin == "upload" for version in live) or self._rows.waiting_uploads()
        return suffixes.isdisjoint(SUPPORTED_SUFFIXES) and not has_uploads

    def has_read_its_folder(self) -> bool:
        """If so, an empty folder is more likely a drive that is not connected than a new desk."""
        live = (version for history in self._rows.histories().values() for version in history.live(clock.today()))
        return any(version.origin == "folder" for version in live)

    def sync(
        self, on_progress: Callable[[Progress], None] = lambda progress: None, *, refine: bool = True
    ) -> SyncReport:
        """A server leaves most vectors to a thread of their own."""
        report, corpus = self.folder.run(on_progress, math.inf if refine else EMBEDDED_AT_ONCE), self.corpus()
        report.problems = [
            *self.warnings(),
            *(problem for one in self._states(self._rows.histories()).values() for problem in one.problems),
        ]
        if report.indexed:
            report.problems += [
                f"{one} and {other} look like versions of one document. Remove one, or say which supersedes which."
                for one, other in corpus.derived(_look_alikes)
            ]
        if refine:
            self.refiner.run(self.folder.stop.is_set)
        return report

    def warnings(self) -> list[str]:
        return [
            f"The staff folder {folder} is missing, so folders that may be it under another name are withheld from "
            "users. Give it its name back, or correct its name in the settings."
            for folder in self.folder.missing_staff_folders
        ]

    def put(
        self,
        name: str,
        data: bytes,
        *,
        suffix: str | None = None,
        effective: date | None = None,
        audience: Audience | None = None,
        actor: str = "",
        revision: str | None = None,
        wait: bool = True,
    ) -> DocumentState:
        """Add a version. If it cannot be read, what was there stays. Without `wait`, read_uploads() reads it."""
        source = source_name(name)
        new = Version(
            source,
            "waiting",
            "upload",
            suffix=suffix or PurePosixPath(source).suffix.lower(),
            digest=hashlib.sha256(data).hexdigest(),
            folder_digest=self.folder.digest_of(source),
            chosen_date=effective,
            label=_ASKED[audience],
        )
        if wait or not data or new.suffix not in SUPPORTED_SUFFIXES:  # these two are refused at once
            self._filing.current(source, revision)
            self._filing.file(new, data, self._filing.prepare(new, data), actor=actor, revision=revision)
            self.corpus()  # so that the next question does not pay for indexing it
        else:
            self._filing.announce(new, data, actor, revision)
            self.has_unread_uploads = True
        return self._state_of(source)

    def read_uploads(self) -> None:
        """Those that nobody waits for, in the order that they came. A restart loses none."""
        waiting = self._rows.waiting_uploads()
        self.has_unread_uploads = bool(waiting)
        for version in waiting:
            if self.folder.stop.is_set() or (data := self._rows.content(version)) is None:
                continue
            try:
                prepared = self._filing.prepare(version, data, EMBEDDED_AT_ONCE)
            except (InputError, TooLargeError) as error:
                prepared = Prepared(problems=[str(error)])
            with suppress(ConflictError):  # it was deleted, or another replica read it
                self._filing.file(version, data, prepared)
                self.corpus()

    def delete(
        self,
        source: str,
        *,
        erase: bool = False,
        keep_quotes: bool = False,
        actor: str = "",
        revision: str | None = None,
    ) -> None:
        """With `erase`, the text of every version goes too, also of a document that was deleted before."""
        digest = self.folder.digest_of(source)
        with self._rows.change(actor) as change:
            history = self._filing.current(source, revision)
            if self._exists(source, history):
                self._filing.end(change, source, history, "upload", digest)
            elif not (erase and history.versions):
                raise _no_document(source)
            if erase:
                self._filing.erase(change, source, history, keep_quotes=keep_quotes)
        if erase:
            leave_no_copy(self._database)

    def relabel(
        self, source: str, changes: Mapping[str, Any], *, actor: str = "", revision: str | None = None
    ) -> DocumentState:
        """Change `effective` (None leaves it to the file), `audience`, or who gets the speaker `notes`."""
        if source in self.folder.waiting and not self._rows.history(source).versions:
            self.folder.announce(source)
        with self._rows.change(actor) as change:
            history = self._filing.current(source, revision or None)
            live = [*history.live(clock.today()), *history.waiting_uploads]
            if not live:
                raise _no_document(source)
            if "effective" in changes and changes["effective"] != live[-1].chosen_date:
                if changes.get("keep_answering"):
                    _keep_answering(history, live[-1], changes["effective"])
                change.update(live[-1], chosen_date=changes["effective"], dated_at=next_moment(history))
                change.record(live[-1], "dated", str(changes["effective"] or "as the file says"))
            if changes.get("audience") == "staff":
                self._mark(change, history, live)
            elif changes.get("audience") == "everyone" and not in_staff_folder(self._config, source):
                self._open(change, live)
            if changes.get("notes"):
                _give_notes(change, live, changes["notes"])
        return self._state_of(source)

    def restore(self, source: str, number: int, *, actor: str = "", revision: str | None = None) -> DocumentState:
        """An earlier version's text becomes a new version. It is for staff if either it or the document is."""
        old = self._with_text(source, number)
        new = Version(
            source, "ready", "upload", suffix=old.suffix, digest=old.digest, folder_digest=self.folder.digest_of(source)
        )
        data = self._rows.content(old)
        prepared = self._filing.prepare_stored(old)
        self._filing.file(new, data, prepared, actor=actor, revision=revision, restores=old)
        return self._state_of(source)

    def cancel(self, source: str, number: int, *, actor: str = "", revision: str | None = None) -> None:
        """Call off a version that is scheduled, or an upload that is unread or unreadable."""
        with self._rows.change(actor) as change:
            version = self._filing.current(source, revision).numbered(number)
            if not version or version.cancelled or not (version.is_ahead(clock.today()) or version.is_unread_upload):
                raise InputError(f"Version {number} of {source} is not still to come, so it cannot be cancelled.")
            cancel(change, version)

    def documents(self) -> list[DocumentState]:
        pairs = self.corpus().derived(_look_alikes)
        states = self._states(self._rows.histories())
        for one, other in pairs:
            if one in states and other in states:
                states[one].similar_to.append(other)
                states[other].similar_to.append(one)
        return [states[source] for source in sorted(states)]

    def deleted(self) -> list[str]:
        """Those that can be brought back."""
        return [
            source
            for source, history in self._rows.histories().items()
            if not self._exists(source, history) and any(version.state == "ready" for version in history.versions)
        ]

    def versions(self, source: str) -> tuple[list[VersionState], str]:
        """The latest first, and the document's revision."""
        history = self._rows.history(source)
        if not history.versions:
            raise _no_document(source)
        return [
            version_state(version, history, self._audiences) for version in history.versions[::-1]
        ], history.revision

    def passages(self, source: str, number: int) -> list[Passage]:
        return self._rows.passages(self._with_text(source, number).edition)

    def difference(self, source: str, old: int, new: int) -> list[SectionChange]:
        return difference(self.passages(source, old), self.passages(source, new))

    def close(self) -> None:
        self._mirror.close()

    def _open(self, change: Change, live: list[Version]) -> None:
        if live[0].hold == "unseen":
            raise InputError(f"{self._audiences.doubt(live[0])} It can be opened once the source shows it again.")
        for version in live:
            relabel(change, version, "opened")
        if live[0].hold in ("private", "unchecked"):
            change.hold(live[0].source, "released")
            change.record(live[-1], "opened")

    def _mark(self, change: Change, history: History, live: list[Version]) -> None:
        """Earlier versions too: they are the same secret, and answers may rest on them."""
        for version in history.versions:
            if version in live:
                relabel(change, version, "marked")
            else:
                change.update(version, label="marked", label_from="")
        self._audiences.spread(change, history.versions, [self._audiences.wording(version) for version in live])

    def _states(self, histories: Mapping[str, History]) -> dict[str, DocumentState]:
        states = {}
        live = {version.edition for history in histories.values() for version in history.live(clock.today())}
        counts, lacking = self._rows.passage_counts(live), self._rows.lacking_fine_vectors(live)
        with_notes = self._rows.with_notes(live)
        for source, history in histories.items():
            if history.versions and (state := document_state(history, self._audiences)):
                shown = history.numbered(state.version or 0) or history.versions[-1]
                state.passages = counts.get(shown.edition, 0)
                state.refined = round(1 - len(lacking.get(shown.edition, ())) / (state.passages or 1), 3)
                if shown.edition in with_notes:
                    state.notes = "everyone" if shown.notes_open else "staff"
                states[source] = state
        for source in self.folder.waiting:
            audience: Audience = "staff" if in_staff_folder(self._config, source) else "everyone"
            states.setdefault(
                source, DocumentState(source=source, state="waiting", audience=audience)
            ).state = "waiting"
        return states

    def _state_of(self, source: str) -> DocumentState:
        if state := self._states({source: self._rows.history(source)}).get(source):
            return state
        raise _no_document(source)

    def _exists(self, source: str, history: History) -> bool:
        return bool(history.versions and document_state(history, self._audiences)) or source in self.folder.waiting

    def _with_text(self, source: str, number: int) -> Version:
        version = self._rows.history(source).numbered(number)
        if not version or version.state != "ready" or version.hold == "unseen":
            raise NotFoundError(f"No text is kept of version {number} of {source!r}. Its history shows which have one.")
        return version


def _keep_answering(history: History, version: Version, day: date | None) -> None:
    today = clock.today()
    is_alone = history.in_force(today) == version and not history.without(version.number).in_force(today)
    if day and day > today and is_alone:
        raise InputError(
            f"{version.source} has no earlier version, so it would answer nobody until {day}. To change it from that "
            "day, replace it with the new file and give the date there. Nothing was saved."
        )


def _give_notes(change: Change, live: list[Version], audience: Audience) -> None:
    """Of these versions only: the next may have other notes."""
    for version in (one for one in live if one.notes_open != (audience == "everyone")):
        change.update(version, notes_open=not version.notes_open)
        change.record(version, "notes withheld" if version.notes_open else "notes opened")


def _no_document(source: str) -> NotFoundError:
    return NotFoundError(f"There is no document {source!r}. Check its name in the list of documents.")


def _embedding_progress(corpus: Corpus) -> Progress | None:
    done = sum(document.has_vectors for document in corpus.documents.values())
    return Progress(done=done, total=len(corpus.documents)) if done < len(corpus.documents) else None


def _look_alikes(corpus: Corpus) -> list[tuple[str, str]]:
    """Pairs that look like versions of one document, unless one of them says that it supersedes the other."""
    documents = corpus.documents
    texts = {source: "\n".join([d.title, *(p.text for p in d.passages)]).strip() for source, d in documents.items()}
    return [
        (one, other)
        for one, other in likely_versions(texts)
        if one not in documents[other].supersedes and other not in documents[one].supersedes
    ]
