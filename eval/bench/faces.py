"""One piece of work timed by HTTP, by the command line, and on the desk's pages in a browser."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import Page, sync_playwright

from eval.bench.server import Server, ms_of
from eval.bench.setting import Bench
from eval.bench.table import amount

_PATIENCE_MS = 120_000


def typical_ms(work: Callable[[], object]) -> float:
    return median(ms_of(work) for _ in range(3))


def by_face(**times: float) -> str:
    return ", ".join(f"{face.replace('_', ' ')} {amount(ms)}" for face, ms in times.items())


@contextmanager
def browsing(server: Server, path: str) -> Iterator[Page]:
    """That page, signed in as whoever asks."""
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        raise RuntimeError("Chromium is not installed. .ci/run installs it.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        context = browser.new_context(base_url=f"http://127.0.0.1:{server.port}")
        context.set_default_timeout(_PATIENCE_MS)
        if server.token:
            context.request.post("/auth/sign-in", headers=server.headers)
        page = context.new_page()
        page.goto(path, wait_until="networkidle")
        yield page
        browser.close()


def open_view(page: Page, name: str) -> None:
    """Of the console."""
    page.get_by_role("navigation").get_by_role("link", name=name).dispatch_event("click")
    page.wait_for_function(
        "name => document.querySelector('main:not([aria-busy]) h1')?.textContent === name", arg=name, polling=5
    )
    if page.get_by_text("This view could not be loaded.").count():
        raise RuntimeError(f"The console could not load {name}.")


def ask_through_each(
    bench: Bench, server: Server, feature: str, questions: Sequence[str], most: float | None = None
) -> None:
    """New questions by HTTP, with a target of `most` plain ones. Then the first again, which shows each face's cost."""
    asked = [server.ask(question) for question in questions[: bench.sizes.of_a_feature]]
    answered = sum(one.reply["outcome"] == "answered" for one in asked)
    work, new_ms = f"{feature}: new, p50 ({answered} of {len(asked)} answered)", median(one.ms for one in asked)
    if most:
        bench.table.ratio(work, new_ms, bench.plain.question_ms, most)
    else:
        bench.table.row(work, amount(new_ms))
    ask_again(bench, server, feature, questions[0])


def ask_again(bench: Bench, server: Server, feature: str, question: str) -> None:
    as_asker = ["--token", server.token] if server.token else []
    with browsing(server, "/") as page:
        in_browser = ms_of(lambda: _ask_on_page(page, question))
    measured = by_face(
        HTTP=typical_ms(lambda: server.ask(question)),
        command_line=ms_of(lambda: server.command("ask", question, *as_asker)),
        chat_page=in_browser,
    )
    bench.table.row(f"{feature}: asked again", measured)


def _ask_on_page(page: Page, question: str) -> None:
    page.get_by_role("textbox", name="Your question").fill(question)
    page.keyboard.press("Enter")
    page.wait_for_function("() => document.querySelector('article')", polling=5)
