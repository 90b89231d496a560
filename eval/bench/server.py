"""A real server, as the benchmark drives it."""

import http.client
import json
import multiprocessing
import os
import socket
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
_KEYLESS_AND_EMBEDDED = {"CITEDESK_LLM": "mock", "CITEDESK_DATABASE_URL": "", "CITEDESK_CHROMA_URL": ""}


@dataclass
class Server:
    port: int
    start_seconds: float = 0

    def request(self, method: str, path: str, body: object = None) -> bytes:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)) as connection:
            payload = None if body is None else json.dumps(body).encode()
            connection.request(method, path, payload, {"Content-Type": "application/json"})
            reply = connection.getresponse()
            content = reply.read()
        if reply.status != 200:
            raise RuntimeError(f"{method} {path} gave {reply.status}: {content[:300]!r}")
        return content

    def ask(self, query: str) -> tuple[float, dict[str, Any]]:
        """Milliseconds and the reply, in a fresh session."""
        start = time.perf_counter()
        content = self.request("POST", "/ask", {"session_id": uuid.uuid4().hex, "query": query})
        return 1000 * (time.perf_counter() - start), json.loads(content)

    def first_sign(self, query: str) -> float | None:
        """Milliseconds until the chat page could name the source that is being read."""
        with connect(f"ws://127.0.0.1:{self.port}/ws/chat?progress=true", proxy=None) as chat:
            start = time.perf_counter()
            chat.send(json.dumps({"session_id": uuid.uuid4().hex, "query": query}))
            if "reading" not in json.loads(chat.recv()):
                return None
            milliseconds = 1000 * (time.perf_counter() - start)
            while "reading" in json.loads(chat.recv()):
                pass
            return milliseconds

    def is_indexing(self) -> bool:
        return bool(json.loads(self.request("GET", "/health"))["indexing"])

    def metric(self, name: str) -> dict[str, float]:
        """A metric's values by their first label."""
        families = text_string_to_metric_families(self.request("GET", "/metrics").decode())
        samples = [sample for family in families for sample in family.samples if sample.name == name]
        return {next(iter(sample.labels.values()), ""): sample.value for sample in samples}

    def megabytes(self) -> float:
        return self.metric("process_resident_memory_bytes").get("", float("nan")) / 1e6  # Linux only


@contextmanager
def serving(pack: Path, home: Path, app: str = "api:app", python: str = sys.executable) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        server = Server(probe.getsockname()[1])
    command = [python, "-m", "uvicorn", app, "--port", str(server.port), "--log-level", "warning"]
    env = os.environ | _KEYLESS_AND_EMBEDDED | {"CITEDESK_PACK": str(pack), "CITEDESK_HOME": str(home)}
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            while not server.start_seconds:
                if process.poll() is not None:
                    raise SystemExit("The server did not start.")
                with suppress(OSError):
                    server.start_seconds = 0 if server.is_indexing() else time.perf_counter() - start
                time.sleep(0.05)
            yield server
        finally:
            process.terminate()


@contextmanager
def watching_health(server: Server) -> Iterator[Any]:
    """Its `value` is the slowest reply in milliseconds. A process of its own does not wait for the callers' GIL."""
    slowest, stop = multiprocessing.Value("d", 0.0), multiprocessing.Event()
    watcher = multiprocessing.Process(target=_watch_health, args=(server, slowest, stop))
    watcher.start()
    while watcher.is_alive() and not slowest.value:
        time.sleep(0.01)
    try:
        yield slowest
    finally:
        stop.set()
        watcher.join()
    if watcher.exitcode:
        raise RuntimeError("A request for /health failed.")


def _watch_health(server: Server, slowest: Any, stop: Any) -> None:
    while not stop.wait(0.02):
        start = time.perf_counter()
        server.is_indexing()
        slowest.value = max(slowest.value, 1000 * (time.perf_counter() - start))
