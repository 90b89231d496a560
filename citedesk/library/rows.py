"""The library's reads and writes. Each change is one transaction, so it is all or nothing."""

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np
import sqlalchemy as sa
from pydantic import TypeAdapter

from citedesk import clock
from citedesk.library import events
from citedesk.library.corpus import Vector
from citedesk.library.erasing import Erasure
from citedesk.library.history import CLOSING_HOLDS, OPEN_LABELS, History, Hold, Version
from citedesk.library.passages import Passage, Prepared
from citedesk.library.schema import document_holds, document_versions, lacks_fine_vector, library_versions, passages
from citedesk.library.wording import Phrases, Wording
from citedesk.storage.database import put, upsert
from citedesk.storage.workspace import Workspace

_PASSAGE = TypeAdapter(Passage)
_VERSION = document_versions.c
_HOLD = document_holds.c
_STORED = [name for name in Version.__dataclass_fields__ if name in _VERSION]
_VERSIONS = sa.select(*(_VERSION[name] for name in _STORED), _HOLD.hold).outerjoin_from(
    document_versions, document_holds, (_HOLD.pack == _VERSION.pack) & (_HOLD.source == _VERSION.source)
)


def passage_id(edition: str, position: int) -> str:
    return f"{edition}-{position}"


class DocumentRows:
    def __init__(self, workspace: Workspace) -> None:
        self._database, self._pack, self._select = workspace.database, workspace.pack.id, workspace.select_rows
        self._version = sa.select(library_versions.c.version).where(library_versions.c.pack == self._pack)

    def version(self) -> int:
        with self._database.connect() as connection:
            return connection.scalar(self._version) or 0

    def histories(self) -> dict[str, History]:
        by_source = groupby(self._versions(), lambda version: version.source)
        return {source: History(tuple(versions)) for source, versions in by_source}

    def history(self, source: str) -> History:
        return History(tuple(self._versions(_VERSION.source == source)) if "\x00" not in source else ())

    def for_staff(self) -> list[Version]:
        return self._versions(_VERSION.label.not_in(OPEN_LABELS) | _HOLD.hold.in_(CLOSING_HOLDS))

    def holds(self) -> dict[str, Hold]:
        return {row.source: row.hold for row in self._select(document_holds.select())}

    def with_digest(self, digest: str | None) -> list[Version]:
        return self._versions(_VERSION.digest == digest) if digest else []

    def waiting_uploads(self) -> list[Version]:
        waiting = self._versions(_VERSION.state == "waiting", _VERSION.origin == "upload", ~_VERSION.cancelled)
        return sorted(waiting, key=lambda version: version.added_at)

    def without_content(self) -> list[Version]:
        return self._versions(_VERSION.state == "ready", _VERSION.content.is_(None))

    def content(self, version: Version) -> bytes | None:
        with self._database.connect() as connection:
            content: bytes | None = connection.scalar(sa.select(_VERSION.content).where(_is(self._pack, version)))
        return content

    def passages(self, edition: str) -> list[Passage]:
        return [_PASSAGE.validate_json(row.body) for row in self._of_edition(edition, passages.c.body)]

    def passage_counts(self, editions: Collection[str]) -> dict[str, int]:
        query = sa.select(passages.c.edition, sa.func.count()).where(_among(editions)).group_by(passages.c.edition)
        return dict(self._select(query))

    def with_notes(self, editions: Collection[str]) -> set[str]:
        has_note = passages.c.body.contains('"is_note":true')
        query = sa.select(passages.c.edition).where(_among(editions), has_note)
        return {row.edition for row in self._select(query.distinct())}

    def vectors(self, edition: str) -> list[Vector]:
        return [np.frombuffer(row.vector, dtype="<f4") for row in self._of_edition(edition, passages.c.vector)]

    def prepared(self, version: Version) -> Prepared:
        """As it was stored."""
        rows = self._of_edition(version.edition, passages.c.body, passages.c.vector, passages.c.fine_vector)
        found = [replace(_PASSAGE.validate_json(row.body), fine_vector=row.fine_vector or "") for row in rows]
        vectors: list[Vector] = [np.frombuffer(row.vector, dtype="<f4") for row in rows]
        return Prepared(found, vectors, version.title, version.stated_date, version.supersedes, version.problems)

    def fine_vectors(self, ids: Sequence[str]) -> dict[str, str]:
        """Those that are stored, by passage id."""
        places = [(edition, int(position)) for edition, position in (key.split("-") for key in ids)]
        columns = passages.c
        query = sa.select(columns.edition, columns.position, columns.fine_vector).where(
            columns.edition.in_({edition for edition, _ in places}),  # SQLite uses no index for the pairs alone
            columns.position.in_({position for _, position in places}),
            sa.tuple_(columns.edition, columns.position).in_(places),
            ~lacks_fine_vector,
        )
        return {passage_id(edition, position): vector for edition, position, vector in self._select(query)}

    def lacking_fine_vectors(self, editions: Collection[str]) -> dict[str, list[int]]:
        """The positions of such passages, by edition."""
        query = sa.select(passages.c.edition, passages.c.position).where(lacks_fine_vector, _among(editions))
        lacking: dict[str, list[int]] = {}
        for edition, position in sorted(map(tuple, self._select(query))):
            if edition in editions:
                lacking.setdefault(edition, []).append(position)
        return lacking

    def lacking_vectors(self) -> set[str]:
        """The editions that have such a passage."""
        query = sa.select(passages.c.edition).where(lacks_fine_vector, passages.c.vector == b"")
        return {row.edition for row in self._select(query.distinct())}

    def store_vectors(self, edition: str, by_position: Mapping[int, Vector], *, is_last: bool) -> None:
        """With the last of an edition's, every process takes them into its index."""
        with self.change() if is_last else self._quiet_change() as change:
            for position, vector in by_position.items():
                change.update_passage(edition, position, vector=vector.astype("<f4").tobytes())

    def store_fine_vectors(self, edition: str, by_position: Mapping[int, str]) -> None:
        """No answer depends on whether they are stored, so the library's version stays."""
        with self._quiet_change() as change:
            for position, vector in by_position.items():
                change.update_passage(edition, position, fine_vector=vector)

    @contextmanager
    def change(self, actor: str = "") -> Iterator["Change"]:
        """Setting the version first makes writers take turns, so what is read inside holds until the end."""
        version = secrets.randbelow(2**62) + 1
        with self._database.begin() as connection:
            put(connection, library_versions, pack=self._pack, version=version)
            yield Change(connection, self._pack, actor)

    @contextmanager
    def turn(self) -> Iterator[sa.Connection]:
        """A transaction in turn with the library's writers, for what rests on documents and changes none."""
        with self._database.begin() as connection:
            first = upsert(connection, library_versions).values(pack=self._pack, version=0)
            connection.execute(
                first.on_conflict_do_update(index_elements=["pack"], set_={"version": library_versions.c.version})
            )
            yield connection

    @contextmanager
    def _quiet_change(self) -> Iterator["Change"]:
        with self._database.begin() as connection:
            yield Change(connection, self._pack, "")

    def _versions(self, *conditions: sa.ColumnElement[bool]) -> list[Version]:
        query = _VERSIONS.where(_VERSION.pack == self._pack, *conditions).order_by(_VERSION.source, _VERSION.number)
        with self._database.connect() as connection:
            return [Version(**row) for row in connection.execute(query).mappings()]

    def _of_edition(self, edition: str, *columns: sa.ColumnElement[Any]) -> Sequence[sa.Row[Any]]:
        return self._select(sa.select(*columns).filter_by(edition=edition).order_by(passages.c.position))


class Change:
    """The writes of one transaction. DocumentRows goes on reading what was there before it."""

    def __init__(self, connection: sa.Connection, pack: str, actor: str) -> None:
        self._connection, self._pack, self._actor = connection, pack, actor

    def save(self, version: Version, content: bytes | None = None, prepared: Prepared | None = None) -> None:
        """Takes the place of the stored version of that number, if there is one."""
        self._drop_passages(version)
        self._connection.execute(document_versions.delete().where(_is(self._pack, version)))
        values = {name: getattr(version, name) for name in _STORED}
        self._connection.execute(document_versions.insert().values(pack=self._pack, content=content, **values))
        if prepared and prepared.passages:
            rows = [
                {
                    "position": passage.position,
                    "body": _PASSAGE.dump_json(passage, exclude={"fine_vector"}).decode(),
                    "vector": vector.astype("<f4").tobytes(),
                    "fine_vector": passage.fine_vector or None,
                }
                for passage, vector in zip(prepared.passages, prepared.vectors, strict=True)
            ]
            self._connection.execute(passages.insert().values(pack=self._pack, edition=version.edition), rows)

    def update(self, version: Version, **values: object) -> None:
        self._connection.execute(document_versions.update().where(_is(self._pack, version)).values(**values))

    def hold(self, source: str, hold: Hold | None) -> None:
        self._connection.execute(document_holds.delete().filter_by(pack=self._pack, source=source))
        if hold:
            self._connection.execute(document_holds.insert().values(pack=self._pack, source=source, hold=hold))

    def update_passage(self, edition: str, position: int, **values: object) -> None:
        place = passages.update().filter_by(pack=self._pack, edition=edition, position=position)
        self._connection.execute(place.values(**values))

    def erase(self, version: Version) -> None:
        self._drop_passages(version)
        never_held = version.cancelled or version.is_unread_upload or version.is_ahead(clock.today())
        self.update(version, state="erased", cancelled=never_held, content=None, title="", problems=[])

    def erase_quotes(self, source: str, wording: Wording, elsewhere: Phrases) -> None:
        Erasure(self._connection, self._pack, wording, elsewhere).run(source)

    def record(self, version: Version, action: events.Action, detail: str = "", *, by_desk: bool = False) -> None:
        actor = "" if by_desk else self._actor
        events.record(self._connection, self._pack, version.source, version.number, actor, action, detail)

    def _drop_passages(self, version: Version) -> None:
        edition = sa.select(_VERSION.edition).where(_is(self._pack, version)).scalar_subquery()
        self._connection.execute(passages.delete().where(passages.c.pack == self._pack, passages.c.edition == edition))


def _among(editions: Collection[str]) -> sa.ColumnElement[bool]:
    """Only narrows the search: a query may have just so many parameters."""
    return passages.c.edition.in_(editions) if len(editions) <= 500 else sa.true()


def _is(pack: str, version: Version) -> sa.ColumnElement[bool]:
    return sa.and_(_VERSION.pack == pack, _VERSION.source == version.source, _VERSION.number == version.number)
