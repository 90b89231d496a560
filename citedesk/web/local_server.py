"""A real server on a free loopback port, in a thread of this process, for demos and tests."""

import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn
from fastapi import FastAPI

from citedesk.errors import UnavailableError


@contextmanager
def local_server(app: FastAPI) -> Iterator[str]:
    """Yields host:port once the app has read its documents."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=5))
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            while not server.started or app.state.watcher.indexing:
                if not thread.is_alive():
                    raise UnavailableError("The server did not start. The lines above say why.")
                time.sleep(0.02)
            yield f"127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
