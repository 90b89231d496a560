"""Every relative link in the manual, and every page that a message or comment names, leads somewhere."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import lxml.html
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
NAMED_PAGE = re.compile(r"docs/(?:api|(?:owner|deploy|developer)/[\w-]+)\.md(?:#[\w-]+)?")


def rendered(page):
    return lxml.html.fromstring(MarkdownIt().enable("table").render(page.read_text(encoding="utf-8")))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = rendered(page).xpath("//h1|//h2|//h3|//h4")
    return {re.sub(r"[^\w -]", "", heading.text_content().lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    parts = urlsplit(link)
    target = page.parent / parts.path if parts.path else page
    return target.exists() and (not parts.fragment or parts.fragment in anchors(target))


def test_links_and_pictures_in_the_manual_resolve():
    links = [(page, link) for page in PAGES for link in rendered(page).xpath("//@href|//@src")]
    relative = [(page, link) for page, link in links if not urlsplit(link).scheme]
    assert relative
    assert not [f"{page.name}: {link}" for page, link in relative if not resolves(link, page)]


def test_pages_named_in_the_source_exist():
    files = [ROOT / ".env.example", ROOT / "compose.yaml", *ROOT.glob("*.py"), *(ROOT / "citedesk").rglob("*.py")]
    named = {link for file in files for link in NAMED_PAGE.findall(file.read_text(encoding="utf-8"))}
    assert named
    assert not [link for link in named if not resolves(link, ROOT / "README.md")]
