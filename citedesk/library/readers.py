"""A document for managers or a group is a staff document, with all its guards, that is opened to those people."""

from dataclasses import replace
from functools import lru_cache
from threading import RLock

from citedesk.library.corpus import Corpus
from citedesk.library.folder import is_under
from citedesk.library.history import CLOSING_HOLDS, Version
from citedesk.packs.documents import DocumentsConfig
from citedesk.schemas import Caller

_KEPT_VIEWS = 8  # each may get a keyword index of its own


def group_of(config: DocumentsConfig, version: Version) -> str | None:
    """The key of `readers` that opens it. The longest path counts, and no folder opens what was marked for staff."""
    path = max((path for path in config.closed_paths if is_under(path, version.source)), key=len, default=None)
    is_kept_back = version.hold in CLOSING_HOLDS or (version.label == "marked" and path != version.source)
    return path if path in config.readers and not is_kept_back else None


def open_to(caller: Caller, corpus: Corpus) -> Corpus:
    """With the documents of the caller's groups open. Good for as long as the caller holds `corpus`."""
    return corpus.derived(_Views).of(caller.groups) if caller.groups else corpus


class _Views:
    def __init__(self, corpus: Corpus) -> None:
        bare = replace(corpus, _derived={}, _lock=RLock())  # the corpus holds this, so this must not hold it

        def of(groups: tuple[str, ...]) -> Corpus:
            opened = {s: replace(one, staff_only=False) for s, one in bare.documents.items() if one.group in groups}
            return replace(bare, documents={**bare.documents, **opened}, _derived={}, _lock=RLock())

        self.of = lru_cache(_KEPT_VIEWS)(of)
