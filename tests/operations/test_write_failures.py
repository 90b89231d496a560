"""A disk that takes no more, and a log folder that is read-only, are named as such."""

import errno
import resource
import signal
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient

from api import create_app
from citedesk.documents.limits import MAX_FILE_BYTES
from citedesk.storage.traces import Trace
from citedesk.web import health
from request_logger import RequestLogger

pytestmark = pytest.mark.slow


@contextmanager
def no_file_larger_than(size):
    """The kernel then refuses writes as it does over a quota."""
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def test_uploads_and_health_say_that_the_disk_is_full_and_the_limit_is_named_as_documented(make_pack, make_workspace):
    workspace = make_workspace(make_pack({"leave.md": "Staff get 25 days of annual leave."}))
    large = b"Kites fly." + b"\n" * 2_000_000
    with TestClient(create_app(workspace), "http://localhost", client=("127.0.0.1", 1)) as client:
        with no_file_larger_than(4000):
            health._probe.cache_clear()
            state = client.get("/health")
            replies = [
                client.post("/documents", files={"file": ("a.md", large)}),
                client.post("/documents", content=iter([large])),
                client.post("/add-document", json={"source_name": "a.md", "content": "Kites fly."}),
            ]
        assert (state.status_code, state.json()["status"], "disk is full" in state.text) == (503, "unavailable", True)
        assert [(reply.status_code, "disk" in reply.text and "full" in reply.text) for reply in replies] == [
            (503, True)
        ] * 3
        health._probe.cache_clear()
        assert client.get("/health").json()["status"] == "ok"
        refusal = client.post("/documents", headers={"Content-Length": str(2 * MAX_FILE_BYTES)})
        assert (refusal.status_code, "limit of 50 MB" in refusal.text) == (413, True)


def test_a_read_only_log_folder_is_not_taken_for_a_full_disk(make_workspace, monkeypatch, caplog):
    def refuse(line):  # permissions do not stop root, who may be running this
        raise PermissionError(errno.EACCES, "Permission denied")

    logger = RequestLogger(make_workspace())
    monkeypatch.setattr(logger, "_append", refuse)
    logger.write(Trace("/ask"), 200)
    assert "read-only" in caplog.text and "space" not in caplog.text
