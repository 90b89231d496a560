"""The widget in a real browser, on a page of another site, with third-party cookies blocked."""

import secrets
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest
from browsing import assert_usable, press
from chat_vendors import FILES, LEAVE, OWN, PAY
from oidc_issuer import CLIENT_ID, CLIENT_SECRET, oidc_issuer
from playwright.sync_api import expect
from servers import http

from api import create_app
from citedesk.auth.keys import create_key
from citedesk.auth.rates import RateLimiter, request_counts
from citedesk.storage.workspace import open_workspace
from citedesk.web.local_server import local_server

pytestmark = pytest.mark.slow

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 20"><rect width="60" height="20" fill="#fc0"/></svg>'
PACK = """
title: People desk
documents: {staff_folders: [private]}
records: {id: login, names: [employee]}
widget: {origins: [ORIGIN], visitors: true, visitor_posts_per_minute: 5}
brand: {logo: logo.svg, colour: "#ffcc00"}
"""


class Intranet(BaseHTTPRequestHandler):
    def do_GET(self):
        desk = self.server.desk
        part = f'<iframe src="{desk}{self.path}"></iframe>' if self.path != "/home" else ""
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Security-Policy", f"default-src 'none'; script-src {desk}; frame-src {desk}")
        self.end_headers()
        self.wfile.write(f'<!doctype html><script src="{desk}/widget.js"></script><h1>Intranet</h1>{part}'.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The desk is on 127.0.0.1 and the intranet on localhost, which a browser takes for different sites."""
    folder = tmp_path_factory.mktemp("widget")
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Intranet) as intranet,
        oidc_issuer() as issuer,
        pytest.MonkeyPatch.context() as patch,
    ):
        Thread(target=intranet.serve_forever, daemon=True).start()
        origin = f"http://localhost:{intranet.server_port}"
        for name, text in (FILES | {"pack.yaml": PACK.replace("ORIGIN", repr(origin)), "logo.svg": LOGO}).items():
            (folder / "pack" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "pack" / name).write_text(text)
        for name, value in {"ISSUER": issuer.url, "CLIENT_ID": CLIENT_ID, "CLIENT_SECRET": CLIENT_SECRET}.items():
            patch.setenv(f"CITEDESK_OIDC_{name}", value)
        issuer.claims = {"sub": "ana", "roles": ["user"]}
        workspace = open_workspace(folder / "pack", folder / "home")
        with local_server(app := create_app(workspace)) as address:
            intranet.desk = f"http://{address}"
            yield SimpleNamespace(desk=intranet.desk, intranet=origin, workspace=workspace, app=app)
        intranet.shutdown()
        workspace.database.dispose()


@pytest.fixture
def page(browser, site):
    site.workspace.delete_rows(request_counts)
    site.app.state.rates = RateLimiter()
    context, faults = browser.new_context(), []
    context.on("weberror", lambda error: faults.append(error.error.stack))
    page = context.new_page()
    controls = context.new_cdp_session(page)
    controls.send("Network.enable")
    switches = ("enableThirdPartyCookieRestriction", "disableThirdPartyCookieMetadata")
    controls.send("Network.setCookieControls", dict.fromkeys([*switches, "disableThirdPartyCookieHeuristics"], True))
    yield page
    context.close()
    assert not faults


def opened(page, site):
    page.goto(f"{site.intranet}/home")
    press(page, "Ask People desk")
    return page.frame_locator("iframe")


def ask(chat, question):
    box, replies = chat.get_by_role("textbox", name="Your question"), chat.get_by_role("article")
    box.fill(question)
    place = replies.count()
    box.press("Enter")
    expect(replies).to_have_count(place + 1)
    return replies.nth(place)


def test_a_visitor_asks_and_then_signs_in_with_their_organisation(page, site):
    chat = opened(page, site)
    expect(ask(chat, LEAVE)).to_contain_text("25 days")
    cookie = "() => { document.cookie = 'a=b; SameSite=None; Secure'; return document.cookie }"
    assert page.frames[1].evaluate(cookie) == ""
    assert chat.locator(".logo").evaluate("logo => logo.width / logo.height") == 3
    expect(ask(chat, OWN)).to_contain_text("please sign in")

    press(chat, "Sign in")
    with page.expect_popup() as popup:
        press(chat, "Sign in through the desk")
    popup.value.get_by_role("link", name="Continue with your organisation").click()
    expect(chat.get_by_role("button", name="Sign out")).to_be_visible()
    expect(chat.get_by_role("article")).to_have_count(0)
    expect(ask(chat, OWN)).to_contain_text("311")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Ask People desk")).to_be_focused()


def test_a_visitors_ticket_takes_a_contact_and_is_there_on_the_next_page(page, site):
    chat = opened(page, site)
    reply = ask(chat, "Do you hire beekeepers?")
    reply.get_by_label("Phone or e-mail").fill("kim@example.org")
    press(reply, "Ask a person")
    expect(reply).to_contain_text("Staff can reach you at kim@example.org")
    for tab in (page, page.context.new_page()):
        chat = opened(tab, site)
        press(chat, "My questions")
        expect(chat.get_by_role("dialog")).to_contain_text("beekeepers")


def test_a_key_signs_in_inside_the_frame_and_signing_out_ends_its_token(page, site):
    chat = opened(page, site)
    press(chat, "Sign in")
    chat.get_by_label("Access key").fill(key := create_key(site.workspace, "user", "ben"))
    with page.expect_response("**/widget/token") as traded:
        press(chat, "Sign in")
    expect(ask(chat, OWN)).to_contain_text("257")
    tokens = (key, traded.value.json()["token"])
    press(chat, "Sign out")
    expect(chat.get_by_label("Access key")).to_be_visible()
    assert [call(site, token, "GET /auth/me").status_code for token in tokens] == [200, 401]


def test_other_sites_and_other_pages_stay_blocked(page, site):
    for address in (f"{site.intranet.replace('localhost', '127.0.0.1')}/widget", f"{site.intranet}/console"):
        with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            page.goto(address)
        assert page.locator("citedesk-widget").count() == address.startswith(site.intranet)


def test_a_citations_link_opens_at_the_quote_and_a_pale_colour_stays_readable(page, site):
    page.goto(f"{site.desk}/#source=leave.md&locator=Annual+leave&quote=Staff+get+25+days+of+annual+leave.")
    press(page, "Continue as a visitor")
    expect(page.locator("mark")).to_have_text("Staff get 25 days of annual leave.")
    page.keyboard.press("Escape")
    ask(page, LEAVE)
    for scheme, is_kept in (("light", False), ("dark", True)):
        page.emulate_media(color_scheme=scheme)
        accent = page.evaluate("getComputedStyle(document.body).getPropertyValue('--accent')")
        assert accent != "#17665f" and (accent == "#ffcc00") == is_kept
        assert_usable(page)


def call(site, token, route, **body):
    method, path = route.split()
    return http.request(method, site.desk + path, json=body or None, headers={"Authorization": f"Bearer {token}"})


def test_visitors_get_public_documents_only_under_a_limit_of_their_own(page, site):
    one, other = (f"visitor_{secrets.token_hex(16)}" for _ in range(2))
    assert call(site, one, "POST /ask", session_id="s", query=PAY).json()["outcome"] == "unknown"
    assert call(site, one, "POST /tickets", session_id="s", query=PAY).status_code == 200
    assert [len(call(site, token, "GET /tickets").json()) for token in (one, other)] == [1, 0]
    assert call(site, one, "GET /sources/private/pay.md").status_code == 404
    for route in ("GET /policies", "GET /records", "POST /review", "POST /widget/token", "GET /openapi.json"):
        assert call(site, one, route).status_code == 403
    fresh = (f"visitor_{secrets.token_hex(16)}" for _ in range(4))
    statuses = [call(site, token, "POST /ask", session_id="s", query=LEAVE).status_code for token in fresh]
    assert statuses == [200, 200, 200, 429]
    assert call(site, create_key(site.workspace, "user", "ben"), "POST /ask", session_id="s", query=LEAVE).is_success
