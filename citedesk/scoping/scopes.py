"""Whom each document, sheet and section applies to: as set in the console, else in pack.yaml, else in the file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from pydantic import Field

from citedesk.library.corpus import Corpus
from citedesk.library.passages import Passage
from citedesk.packs.documents import FileFacts
from citedesk.packs.people import AppliesTo
from citedesk.schemas import Strict
from citedesk.storage.database import metadata, upsert
from citedesk.storage.workspace import Workspace
from citedesk.tables.names import name_key

Listed = Mapping[str, Sequence[str]]

document_scopes = sa.Table(
    "document_scopes",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("source", sa.String, primary_key=True),
    sa.Column("scope", sa.JSON, nullable=False),
)


class Scope(Strict):
    applies_to: AppliesTo | None = Field(default=None, description="{} is everyone; null leaves it to the file.")
    sections: dict[str, AppliesTo] = Field(default={}, max_length=500, description="By heading or sheet name.")

    def of(self, passage: Passage) -> Listed:
        """A section's word on a column stands before its document's."""
        found = dict[str, Sequence[str]](passage.applies_to if self.applies_to is None else self.applies_to)
        if self.sections:
            sections = {name_key(name): listed for name, listed in self.sections.items()}
            for heading in passage.heading.split(" > "):
                found |= sections.get(name_key(heading), {})
        return found


@dataclass(frozen=True)
class Scopes:
    by_source: Mapping[str, Scope]

    def of(self, passage: Passage) -> Listed:
        return self.by_source.get(passage.source, _UNSAID).of(passage)

    def in_use(self, corpus: Corpus) -> Iterator[Listed]:
        for source, document in corpus.documents.items():
            if source in self.by_source or any(passage.applies_to for passage in document.passages[:1]):
                yield from filter(None, map(self.of, document.passages))


_UNSAID = Scope()


def load_scopes(workspace: Workspace) -> Scopes:
    files = workspace.pack.config.documents.files
    listed = {
        source: _listed(facts) for source, facts in files.items() if facts.applies_to is not None or facts.sections
    }
    return Scopes(listed | stored_scopes(workspace))


def stored_scopes(workspace: Workspace) -> dict[str, Scope]:
    query = document_scopes.select().where(document_scopes.c.pack == workspace.pack.id)
    with workspace.database.connect() as connection:
        return {row.source: Scope(**row.scope) for row in connection.execute(query)}


def store_scope(workspace: Workspace, source: str, scope: Scope | None) -> None:
    """None leaves it to pack.yaml and the file again."""
    if scope is None:
        workspace.delete_rows(document_scopes, document_scopes.c.source == source)
        return
    key, values = {"pack": workspace.pack.id, "source": source}, {"scope": scope.model_dump()}
    with workspace.database.begin() as connection:
        insert = upsert(connection, document_scopes).values(key | values)
        connection.execute(insert.on_conflict_do_update(index_elements=list(key), set_=values))


def in_words(listed: Listed) -> str:
    return "; ".join(f"{column}: {', '.join(values)}" for column, values in listed.items()) or "everyone"


def _listed(facts: FileFacts) -> Scope:
    return Scope(applies_to=facts.applies_to, sections=facts.sections)
