import shutil
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import httpx
import pytest
from browsing import FILES
from playwright.sync_api import expect, sync_playwright
from servers import need
from small_desks import write_files

from api import create_app
from citedesk.auth.keys import create_key
from citedesk.storage.workspace import Workspace, open_workspace
from citedesk.tickets import notices
from citedesk.web.local_server import local_server

PATIENCE_MS = 60_000  # the first question may have to load a model
PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark", "has_touch": True}


@dataclass
class Desk:
    url: str
    workspace: Workspace

    def key(self, role, subject):
        return create_key(self.workspace, role, subject)

    def post(self, path, role, subject, **body):
        headers = {"Authorization": f"Bearer {self.key(role, subject)}"}
        reply = httpx.post(self.url + path, json=body, headers=headers, timeout=120, trust_env=False)
        return reply.raise_for_status().json()


class BrokenWebhook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_error(500)

    def log_message(self, *_):
        pass


# For a module, not the session: while Playwright runs, this thread has an event loop, and asyncio.run would fail.
@pytest.fixture(scope="module")
def browser():
    # The headless shell opens no window for each person, which costs more than most of these tests do.
    chromium = need(shutil.which("chromium-headless-shell") or shutil.which("chromium"), "Chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def desk_at():
    return Desk


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    write_files(folder / "pack", FILES)
    with pytest.MonkeyPatch.context() as patch, HTTPServer(("127.0.0.1", 0), BrokenWebhook) as hook:
        Thread(target=hook.serve_forever, daemon=True).start()
        patch.setenv("CITEDESK_WEBHOOK_URL", f"http://127.0.0.1:{hook.server_port}")
        patch.setattr(notices, "RETRY_SECONDS", ())
        workspace = open_workspace(folder / "pack", folder / "home")
        create_key(workspace, "admin", "owner")
        with local_server(create_app(workspace)) as address:
            yield Desk(f"http://{address}", workspace)
        hook.shutdown()
        workspace.database.dispose()


@pytest.fixture
def visit(browser, desk):
    """visit(path, role, subject) opens a page in a browser of that person's own.

    The test fails if a script fails, if the content security policy blocks anything, or if another host is asked.
    """
    contexts, faults = [], []

    def open_page(path, role=None, subject=None, *, phone=False, before=lambda page: None):
        context = browser.new_context(base_url=desk.url, locale="en-GB", **(PHONE if phone else {}))
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        context.on("request", lambda sent: sent.url.startswith((desk.url, "data:")) or faults.append(sent.url))
        if role:
            context.request.post("/auth/sign-in", headers={"Authorization": f"Bearer {desk.key(role, subject)}"})
        page = context.new_page()
        before(page)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
