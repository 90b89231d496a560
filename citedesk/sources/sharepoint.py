"""A SharePoint document library or a OneDrive, or a folder in one, through Microsoft Graph."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit

import requests

from citedesk.errors import ForbiddenError, InputError, NotFoundError
from citedesk.settings import needing
from citedesk.sources import transport
from citedesk.sources.items import Item, Listing, Note, Visit, is_document
from citedesk.sources.readership import Readers, Readership

_FIELDS = "id,name,file,folder,cTag,eTag,size,webUrl,publication"  # the last comes only when it is asked for
_EVERYONE = ("c:0-.f|rolemanager|spo-grid-all-users", "c:0(.s|true")  # without and with guests
_WHOLE_VIEWS = r"/(Forms/AllItems\.aspx|_layouts/15/onedrive\.aspx|SitePages/Home\.aspx)$"
# Those that say how the address was reached or is shown. Any other may choose among the files.
_IDLE_PARAMETERS = re.compile(
    r"view(id|path)?|sortfield|isascending|folderctid|newtargetlisturl|csf|web|e|p|ga|x?sdata"
)


def listing(visit: Visit) -> Listing:
    options = visit.config.options
    graph = transport.address(options, "api_url", "https://graph.microsoft.com/v1.0")
    with transport.patient(visit, requests.Session()) as session:
        api = transport.BearerApi(session, graph, partial(_token, visit, session, graph))
        yield from _Library(visit, api).items()


def _token(visit: Visit, session: requests.Session, graph: str) -> str:
    with needing("sharepoint"):
        import msal

    login = transport.address(visit.config.options, "login_url", "https://login.microsoftonline.com")
    tenant, client, secret = (
        visit.required_secret(name, f"CITEDESK_SHAREPOINT_{name.upper()}")
        for name in ("tenant", "client_id", "client_secret")
    )
    try:
        app = msal.ConfidentialClientApplication(
            client, secret, authority=f"{login}/{tenant}", http_client=session, instance_discovery=False
        )
    except ValueError as error:
        raise InputError(f"{transport.host_of(login)} does not know the tenant {tenant}. Check its id.") from error
    granted = app.acquire_token_for_client([f"https://{transport.host_of(graph)}/.default"])
    if "access_token" not in granted:
        why = str(granted.get("error_description") or granted.get("error")).splitlines()[0][:200]
        raise ForbiddenError(f"Microsoft refused the sign-in: {why} Check the client's id, and renew its secret.")
    return str(granted["access_token"])


class _Library:
    def __init__(self, visit: Visit, api: transport.BearerApi) -> None:
        self._visit, self._api, self._drafts = visit, api, 0
        self._drive, self._folder = self._find(visit.config.url)

    def items(self) -> Listing:
        root = self._api.json(f"{self._drive}/root")
        top = self._api.json(f"{self._drive}/root:/{quote(self._folder)}") if self._folder else root
        if "folder" not in top:
            raise InputError(f"{self._folder} is a file. Give its folder's address, and choose it with include.")
        readers = self._readers(top["id"])
        # A caller who is no owner is shown only its own permissions, and so none of an owner.
        if not (readers.ids and any("owner" in one.get("roles", ()) for one in self._permissions(root["id"]))):
            raise ForbiddenError("The app is not shown all who may read the library. Grant it Sites.FullControl.All.")
        yield from self._walk(top["id"], "", Readership(self._visit, readers))
        if self._drafts:
            yield Note(f"{self._drafts} left out, as they have never been published.")

    def _walk(self, folder: str, above: str, readership: Readership) -> Listing:
        """Not the delta feed, which tells of changed permissions only to an app with full control of every site."""
        children = self._all(f"{self._drive}/items/{folder}/children?$select={_FIELDS}")
        for child in sorted(children, key=lambda one: one["name"]):
            path, key = above + child["name"], child["id"]
            if self._visit.excludes(path):
                continue
            if "folder" in child:
                yield from self._walk(key, f"{path}/", readership)
            elif "file" in child and is_document(path) and (published := self._published(child)):
                place, stamp, size = published
                fetch, readers = partial(self._api.download, f"{place}/content"), self._readers(key)
                restricted, url = readership.is_restricted(key, readers), child.get("webUrl")
                yield Item(path, key, stamp, fetch, url, restricted, size, open_to_all=readers.is_everyone)

    def _published(self, file: dict[str, Any]) -> tuple[str, str, int] | None:
        """The place, stamp and size of the version that readers get. An app may be shown a later draft."""
        place, publication = f"{self._drive}/items/{file['id']}", file.get("publication") or {}
        current = publication.get("versionId", "1.0")
        if _is_published(current, publication):
            return place, file.get("cTag") or file["eTag"], file.get("size", 0)
        for version in self._all(f"{place}/versions"):  # the latest first
            if version["id"] != current and _is_published(version["id"], version.get("publication") or {}):
                return f"{place}/versions/{version['id']}", version["id"], version.get("size", 0)
        self._drafts += 1
        return None

    def _readers(self, item: str) -> Readers:
        """Inherited or its own. A link counts as a reader, but not as everyone: only those who were sent it have it."""
        ids, groups, is_everyone = set(), set(), False
        for permission in (one for one in self._permissions(item) if one.get("roles")):
            if "link" in permission:
                ids.add(f"link {permission.get('id')}")
                continue
            granted = permission.get("grantedToV2") or permission.get("grantedTo") or {}
            for kind, who in ((kind, who) for kind, who in granted.items() if isinstance(who, dict)):
                ids.add(name := f"{kind} {who.get('id') or who.get('displayName')}")
                login = who.get("loginName", "")
                is_everyone |= login.startswith(_EVERYONE)
                if kind in ("group", "siteGroup") or login.startswith("c:"):
                    groups.add(name)
        return Readers(ids, groups, is_everyone)

    def _permissions(self, item: str) -> Iterator[dict[str, Any]]:
        return self._all(f"{self._drive}/items/{item}/permissions")

    def _find(self, url: str) -> tuple[str, str]:
        """The drive's path in the API, and the folder in it."""
        parts, path = urlsplit(url), _path_in(url)
        site_path = found[0] if (found := re.match(r"/(sites|teams|personal)/[^/]+", path)) else ""
        site = self._api.json(f"/sites/{parts.hostname}" + (f":{quote(site_path)}" if site_path else ""))["id"]
        if path == site_path:
            return f"/drives/{self._api.json(f'/sites/{site}/drive')['id']}", ""
        libraries = {unquote(urlsplit(one["webUrl"]).path): one["id"] for one in self._all(f"/sites/{site}/drives")}
        for library, key in libraries.items():
            if f"{path}/".casefold().startswith(f"{library}/".casefold()):
                return f"/drives/{key}", path[len(library) + 1 :]
        raise NotFoundError(f"{path} is in none of the site's libraries ({', '.join(libraries)}). Check the address.")

    def _all(self, first: str) -> Iterator[dict[str, Any]]:
        url: str | None = first
        while url:
            page = self._api.json(url)
            yield from page["value"]
            url = page.get("@odata.nextLink")


def _path_in(url: str) -> str:
    """Of the site, library or folder, from an address as a browser shows it."""
    parts = urlsplit(url)
    query = {name.lower(): value for name, value in parse_qsl(parts.query)}
    named = query.pop("id", "") or query.pop("rootfolder", "")
    path = re.sub(_WHOLE_VIEWS, "", re.sub(r"^/:\w:/r/", "/", named or unquote(parts.path))).rstrip("/")
    if path.startswith("/:"):
        raise InputError("That is a sharing link. Open it, and give the address that the browser then shows.")
    unknown = [name for name in query if not _IDLE_PARAMETERS.fullmatch(name)]
    unknown += [part for part in (parts.fragment, *re.findall(r"[^/]+\.aspx$", path)) if part]
    if unknown:
        raise InputError(
            f"The desk does not know what {unknown[0]} in the address chooses. Give the plain address of a "
            "library or folder, such as https://acme.sharepoint.com/sites/HR/Shared Documents/Policies."
        )
    return path


def _is_published(version: str, publication: dict[str, Any]) -> bool:
    return version.endswith(".0") and publication.get("level", "published") == "published"
