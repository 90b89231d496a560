"""Downloads from a hub on loopback, which can be told to misbehave."""

import hashlib
import random
import shutil
import socket
import socketserver
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest
from huggingface_hub import close_session, constants, try_to_load_from_cache
from typer.testing import CliRunner

import cli
from citedesk.errors import InputError, UnavailableError
from citedesk.models import catalogue, downloads, runtime, scorers, sessions

MODEL, REVISION = "sample/model", "a" * 40
CONTENT = {"tokenizer.json": b'{"words": 3}', "pool/weights.bin": random.Random(1).randbytes(300_000)}
FILES = [
    downloads.ModelFile(MODEL, REVISION, name, len(content), hashlib.sha256(content).hexdigest())
    for name, content in CONTENT.items()
]
WHOLE = sum(map(len, CONTENT.values()))


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server.hub
        if self.path.startswith(prefix := f"/{MODEL}/resolve/{REVISION}/"):  # as the real one sends callers to a CDN
            self.send_response(302)
            self.send_header("Location", f"/cdn/{self.path.removeprefix(prefix)}")
            return self.end_headers()
        asked = self.headers.get("Range") if hub.serves_ranges else None
        body = hub.content[self.path.removeprefix("/cdn/")][int(asked[6:-1]) if asked else 0 :]
        self.send_response(503 if hub.sent >= hub.down_after else 206 if asked else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        body = body[: min(hub.hangs_up_after, hub.down_after - hub.sent)]
        hub.sent += len(body)
        self.wfile.write(body)
        return None

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(server):
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with server:
        yield server.server_address[1]
        server.shutdown()


@pytest.fixture
def hub(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.hub = SimpleNamespace(content=dict(CONTENT), sent=0, down_after=10**9, hangs_up_after=10**9)
    server.hub.serves_ranges, server.hub.address = True, server.server_address
    template = f"http://127.0.0.1:{server.server_port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hf" / "hub"))
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "hf" / "assets"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(downloads, "PAUSES", (0,))
    for module in ("catalogue", "fetching_all"):
        monkeypatch.setattr(f"citedesk.models.{module}.releases", lambda: {MODEL: FILES})
    for name in ("load_all", "multilingual_embed"):  # the sample's weights are no model
        monkeypatch.setattr(scorers, name, lambda *texts: None)
    monkeypatch.setattr("citedesk.models.instructed.instructed_model", lambda: None)
    for name in ("ALL_PROXY", "HTTP_PROXY", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)
    with serving(server):
        yield server.hub


def contents():
    folder = catalogue.model_folder(MODEL)
    return {name: (folder / name).read_bytes() for name in CONTENT}


def test_a_model_is_downloaded_once_under_one_bar_into_the_hub_s_cache(hub, capsys):
    assert contents() == contents() == CONTENT
    assert hub.sent == WHOLE
    shown = capsys.readouterr()
    assert (shown.out, shown.err.count("Fetching models")) == ("", 1)
    assert try_to_load_from_cache(MODEL, "tokenizer.json", revision=REVISION)


def test_a_connection_that_keeps_breaking_is_taken_up_where_it_broke(hub):
    hub.hangs_up_after = 40_000
    assert contents() == CONTENT
    assert hub.sent == WHOLE


@pytest.mark.parametrize("serves_ranges", [True, False])
def test_an_interrupted_download_is_never_used_and_the_next_start_finishes_it(hub, serves_ranges):
    hub.down_after, hub.serves_ranges = 100_000, serves_ranges
    with pytest.raises(UnavailableError, match=r"answered 503.*models fetch --to DIR"):
        contents()
    assert not FILES[1].path(catalogue.cache_folder()).exists()
    hub.down_after = 10**9
    assert contents() == CONTENT
    assert (hub.sent == WHOLE) == serves_ranges


@pytest.mark.parametrize("sent", [b'{"words": 4}', b"<html>Sign in to this network</html>", b"{"])
def test_a_file_that_is_not_the_pinned_one_is_refused_and_forgotten(hub, sent):
    hub.content["tokenizer.json"] = sent
    with pytest.raises(UnavailableError, match=r"tokenizer\.json arrived"):
        contents()
    hub.content = CONTENT
    assert contents() == CONTENT


def test_a_start_mends_a_cut_file_and_fetch_mends_a_changed_one(hub):
    path = catalogue.model_folder(MODEL) / "tokenizer.json"
    path.write_bytes(b"{")
    assert contents() == CONTENT
    path.write_bytes(b'{"words": 4}')
    (graph := sessions.graphs_folder()).mkdir(parents=True)
    assert "tokenizer.json of sample/model was damaged" in CliRunner().invoke(cli.app, ["models", "fetch"]).output
    assert contents() == CONTENT and not graph.exists()


def test_a_fetched_folder_serves_a_machine_with_no_network_when_copied(hub, tmp_path, monkeypatch):
    contents()
    assert CliRunner().invoke(cli.app, ["models", "fetch", "--to", str(tmp_path / "stick")]).exit_code == 0
    assert hub.sent == WHOLE  # what this machine had was copied
    assert sessions.graphs_folder().is_relative_to(tmp_path / "stick")
    shutil.move(tmp_path / "stick", tmp_path / "there")
    shutil.rmtree(tmp_path / "hf")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(UnavailableError, match="HF_HUB_OFFLINE"):
        contents()
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "there" / "hub"))
    assert contents() == CONTENT


def test_too_little_disk_is_said_before_anything_is_downloaded(hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=WHOLE - 1))
    with pytest.raises(UnavailableError, match="Free some space"):
        contents()
    assert hub.sent == 0


def test_a_download_goes_through_a_socks_proxy(hub, monkeypatch):
    relayed = []

    class Socks(socketserver.StreamRequestHandler):
        def handle(self):
            self.rfile.read(self.rfile.read(2)[1])
            self.wfile.write(b"\5\0")
            relayed.append(int.from_bytes(self.rfile.read(10)[8:]))
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            with socket.create_connection(hub.address) as upstream:
                upstream.sendall(b"".join(iter(self.rfile.readline, b"\r\n")) + b"\r\n")
                shutil.copyfileobj(upstream.makefile("rb"), self.wfile)

    with serving(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks)) as port:
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{port}")
        close_session()  # the hub's client reads the variable when it is made
        try:
            assert contents() == CONTENT
        finally:
            close_session()
    assert set(relayed) == {hub.address[1]}


def test_every_model_is_pinned():
    named = {value for name, value in vars(catalogue).items() if name.isupper() and type(value) is str and "/" in value}
    assert named == set(catalogue.releases())
    assert {(len(file.revision), len(file.sha256)) for file in catalogue.files_of(named)} == {(40, 64)}


@pytest.mark.parametrize(
    ("device", "providers", "on_gpu"), [("", ["CUDA"], False), ("CUDA", ["CUDA"], True), ("cuda", [], False)]
)
def test_a_gpu_is_used_only_when_asked_for_and_there(monkeypatch, caplog, device, providers, on_gpu):
    monkeypatch.setenv("CITEDESK_DEVICE", device)
    monkeypatch.setattr("onnxruntime.get_available_providers", lambda: [f"{p}ExecutionProvider" for p in providers])
    assert runtime.on_gpu.__wrapped__() is on_gpu
    assert ("the CPU is used" in caplog.text) == (not providers)


def test_an_unknown_device_is_refused(monkeypatch):
    monkeypatch.setenv("CITEDESK_DEVICE", "gpu")
    with pytest.raises(InputError, match="cpu or cuda"):
        runtime.on_gpu.__wrapped__()
