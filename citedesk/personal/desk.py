"""What every asker at a desk shares: its documents, its approved answers, and whom each applies to."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from threading import Lock
from typing import Protocol

from citedesk.languages import foreign
from citedesk.library.corpus import Corpus
from citedesk.library.store import Library
from citedesk.personal.branches.known import KnownFacts
from citedesk.schemas import Caller, Citation, Evidence
from citedesk.scoping.scopes import Listed, load_scopes
from citedesk.scoping.setting import Setting, peoples_tables
from citedesk.search.evidence import DocumentEvidence
from citedesk.search.followups import Query
from citedesk.storage.workspace import Workspace

Fits = Callable[[Listed], bool]


class Documents(Protocol):
    def search(self, query: Query, caller: Caller, corpus: Corpus | None = None) -> DocumentEvidence: ...
    def passages(self, question: str, caller: Caller, corpus: Corpus | None = None) -> list[Citation]: ...


class Approvals(Protocol):
    def version(self) -> int: ...
    def scopes(self) -> Iterable[Listed]: ...
    def find(self, question: str, caller: Caller, follows: str = "", fits: Fits | None = None) -> Evidence | None: ...


class PersonalDesk:
    def __init__(self, workspace: Workspace, library: Library, documents: Documents, approvals: Approvals) -> None:
        self.workspace, self.documents, self.approvals, self._library = workspace, documents, approvals, library
        self._latest: tuple[object, Setting] | None = None
        self._lock = Lock()
        self.known_facts = lru_cache(1)(self._known_facts)

    def warm_up(self) -> None:
        """Where the pack lists languages, the first question in one of them need not wait."""
        if self.workspace.pack.config.languages:
            foreign.warm_up(list(self._library.corpus().documents.values()))

    def setting(self) -> Setting:
        corpus, scopes, tables = self._library.corpus(), load_scopes(self.workspace), peoples_tables(self.workspace)
        state = corpus, scopes, self.approvals.version(), tables
        with self._lock:
            if not self._latest or self._latest[0] != state:
                people = self.workspace.pack.config.people
                self._latest = state, Setting(people, corpus, scopes, self.approvals.scopes(), tables)
            return self._latest[1]

    def _known_facts(self, setting: Setting) -> KnownFacts:
        return KnownFacts(self.workspace.pack.config.people, setting.traits, setting.tables)
