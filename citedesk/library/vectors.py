"""The Chroma index. It holds ids and vectors only, all of which the database holds too."""

import ctypes
import hashlib
import logging
import platform
import shutil
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any

from filelock import FileLock, Timeout

from citedesk.errors import UnavailableError
from citedesk.library.corpus import Vector

BATCH = 2000
SERVER_TIMEOUT_SECONDS = 20.0
log = logging.getLogger(__name__)

_M_PERTURB, _WITH_ZEROS = -6, 255  # glibc fills new memory with the complement of this byte
_clearing = Lock()


class VectorIndex:
    def __init__(self, connect: Callable[[], Any], name: str, on_close: Callable[[Any], None]) -> None:
        self._connect, self._name, self._on_close = connect, name, on_close
        self._client: Any = None
        self._collection: Any = None

    def open(self) -> set[str]:
        """Find or make the collection, and return the ids in it."""
        with _reachable():
            self._client = self._client or self._connect()
            self._collection = self._client.get_or_create_collection(
                self._name, configuration={"hnsw": {"space": "cosine"}}, embedding_function=None
            )
            return set(self._collection.get(include=[])["ids"])

    def add(self, ids: Sequence[str], vectors: Vector) -> None:
        with _reachable(), _cleared_memory():
            for start in range(0, len(ids), BATCH):
                self._collection.upsert(ids=list(ids[start : start + BATCH]), embeddings=vectors[start : start + BATCH])

    def remove(self, ids: Sequence[str]) -> None:
        with _reachable():
            for start in range(0, len(ids), BATCH):
                self._collection.delete(ids=list(ids[start : start + BATCH]))

    def search(self, vector: Vector, count: int) -> list[tuple[str, float]]:
        with _reachable():
            hits = self._collection.query(query_embeddings=[vector], n_results=count, include=["distances"])
        return [(key, 1 - distance) for key, distance in zip(hits["ids"][0], hits["distances"][0], strict=True)]

    def close(self) -> None:
        client, self._client = self._client, None
        self._on_close(client)


def open_index(folder: Path, name: str, url: str | None) -> VectorIndex:
    """A server's index; or the one on disk; or, while another process owns that, a private copy in memory."""
    if url:
        from citedesk.library.chroma_server import ChromaServer

        server = ChromaServer(url, SERVER_TIMEOUT_SECONDS)
        return VectorIndex(lambda: server, name, lambda client: None)
    owner = FileLock(folder / "index.lock", thread_local=False)
    try:
        owner.acquire(timeout=0)
    except Timeout:
        return memory_index(name)
    return _disk_index(folder / "index", name, owner)


def memory_index(name: str) -> VectorIndex:
    name = f"{name}.{uuid.uuid4().hex}"  # a process's in-memory clients share one store

    def drop(client: Any) -> None:
        if client:
            client.delete_collection(name)

    return VectorIndex(lambda: _chroma().EphemeralClient(_settings()), name, drop)


def _disk_index(path: Path, name: str, owner: FileLock) -> VectorIndex:
    # Damaged files can crash Chroma or make it miss silently, so only files sealed at a clean exit are opened.
    seal = path.with_suffix(".seal")
    if path.exists() and not (seal.exists() and seal.read_bytes() == _digest(path, name)):
        log.warning("The vector index is out of date or was not closed cleanly. Rebuilding it from the database.")
        shutil.rmtree(path)
    seal.unlink(missing_ok=True)

    def close(client: Any) -> None:
        with suppress(OSError):  # without its seal it is rebuilt
            if client:
                client.close()
            if path.exists():
                seal.write_bytes(_digest(path, name))
        owner.release()

    return VectorIndex(lambda: _chroma().PersistentClient(path, _settings()), name, close)


def _digest(folder: Path, name: str) -> bytes:
    digest = hashlib.sha256(name.encode())
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest().encode()


def _chroma() -> Any:
    import chromadb

    return chromadb


def _settings() -> Any:
    return _chroma().Settings(anonymized_telemetry=False)


@contextmanager
def _cleared_memory() -> Iterator[None]:
    """Chroma saves the unused part of its index too, which would hold whatever was there before, such as a question."""
    if platform.libc_ver()[0] != "glibc":
        yield
        return
    with _clearing:
        ctypes.CDLL(None).mallopt(_M_PERTURB, _WITH_ZEROS)
        try:
            yield
        finally:
            ctypes.CDLL(None).mallopt(_M_PERTURB, 0)


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Chroma raises its own errors, httpx's, ValueError and bare Exception
        raise UnavailableError(
            f"The vector index cannot be used ({error}). Check the Chroma server, or the space on the disk."
        ) from error
