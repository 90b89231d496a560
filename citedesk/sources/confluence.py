"""A Confluence space, Cloud or Data Center: its pages and the documents attached to them."""

import json
import re
from collections.abc import Iterator
from functools import partial
from html import escape
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import parse_qsl, unquote_plus, urlsplit

import lxml.html
import requests

from citedesk.documents.readers import PICTURE_SUFFIXES
from citedesk.errors import ForbiddenError, InputError, NotFoundError
from citedesk.settings import needing
from citedesk.sources import transport
from citedesk.sources.items import Item, Listing, Visit

MOST_EMPTY_PAGES = 5  # in a row. One may hold only what the account cannot see; and some servers link on for ever
_ADDRESSES = (
    r"(?P<base>.+?)/spaces/(?P<space>[\w~:@.%-]+)(?:/overview|/pages|/(?:pages|folder)/(?P<top>\d+)(?:/[^/]*)?)?",
    r"(?P<base>.+?)/display/(?P<space>[\w~:@.%-]+)(?:/(?P<title>[^/]+))?",
    r"(?P<base>.+?)/pages/viewpage\.action",
)
_READERS = "restrictions.user,restrictions.group"
_PAGE_FACTS = "version,ancestors,restrictions.read.restrictions.user,restrictions.read.restrictions.group"
_UNSEEN = ("ac-placeholder", "ac-task-id", "ac-task-uuid", "ac-task-status", "ac-adf-attribute", "ac-adf-fallback")
_AS_HTML = {
    "ac-task-list": "ul",
    "ac-task": "li",
    "ac-plain-text-body": "pre",
    **dict.fromkeys(("ac-rich-text-body", "ac-layout", "ac-layout-section", "ac-layout-cell", "ac-adf-content"), "div"),
}


def listing(visit: Visit) -> Listing:
    with transport.patient(visit, requests.Session()) as session:
        yield from _Space(visit, session).items()


class _Space:
    def __init__(self, visit: Visit, session: requests.Session) -> None:
        with needing("confluence"):
            from atlassian.rest_client import AtlassianRestAPI

        self._session, self._named = session, _named_in(visit.config.url)
        self._site = self._named["base"]
        user = visit.secret("user", "CITEDESK_CONFLUENCE_USER")
        token = visit.required_secret("token", "CITEDESK_CONFLUENCE_TOKEN")
        self._api = transport.address(visit.config.options, "api_url", self._site)
        credentials: dict[str, Any] = {"username": user, "password": token} if user else {"token": token}
        self._client = AtlassianRestAPI(self._api, session=session, retry_with_header=False, **credentials)
        self._is_restricted: dict[str, bool] = {}  # by id, not counting its ancestors
        self._is_cloud = False

    def items(self) -> Listing:
        # A token that has expired can be taken for a visitor, who is shown fewer pages and no error.
        if (account := self._get("user/current")).get("type") != "known":
            raise ForbiddenError("Confluence does not accept the token. Make a new one; on Cloud, set the user too.")
        self._is_cloud = "accountId" in account
        space, under = self._scope()
        pages: dict[str, Item] = {}
        for page in self._search(f"{space} and type = page{under} order by created", _PAGE_FACTS):
            # A page inherits its ancestors' restrictions, and the API does not show those on it.
            restricted = any(map(self._restricted, [page, *page["ancestors"]]))
            titles = [one.get("title", "").replace("/", "-").lstrip(".") for one in (*page["ancestors"], page)]
            places = ["/".join(titles[start:]) for start in range(len(titles))]
            fetch = partial(self._page, page["id"])
            pages[page["id"]] = self._item(page, f"{titles[-1]}.html", fetch, restricted, places)
            yield pages[page["id"]]
        for file in self._search(f"{space} and type = attachment order by created", "version,container"):
            holder = pages.get(str(file.get("container", {}).get("id")))
            if holder and PurePosixPath(file["title"]).suffix.lower() not in PICTURE_SUFFIXES:
                places = [f"{place}/{file['title']}" for place in holder.places]
                fetch = partial(self._attachment, holder.key, file)
                yield self._item(file, places[-1], fetch, holder.restricted, places)

    def _scope(self) -> tuple[str, str]:
        """In CQL: the space, and the branch of it if the address names one."""
        space, top, title = (self._named.get(name, "") for name in ("space", "top", "title"))
        if title or not space:
            which = f"id = {top}" if top else f"space = {_quoted(space)} and title = {_quoted(title)}"
            if not (page := next(self._search(f"{which} and type = page", "space"), None)):
                raise NotFoundError("Confluence shows no such page. Check the address, and that the desk may view it.")
            space, top = page["space"]["key"], page["id"]
        return f"space = {_quoted(space)}", f" and (id = {top} or ancestor = {top})" if top else ""

    def _item(
        self, content: dict[str, Any], path: str, fetch: partial[bytes], restricted: bool, places: list[str]
    ) -> Item:
        url, size = self._site + content["_links"]["webui"], content.get("extensions", {}).get("fileSize", 0)
        return Item(path, content["id"], str(content["version"]["number"]), fetch, url, restricted, size, places=places)

    def _restricted(self, content: dict[str, Any]) -> bool:
        key = content["id"]
        if key not in self._is_restricted:
            readers = content.get("restrictions", {}).get("read", {}).get("restrictions", {})
            try:
                if not {"user", "group"} <= readers.keys():
                    readers = self._get(f"content/{key}/restriction/byOperation/read", expand=_READERS)["restrictions"]
                self._is_restricted[key] = bool(readers["user"]["results"] or readers["group"]["results"])
            except NotFoundError:  # what Confluence says of content that one may not see
                self._is_restricted[key] = True
        return self._is_restricted[key]

    def _search(self, cql: str, expand: str) -> Iterator[dict[str, Any]]:
        query = {"cql": cql, "expand": expand, "limit": "100"}
        empty = 0
        while empty < MOST_EMPTY_PAGES:
            found = self._get("content/search", **query)
            yield from found["results"]
            if not (more := found["_links"].get("next")):
                return
            empty = 0 if found["results"] else empty + 1
            # A cursor on Cloud, an offset on Data Center.
            asked, query = query, query | dict(parse_qsl(urlsplit(more).query))
            if found["results"] and asked == query:
                raise InputError("Confluence links a page of its listing to itself. Check any proxy before it.")

    def _page(self, key: str) -> bytes:
        page = next(self._search(f"id = {key}", "body.storage"), None)
        if page is None:
            raise NotFoundError("It was taken away during the sync.")
        return as_html(page["title"], page["body"]["storage"]["value"])

    def _attachment(self, holder: str, file: dict[str, Any]) -> bytes:
        on_cloud = f"/rest/api/content/{holder}/child/attachment/{file['id']}/download"
        path = on_cloud if self._is_cloud else file["_links"]["download"]
        return transport.content(self._session.get(f"{self._api}/{path.lstrip('/')}", stream=True))

    def _get(self, path: str, **query: str) -> Any:
        return transport.json_of(self._client.request("GET", f"rest/api/{path}", params=query, advanced_mode=True))


def _named_in(url: str) -> dict[str, str]:
    """The site's `base`, and a `space`, a page's id as `top`, or a space and a page's `title`."""
    query, place = dict(parse_qsl(urlsplit(url).query)), re.split("[?#]", url)[0].rstrip("/")
    named = {"top": query.get("pageId", ""), "space": query.get("spaceKey", ""), "title": query.get("title", "")}
    if found := next(filter(None, (re.fullmatch(form, place) for form in _ADDRESSES)), None):
        named |= {name: unquote_plus(part) for name, part in found.groupdict().items() if part}
        if named["top"].isdecimal() or (named["space"] and not named["top"]):
            return named | {"base": found["base"]}
    raise InputError(
        "Give the address of a space or a page, such as https://acme.atlassian.net/wiki/spaces/HR. "
        "For a site that is not Confluence, set type to web."
    )


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def as_html(title: str, stored: str) -> bytes:
    """From the storage format, as a rendered page would hold the text of restricted pages that it includes."""
    stored = re.sub(r"<!\[CDATA\[(.*?)]]>", lambda found: escape(found[1]), stored, flags=re.DOTALL)
    # An HTML parser knows neither prefixes nor <empty/> tags.
    stored = re.sub(r"<((?:ac|ri):[\w-]+|time)(\s[^<>]*)?/>", r"<\1\2></\1>", stored)
    stored = re.sub(r"<(/?)(ac|ri):", r"<\1\2-", stored)
    body = lxml.html.fragment_fromstring(f"<h1>{escape(title)}</h1>{stored}", create_parent="main")
    for element in list(body.iter("time", *_UNSEEN, *_AS_HTML, "ac-link", "ac-parameter")):
        if element.tag == "time":
            element.text = element.text or element.get("datetime")
        elif element.tag == "ac-link" and not element.text_content().strip():
            names = (part.get("ri:content-title") or part.get("ri:filename") for part in element)
            element.text = next(filter(None, names), "")
        elif element.tag == "ac-parameter" and element.get("ac:name") == "title":
            element.tag = "h4" if element.getparent().find("ac-rich-text-body") is not None else "span"
        elif element.tag in (*_UNSEEN, "ac-parameter"):
            element.drop_tree()
        else:
            element.tag = _AS_HTML.get(element.tag, element.tag)
    return f"<!doctype html><meta charset=utf-8>{lxml.html.tostring(body, encoding='ascii').decode()}".encode()
