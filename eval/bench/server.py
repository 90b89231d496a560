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
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
_KEYLESS_AND_EMBEDDED = {"CITEDESK_LLM": "mock", "CITEDESK_DATABASE_URL": "", "CITEDESK_CHROMA_URL": ""}
_MOST_SECONDS = 600  # of any one wait


class Timed(NamedTuple):
    ms: float
    reply: dict[str, Any]


def ms_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def wait_until(is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + _MOST_SECONDS
    while not is_so():
        if time.monotonic() > deadline:
            raise TimeoutError(f"The server was still not ready after {_MOST_SECONDS} seconds.")
        time.sleep(0.05)


def run_command(*arguments: object, env: dict[str, str] | None = None) -> None:
    """The citedesk command, in a process of its own."""
    command = [sys.executable, str(ROOT / "cli.py"), *map(str, arguments)]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=_MOST_SECONDS, check=False)
    if done.returncode:
        raise RuntimeError(f"citedesk {arguments[0]} failed: {done.stderr[-300:]}")


@dataclass
class Server:
    port: int
    env: dict[str, str]
    token: str | None = None  # of whoever asks
    open_seconds: float = 0  # until it answers
    start_seconds: float = 0  # until all is indexed too

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def command(self, *arguments: object) -> None:
        run_command(*arguments, env=self.env)

    def request(self, method: str, path: str, body: object = None) -> bytes:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=_MOST_SECONDS)) as connection:
            payload = None if body is None else json.dumps(body).encode()
            connection.request(method, path, payload, {"Content-Type": "application/json"} | self.headers)
            reply = connection.getresponse()
            content = reply.read()
        if reply.status != 200:
            raise RuntimeError(f"{method} {path} gave {reply.status}: {content[:300]!r}")
        return content

    def ask(self, query: str) -> Timed:
        """In a fresh session."""
        start = time.perf_counter()
        content = self.request("POST", "/ask", {"session_id": uuid.uuid4().hex, "query": query})
        return Timed(1000 * (time.perf_counter() - start), json.loads(content))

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

    def health(self) -> Any:
        return json.loads(self.request("GET", "/health"))

    def metric(self, name: str) -> dict[str, float]:
        """A metric's values by their first label."""
        families = text_string_to_metric_families(self.request("GET", "/metrics").decode())
        samples = [sample for family in families for sample in family.samples if sample.name == name]
        return {next(iter(sample.labels.values()), ""): sample.value for sample in samples}

    def wait_until_idle(self) -> None:
        """A desk goes on loading a model after it has opened."""

        def is_idle() -> bool:
            before = self.metric("process_cpu_seconds_total").get("", 0)
            time.sleep(1.5)
            return self.metric("process_cpu_seconds_total").get("", 0) - before < 0.4

        wait_until(is_idle)

    def megabytes(self) -> float:
        return self.metric("process_resident_memory_bytes").get("", float("nan")) / 1e6  # Linux only


@contextmanager
def starting(pack: Path, home: Path, app: str = "api:app", python: str = sys.executable) -> Iterator[Server]:
    env = os.environ | _KEYLESS_AND_EMBEDDED | {"CITEDESK_PACK": str(pack), "CITEDESK_HOME": str(home)}
    with socket.create_server(("127.0.0.1", 0)) as probe:
        server = Server(probe.getsockname()[1], env)
    command = [python, "-m", "uvicorn", app, "--port", str(server.port), "--no-access-log"]

    def is_open() -> bool:
        if process.poll() is not None:
            raise RuntimeError("The server did not start. The lines above say why.")
        with suppress(OSError):
            return bool(server.health())
        return False

    start = time.perf_counter()
    with (
        TemporaryFile("w+") as log,
        subprocess.Popen(command, cwd=ROOT, env=env, stdout=log, stderr=log) as process,
    ):
        try:
            wait_until(is_open)
            server.open_seconds = time.perf_counter() - start
            wait_until(lambda: not server.health()["indexing"])
            server.start_seconds = time.perf_counter() - start
            yield server
        except Exception:
            log.seek(0)
            print(log.read()[-3000:], file=sys.stderr)
            raise
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(60)
            process.kill()


@contextmanager
def serving(pack: Path, home: Path) -> Iterator[Server]:
    """A desk that has nothing left to do."""
    with starting(pack, home) as server:
        server.wait_until_idle()
        yield server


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
        server.health()
        slowest.value = max(slowest.value, 1000 * (time.perf_counter() - start))
