"""Real processes on loopback: the desk, PostgreSQL and Chroma."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[1]
http = httpx.Client(timeout=180, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def need(found, name):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed; .ci/run installs it")
    return found


class Process:
    def __init__(self, command, **options):
        self._command, self._options = [str(part) for part in command], options
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self._process = None

    def start(self):
        self._process = subprocess.Popen(
            self._command, stdout=self._log, stderr=self._log, start_new_session=True, **self._options
        )
        return self

    def wait(self):
        deadline = time.monotonic() + 240
        while not self.is_ready():
            assert self._process.poll() is None and time.monotonic() < deadline, self.output()
            time.sleep(0.1)
        return self

    def stop(self, how=signal.SIGINT):
        if self._process and self._process.poll() is None:
            os.killpg(self._process.pid, how)
            self._process.wait(60)

    def kill(self):
        self.stop(signal.SIGKILL)

    def output(self):
        self._log.seek(0)
        return self._log.read()


class DeskServer(Process):
    def __init__(self, pack, home, **settings):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.env = os.environ | {"CITEDESK_PACK": str(pack), "CITEDESK_HOME": str(home)} | settings
        launch = "import uvicorn, tests.model_results as results; results.remember(); uvicorn.main()"
        command = [sys.executable, "-c", launch, "api:app", "--port", port, "--no-access-log"]
        super().__init__(command, cwd=ROOT, env=self.env)

    def is_ready(self):
        with suppress(httpx.TransportError):
            return not http.get(f"{self.url}/health").json()["indexing"]

    def post(self, path, token=None, **body):
        return http.post(self.url + path, json=body, headers={"Authorization": f"Bearer {token}"} if token else {})

    def ask(self, query, session=None, token=None):
        reply = self.post("/ask", token, session_id=session or str(time.time_ns()), query=query)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def command(self, *arguments):
        command = [sys.executable, ROOT / "cli.py", *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False)


class ChromaServer(Process):
    def __init__(self, folder):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        chroma = Path(sys.executable).with_name("chroma")
        super().__init__([chroma, "run", "--path", folder, "--host", "127.0.0.1", "--port", port])

    def is_ready(self):
        with suppress(httpx.TransportError):
            return http.get(f"{self.url}/api/v2/heartbeat").is_success


class PostgresServer(Process):
    def __init__(self):
        initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        programs, port = Path(need(initdb, "PostgreSQL")).resolve().parent, free_port()
        self.folder = tempfile.mkdtemp(prefix="citedesk-postgres-")
        self.url = f"postgresql://citedesk@127.0.0.1:{port}/postgres"
        self._probe = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL will not run as root
            shutil.chown(self.folder, "postgres")
            options["user"] = "postgres"
        setup = [programs / "initdb", "-D", ".", "-U", "citedesk", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(setup, check=True, capture_output=True, **options)
        super().__init__([programs / "postgres", "-D", ".", "-p", port, "-h", "127.0.0.1", "-k", ""], **options)

    def is_ready(self):
        return subprocess.run(self._probe, check=False).returncode == 0
