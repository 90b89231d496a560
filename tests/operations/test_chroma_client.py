"""A real Chroma server behind a proxy that asks for credentials, and that can fall silent."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import numpy as np
import pytest
from servers import ChromaServer, http

from citedesk.errors import UnavailableError
from citedesk.library import vectors

pytestmark = pytest.mark.slow


def test_credentials_in_the_url_are_sent_and_a_silent_server_is_given_up_on(tmp_path, monkeypatch):
    chroma, talking = ChromaServer(tmp_path).start(), Event()

    class Proxy(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if not talking.is_set():
                return talking.wait()
            if self.headers["Authorization"] not in ("Basic ZGVzazpwQHNz", "Bearer t0ken"):
                return self.send_error(401)
            url, json = chroma.url + self.path.removeprefix("/vectors"), {"Content-Type": "application/json"}
            reply = http.request(self.command, url, content=body, headers=json)
            self.send_response(reply.status_code)
            self.end_headers()
            return self.wfile.write(reply.content)

        do_GET = do_POST = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()

        def index(credentials):
            return vectors.open_index(tmp_path, "kites", f"http://{credentials}@127.0.0.1:{proxy.server_port}/vectors")

        try:
            chroma.wait()
            talking.set()
            (first := index("desk:p%40ss")).open()
            first.add(["a"], np.ones((1, 3), np.float32))
            first.add(["b"], np.array([[2, 0, 0]], np.float32))
            assert first.search(np.array([1, 0, 0], np.float32), 1) == [("b", pytest.approx(1))]
            first.remove(["b"])
            assert index("t0ken").open() == {"a"}
            with pytest.raises(UnavailableError, match="refused the credentials") as refusal:
                index("desk:wrong").open()
            assert "wrong" not in str(refusal.value)

            monkeypatch.setattr(vectors, "SERVER_TIMEOUT_SECONDS", 1.0)
            (second := index("t0ken")).open()
            talking.clear()
            for call in (lambda: second.search(np.ones(3, np.float32), 1), index("t0ken").open):
                with pytest.raises(UnavailableError, match="timed out"):
                    call()
        finally:
            talking.set()
            proxy.shutdown()
            chroma.stop()
