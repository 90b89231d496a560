import json
import socket
from contextlib import ExitStack, closing
from dataclasses import dataclass

import numpy as np
import pytest

from citedesk.library.store import Library
from citedesk.models import embedder
from citedesk.sources import transport
from citedesk.sources.items import Visit
from citedesk.sources.syncing import Sources


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """A client that falls back on its vendor's address fails here, before anything is sent."""
    resolve, strays = socket.getaddrinfo, []

    def guarded(host, *arguments, **options):
        if host not in ("127.0.0.1", "localhost"):
            strays.append(host)
            raise OSError(f"{host} is not this machine")
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "*")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    yield
    assert strays == []


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses that were asked for, none of which is taken."""
    asked, pause = [], Visit.pause
    monkeypatch.setattr(Visit, "pause", lambda visit, seconds=0: (seconds and asked.append(seconds), pause(visit)))
    assert transport.BACK_OFF_SECONDS == (1, 2, 4)
    return asked


@pytest.fixture
def serve(tmp_path, monkeypatch):
    with ExitStack() as stack:

        def start(kind, *arguments):
            server = stack.enter_context(closing(kind(*arguments or [tmp_path])))
            for name, value in server.env.items():
                monkeypatch.setenv(name, value)
            return server

        yield start


@dataclass
class Synced:
    workspace: object
    library: Library
    sources: Sources

    def sync(self):
        self.report = self.sources.sync(if_due=False)
        return self

    @property
    def state(self):
        return self.sources.states()[0]

    @property
    def documents(self):
        return {name.removeprefix("hr/"): one for name, one in self.library.corpus().documents.items()}

    @property
    def texts(self):
        return {name: " ".join(part.text for part in one.passages) for name, one in self.documents.items()}

    @property
    def for_staff(self):
        return {name for name, one in self.documents.items() if one.staff_only}


@pytest.fixture
def desk_on(make_pack, make_workspace, monkeypatch):
    """desk_on(source) opens a library whose one source is called hr. Nothing is searched, so no model is loaded."""
    monkeypatch.setattr(embedder, "embed", lambda texts: np.ones((len(texts), embedder.DIMENSIONS), np.float32))
    opened = []

    def open_desk(source, files=None, **settings):
        if opened:
            opened.pop().close()
        sources = [{"name": "hr", "audience": "everyone"} | source | settings] if source else []
        folder = make_pack({"pack.yaml": json.dumps({"id": "a", "documents": {"sources": sources}})} | (files or {}))
        workspace = make_workspace(folder)
        opened.append(Library(workspace))
        return Synced(workspace, opened[0], Sources(workspace, opened[0]))

    yield open_desk
    for library in opened:
        library.close()
