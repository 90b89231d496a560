"""A web site, crawled from a page or listed by a sitemap."""

import hashlib
import re
import zlib
from collections import deque
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import partial
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit, urlunsplit

import requests
from lxml import etree
from protego import Protego

from citedesk.documents.encoding import decode_text
from citedesk.documents.limits import MAX_FILE_BYTES
from citedesk.documents.readers import PICTURE_SUFFIXES, SUPPORTED_SUFFIXES
from citedesk.errors import ForbiddenError, InputError, NotFoundError, TooLargeError, UnavailableError
from citedesk.sources import transport
from citedesk.sources.items import Gap, Item, Listing, Note, Unseen, Visit

MAX_REDIRECTS = 5
MAX_DEPTH = 10  # links from the first page
MAX_FAILURES = 5  # in a row, after which the site is taken to be down
REQUESTS_PER_DOCUMENT = 3  # times max_documents is how many addresses are tried
_SITEMAP = -1  # in place of a depth, for a sitemap that another names
_FILE_SUFFIXES = SUPPORTED_SUFFIXES - PICTURE_SUFFIXES - {".html", ".htm"}
_NOT_TEXT = PICTURE_SUFFIXES | {".css", ".js", ".svg", ".ico", ".zip", ".mp3", ".mp4", ".mov", ".exe", ".dmg"}
_OFFICE = "application/vnd.openxmlformats-officedocument"
_SUFFIX_OF_TYPE = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/pdf": ".pdf",
    "application/msword": ".doc",
    f"{_OFFICE}.wordprocessingml.document": ".docx",
    f"{_OFFICE}.presentationml.presentation": ".pptx",
    f"{_OFFICE}.spreadsheetml.sheet": ".xlsx",
    "text/markdown": ".md",
    "text/plain": ".txt",
}


def listing(visit: Visit) -> Listing:
    with transport.patient(visit, requests.Session()) as session:
        if authorization := visit.secret("authorization"):
            transport.for_credentials(visit.config.url)
            session.headers["Authorization"] = authorization
        yield from _Crawl(visit, session).run()


class _Crawl:
    def __init__(self, visit: Visit, session: requests.Session) -> None:
        self._visit, self._session = visit, session
        self._start = _canonical(visit.config.url)
        path = PurePosixPath(urlsplit(self._start).path)
        is_file = path.suffix and not urlsplit(self._start).path.endswith("/")
        self._folder = str(path.parent if is_file else path).rstrip("/")
        self._robots = Protego.parse("")
        self._queue: deque[tuple[str, int | None]] = deque([(self._start, 0)])  # with depths; None: follow no links
        self._queued = {self._start}
        self._read: set[str] = set()  # addresses and digests
        self._most = visit.config.max_documents * REQUESTS_PER_DOCUMENT

    def run(self) -> Listing:
        with suppress(NotFoundError, ForbiddenError):  # any other failure forbids everything
            rules = transport.content(self._get(urljoin(self._start, "/robots.txt"), {})[1])
            self._robots = Protego.parse(rules[: 2**19].decode("utf-8-sig", "replace"))
        failures = 0
        while self._queue:
            url, depth = self._queue.popleft()
            try:
                yield from self._page(url, depth)
                failures = 0
            except (NotFoundError, ForbiddenError, InputError, TooLargeError, UnavailableError) as error:
                failures += isinstance(error, UnavailableError)
                if url == self._start or failures >= MAX_FAILURES:
                    raise
                if isinstance(error, NotFoundError | ForbiddenError):
                    yield Unseen(url)
                if isinstance(error, UnavailableError) or depth == _SITEMAP:
                    yield Gap(str(error))
                elif not isinstance(error, NotFoundError):
                    yield Note(str(error) if url in str(error) else f"{url}: {error}")
        if len(self._queued) > self._most:
            yield Gap(f"The site has over {self._most:,} addresses. Narrow it with exclude, or raise max_documents.")

    def _content(
        self, asked: str, url: str, response: requests.Response, depth: int | None
    ) -> tuple[str, bytes] | None:
        """A page's or document's suffix and bytes. None for anything else; a sitemap's entries are queued."""
        suffix = _suffix(url, transport.checked(response))
        may_be_sitemap = asked == self._start or depth == _SITEMAP
        if not (suffix or may_be_sitemap):
            return None
        data = transport.content(response)
        if may_be_sitemap and (entries := _sitemap(data)) is not None:
            for entry, is_sitemap in entries:
                if self._is_on_site(entry):
                    self._add(entry, _SITEMAP if is_sitemap else None)
            return None
        if not suffix or depth == _SITEMAP:
            raise InputError(f"{url} is not a {'sitemap' if depth else 'page, document or sitemap'}. Check it.")
        return suffix, data

    def _page(self, asked: str, depth: int | None) -> Listing:
        known = self._visit.memos.get(asked, {})
        url, response = self._get(asked, known.get("unless", {}))
        with closing(response):
            if url in self._read:
                return
            self._read.add(url)
            if response.status_code == 304 and known:
                memo, fetch = known, partial(self._again, url)
            elif (read := self._content(asked, url, response, depth)) is None:
                return
            else:
                memo, fetch = _memo(url, read[0], response, read[1], url != asked), partial(bytes, read[1])
        if asked == self._start:
            if not self._is_wanted(url):
                raise InputError(f"{asked} leads to {url}. If that is the place, give it as the address.")
        elif depth is not None and memo["suffix"] == ".html" and not self._is_in_folder(url):
            return
        if depth is not None and depth < MAX_DEPTH:
            for link in filter(self._is_wanted, memo["links"]):
                self._add(link, depth + 1)
        if memo["is_indexed"] and memo["digest"] not in self._read:
            self._read.add(memo["digest"])
            yield Item(_path(url, memo["suffix"]), asked, memo["digest"], fetch, url, memo=memo)

    def _get(self, url: str, headers: Mapping[str, str]) -> tuple[str, requests.Response]:
        """Follows redirects itself, to check each address before it is asked for."""
        asked = url
        for _ in range(MAX_REDIRECTS + 1):
            if not self._is_on_site(url):
                raise InputError(f"{asked} leads off the site, to {transport.host_of(url)}. Add that as a source.")
            if not self._robots.can_fetch(url, transport.AGENT):
                raise ForbiddenError(f"The site's robots.txt forbids {url}. Have it allow {transport.AGENT}.")
            self._visit.pause(self._robots.crawl_delay(transport.AGENT) or 0)
            # Straight to the adapter: a session would read a redirect's body whole, however large.
            request = self._session.prepare_request(requests.Request("GET", url, headers=headers))
            options = self._session.merge_environment_settings(url, {}, True, None, None)
            response = self._session.get_adapter(url).send(request, **options)
            self._session.cookies.update(response.cookies)
            if not response.is_redirect:
                return url, response
            response.close()
            url = _canonical(response.headers["Location"], url)
        raise InputError(f"It is redirected more than {MAX_REDIRECTS} times. Check it in a browser.")

    def _again(self, url: str) -> bytes:
        return transport.content(self._get(url, {})[1])

    def _add(self, url: str, depth: int | None) -> None:
        is_excluded = depth != _SITEMAP and self._visit.excludes(_path(url, _suffix_in(url) or ".html"))
        if url not in self._queued and len(self._queued) <= self._most and not is_excluded:
            self._queued.add(url)
            self._queue.append((url, depth))

    def _is_on_site(self, url: str) -> bool:
        start, other = urlsplit(self._start), urlsplit(url)
        return other.netloc == start.netloc and other.scheme in (start.scheme, "https")

    def _is_in_folder(self, url: str) -> bool:
        return f"{urlsplit(url).path}/".startswith(f"{self._folder}/")

    def _is_wanted(self, url: str) -> bool:
        """Sites keep their PDF and Word files anywhere."""
        suffix = _suffix_in(url)
        is_near = self._is_in_folder(url) or suffix in _FILE_SUFFIXES
        return self._is_on_site(url) and is_near and suffix not in _NOT_TEXT


def _memo(url: str, suffix: str, response: requests.Response, data: bytes, was_redirected: bool) -> Mapping[str, Any]:
    """All that the crawl needs of a page, so that one which has not changed need not be sent again."""
    orders, links = [response.headers.get("X-Robots-Tag", "")], []
    # Not the reader's parser, which drops what is hidden, such as the links of a folded menu.
    page = etree.HTML(decode_text(data).encode(), etree.HTMLParser(encoding="utf-8")) if suffix == ".html" else None
    if page is not None:
        if was_redirected and page.xpath("//input[@type='password']"):
            raise ForbiddenError("It leads to a sign-in page. Give the source an authorization secret.")
        names = ("robots", transport.AGENT)
        orders += [tag.get("content", "") for tag in page.iter("meta") if tag.get("name", "").lower() in names]
        base = _canonical(next(iter(page.xpath("//base/@href")), ""), url)
        links = [_canonical(href, base) for href in page.xpath("//a[not(contains(@rel, 'nofollow'))]/@href")]
    said = set(re.split(r"[\s,]+", ",".join(orders).lower()))
    validators = {"If-None-Match": "ETag", "If-Modified-Since": "Last-Modified"}
    return {
        "suffix": suffix,
        "digest": hashlib.sha256(data).hexdigest(),
        "is_indexed": said.isdisjoint({"noindex", "none"}),
        "links": list(dict.fromkeys(links)) if said.isdisjoint({"nofollow", "none"}) else [],
        # After a redirect they would be sent to an address that they do not belong to.
        "unless": {ask: response.headers[name] for ask, name in validators.items() if name in response.headers}
        if not was_redirected
        else {},
    }


def _sitemap(data: bytes) -> list[tuple[str, bool]] | None:
    """Its addresses, and whether each is a further sitemap. None if it is something else."""
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(wbits=31).decompress(data, MAX_FILE_BYTES)
        root = etree.fromstring(data.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    except (etree.XMLSyntaxError, zlib.error):
        return None
    kind = etree.QName(root).localname
    if kind not in ("urlset", "sitemapindex"):
        return None
    return [(_canonical(place.text or ""), kind == "sitemapindex") for place in root.iterfind("{*}*/{*}loc")]


def _canonical(link: str, base: str = "") -> str:
    """As it will be sent, so that robots.txt judges the real address; without fragment or campaign tags."""
    try:
        parts = urlsplit(requests.Request("GET", urljoin(base, link.strip())).prepare().url or "")
        parts = urlsplit(requests.Request("GET", parts.geturl()).prepare().url or "")  # %2e%2e is now ..
    except (ValueError, requests.RequestException):
        return ""
    host = parts.netloc.removesuffix(":443" if parts.scheme == "https" else ":80")
    query = "&".join(pair for pair in parts.query.split("&") if not pair.startswith("utm_"))
    return urlunsplit((parts.scheme, host, parts.path, query, ""))


def _suffix_in(url: str) -> str:
    return PurePosixPath(urlsplit(url).path).suffix.lower()


def _suffix(url: str, response: requests.Response) -> str | None:
    by_type = _SUFFIX_OF_TYPE.get(response.headers.get("Content-Type", "").partition(";")[0].strip().lower())
    return _suffix_in(url) if by_type != ".html" and _suffix_in(url) in _FILE_SUFFIXES else by_type


def _path(url: str, suffix: str) -> str:
    parts = urlsplit(url)
    stem = unquote(parts.path).strip("/") or "index"
    stem = stem[: -len(suffix)] if stem.lower().endswith(suffix) else stem
    return stem + (f" {unquote(parts.query).replace('/', '-')}" if parts.query else "") + suffix
