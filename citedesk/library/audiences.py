"""Who may read a version. Staff-only follows the name, the folder and the wording, and only an admin takes it off."""

import glob
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import PurePosixPath

import numpy as np

from citedesk import clock
from citedesk.library.corpus import Vector
from citedesk.library.folder import in_staff_folder, is_under
from citedesk.library.history import CLOSING_HOLDS, History, Hold, Label, Version
from citedesk.library.meaning import retold
from citedesk.library.passages import Prepared
from citedesk.library.preparing import index_format, with_vectors
from citedesk.library.readers import group_of
from citedesk.library.rows import Change, DocumentRows
from citedesk.library.wording import Wording
from citedesk.packs.documents import Readers
from citedesk.storage.workspace import Workspace

_WHY: dict[Label | Hold | None, str] = {
    "marked": "an admin marked it so",
    "staff_folder": "it has been in a staff folder",
    "copy": "it has text from the staff-only document {}",
    "retelling": "it seems to say in other words what the staff-only document {} says",
    "namesake": "it has the name of the staff-only document {}",
    "folder_namesake": "it was uploaded into a folder that is named like the staff folder {}",
    "missing_folder": "the staff folder {} is missing, and this may be it under another name",
    "records": "it looks like a list of records, which should be added as a table",
    "private": "its source needs credentials, and its settings do not say who may read it",
    "unchecked": "a pattern of its source has not matched anything yet",
    "unseen": "its source no longer shows it to the desk",
}


def why_for_staff(version: Version) -> str:
    return (_WHY.get(version.label) or _WHY.get(version.hold, "")).format(version.label_from)


class Audiences:
    def __init__(self, workspace: Workspace) -> None:
        self._rows, self._config = DocumentRows(workspace), workspace.pack.config.documents
        self._folder = workspace.pack.documents_folder
        self._wordings: dict[str, Wording] = {}  # by edition
        self._embedded: dict[str, Prepared] = {}
        self._vectors: dict[str, list[Vector]] = {}

    def staff_only(self, version: Version) -> bool:
        return version.staff_only or version.hold in CLOSING_HOLDS or in_staff_folder(self._config, version.source)

    def readers(self, version: Version) -> Readers | None:
        """Who reads it besides staff."""
        readers = self._config.readers.get(group_of(self._config, version) or "")
        return readers if readers != Readers() else None

    def doubt(self, version: Version) -> str | None:
        """What to tell the admin, where the desk withholds a version that nobody told it to."""
        if version.hold == "unseen":
            return f"{version.source} answers nobody, as {_WHY['unseen']}. Look at the source's error."
        if not version.staff_only or version.label == "marked" or in_staff_folder(self._config, version.source):
            return None
        return (
            f"{version.source} is withheld from users, as {why_for_staff(version)}. "
            "An admin can open it to everyone, or confirm that it is for staff, in its settings."
        )

    def staff_names(self, names: Collection[str]) -> set[str]:
        """Those of these that name a staff document, present or past, by its path or by its file's name alone."""
        sources = {version.source for version in self._rows.for_staff()} if names else set()

        def is_for_staff(name: str) -> bool:
            named = (s for s in sources if s.casefold() == name.casefold() or _stem(s) == _bare_stem(name))
            if any((kept := handed_down(self._rows.history(source))) and self.staff_only(kept) for source in named):
                return True
            folders = (self._folder / folder for folder in self._config.closed_paths)  # it may not be read yet
            is_there = "/" not in name and any(any(folder.rglob(glob.escape(name))) for folder in folders)
            return is_there or in_staff_folder(self._config, name)

        return {name for name in names if name.strip(". ") and is_for_staff(name)}

    def by_name(self, new: Version, history: History) -> Version:
        """`new` comes labelled as its uploader asked: marked, opened, or else open."""
        if new.label != "marked" and in_staff_folder(self._config, new.source):
            return replace(new, label="staff_folder")
        if new.label == "open" and (earlier := handed_down(history)) and earlier.staff_only:
            return replace(new, label=earlier.label, label_from=earlier.label_from)
        if new.label == "open" and new.origin == "upload" and not history.latest:
            # A ZIP file often wraps its folders in one more.
            parents = PurePosixPath(new.source).parts[:-1]
            for folder in self._config.closed_paths:
                if any(is_under(folder, "/".join(parents[start:])) for start in range(len(parents))):
                    return replace(new, label="folder_namesake", label_from=folder)
        return new

    def by_content(self, new: Version, wording: Wording, since: datetime | None = None) -> Version:
        """`since` is when the folder was scanned: files that arrive together are where their owner put them."""
        if new.staff_only and new.label != "missing_folder":
            return new
        secrets = self._secrets(new, since)
        if copied := self._copied(new, wording, secrets):
            return replace(new, label="copy", label_from=copied.source)
        if namesake := self._namesake(new, secrets):
            return replace(new, label="namesake", label_from=namesake.source)
        return new

    def retelling(self, new: Version, prepared: Prepared, since: datetime | None) -> str | None:
        """The document, for staff by someone's choice, that this one says again. It takes seconds."""
        secrets = [one for one in self._secrets(new, since) if one.label in ("marked", "staff_folder")]
        hidden = [self._with_vectors(version) for version in secrets if version.state == "ready"]
        if new.label != "open" or not (hidden and prepared.passages):
            return None
        shown = [vector for one in self._public(self._forerunners(new)) for vector in self._stored_vectors(one)]
        return retold(with_vectors(prepared), hidden, shown)

    def as_records(self, new: Version, history: History) -> Version:
        """Whoever may see a sheet can ask for any row of it, so a list of people waits for an admin's word."""
        was_opened = any(version.label == "opened" for version in history.versions)
        return replace(new, label="records") if new.label == "open" and not was_opened else new

    def by_missing_folder(self, new: Version, missing: Sequence[str], histories: Mapping[str, History]) -> Version:
        """A staff folder that is missing may have been renamed to any folder that was never seen beside it."""
        if new.label != "open" or new.origin != "folder" or "/" not in new.source:
            return new
        if any(version.label == "opened" for version in histories.get(new.source, History()).versions):
            return new
        parent = PurePosixPath(new.source).parent
        for folder in missing:
            was_seen = any(is_under(folder, source) for source in histories)
            beside = (history for source, history in histories.items() if PurePosixPath(source).parent == parent)
            if not (was_seen and any(not version.staff_only for history in beside for version in history.versions)):
                return replace(new, label="missing_folder", label_from=folder)
        return new

    def by_place(self, histories: Mapping[str, History], missing: Sequence[str]) -> list[Version]:
        """The stored versions whose label has to change because pack.yaml or the folders have."""
        changed = []
        for source, history in histories.items():
            for version in history.versions:
                if in_staff_folder(self._config, source):
                    new = version if version.label == "marked" else replace(version, label="staff_folder")
                elif missing:
                    new = self.by_missing_folder(version, missing, histories)
                else:
                    new = replace(version, label="open") if version.label == "missing_folder" else version
                if new.label != version.label:
                    changed.append(new)
        return changed

    def spread(self, change: Change, secrets: Collection[Version], wordings: Sequence[Wording]) -> None:
        """What an admin has just marked may be there under other names too, now or in the past.

        An older document that it adds something to is the public original, and stays.
        """
        digests, sources = {version.digest for version in secrets} - {None}, {version.source for version in secrets}
        first = min(version.added_at for version in secrets)

        def is_copy(version: Version, history: History) -> bool:
            ours, is_older = self.wording(version), history.versions[0].added_at < first
            return any(ours.is_copy_of(secret) and not (is_older and secret.adds_to(ours)) for secret in wordings)

        for source, history in self._rows.histories().items():
            live = history.live(clock.today())
            for version in history.versions if source not in sources else ():
                is_same = version.digest in digests or (version in live and is_copy(version, history))
                if is_same and not version.staff_only:
                    relabel(change, version, "copy", min(sources), by_desk=True)

    def given_away_by(
        self, wording: Wording, secrets: Sequence[Version], also_public: Sequence[Version] = ()
    ) -> list[Version]:
        touched = [version for version in secrets if wording.touches(self.wording(version))]
        if not touched:
            return []
        shown = [self.wording(version).phrases for version in self._public(also_public)]
        public = np.unique(np.concatenate([np.empty(0, np.int64), *shown]))
        return [version for version in touched if wording.gives_away(self.wording(version), public)]

    def wording(self, version: Version) -> Wording:
        if version.edition not in self._wordings:
            self._wordings[version.edition] = Wording.of_passages(self._rows.passages(version.edition))
        return self._wordings[version.edition]

    def _with_vectors(self, version: Version) -> Prepared:
        if version.edition not in self._embedded:
            stored = self._rows.prepared(version)
            self._embedded[version.edition] = with_vectors(
                stored, [stored] if version.index_format == index_format() else []
            )
        return self._embedded[version.edition]

    def _stored_vectors(self, version: Version) -> list[Vector]:
        """Empty until all have been worked out."""
        if version.edition not in self._vectors and version.index_format == index_format():
            vectors = self._rows.vectors(version.edition)
            if all(vector.size for vector in vectors):
                self._vectors[version.edition] = vectors
        return self._vectors.get(version.edition, [])

    def _secrets(self, new: Version, since: datetime | None) -> list[Version]:
        return [
            version
            for version in self._rows.for_staff()
            if version.staff_only  # a hold passes, so it must leave no label on other documents
            and not (since and version.origin == "folder" and version.added_at >= since)
            and not (version.source == new.source and (new.label == "opened" or version.label == "missing_folder"))
        ]

    def _public(self, also: Sequence[Version]) -> list[Version]:
        live = [version for history in self._rows.histories().values() for version in history.live(clock.today())]
        return [version for version in (*live, *also) if not self.staff_only(version)]

    def _forerunners(self, new: Version) -> list[Version]:
        """A public file that was renamed, or retired until its new text is read, is no secret for being away."""
        earlier = [version for version in self._rows.history(new.source).versions if version.state == "ready"][-1:]
        return [*earlier, *self._rows.with_digest(new.digest)]

    def _copied(self, new: Version, wording: Wording, secrets: Sequence[Version]) -> Version | None:
        if not secrets:
            return None
        history = self._rows.history(new.source)
        if not any(version.digest == new.digest and not version.staff_only for version in history.versions):
            for version in secrets:
                if new.digest and version.digest == new.digest:
                    return version
        return next(iter(self.given_away_by(wording, secrets, self._forerunners(new))), None)

    def _namesake(self, new: Version, secrets: Sequence[Version]) -> Version | None:
        """An upload that has lost its folder, or a file that has been moved and changed at once."""
        if new.label == "opened" or self._rows.history(new.source).without(new.number).latest:
            return None
        for source in {version.source for version in secrets if _stem(version.source) == _stem(new.source)}:
            history = self._rows.history(source)
            is_likely = (new.origin == "upload" and "/" not in new.source) or not history.live(clock.today())
            is_beside = PurePosixPath(source.casefold()).parent == PurePosixPath(new.source.casefold()).parent
            if (is_likely or is_beside) and (kept := handed_down(history)) and kept.staff_only:
                return kept
        return None


def handed_down(history: History) -> Version | None:
    """The version whose label the next one gets: the strictest of those that are live, or else the latest."""
    last_read = [version for version in history.timeline if not version.is_ending][-1:]
    candidates = history.live(clock.today()) or [*last_read, *([history.latest] if history.latest else [])]
    return max(reversed(candidates), key=lambda version: version.staff_only, default=None)


def relabel(change: Change, version: Version, label: Label, label_from: str = "", *, by_desk: bool = False) -> None:
    new = replace(version, label=label, label_from=label_from)
    change.update(version, label=label, label_from=label_from)
    if not version.is_ending and (new.staff_only != version.staff_only or (new.label == "marked" != version.label)):
        detail = why_for_staff(new) or ("no staff folder is missing any more" if by_desk else "")
        change.record(version, "withheld" if new.staff_only else "opened", detail, by_desk=by_desk)


def _stem(source: str) -> str:
    return PurePosixPath(source).stem.casefold()


def _bare_stem(name: str) -> str:
    return name.casefold() if "/" in name else _stem(name)
