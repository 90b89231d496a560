"""A Google Drive folder or shared drive, read by a service account that it is shared with."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import requests

from citedesk.errors import ForbiddenError, InputError
from citedesk.settings import needing
from citedesk.sources import transport
from citedesk.sources.items import Gap, Item, Listing, Note, Visit
from citedesk.sources.readership import Readers, Readership

_SCOPE = "https://www.googleapis.com/auth/drive.readonly"
_NATIVE, _OFFICE = "application/vnd.google-apps", "application/vnd.openxmlformats-officedocument"
_FOLDER = f"{_NATIVE}.folder"
_EXPORTS = {
    f"{_NATIVE}.document": (".docx", f"{_OFFICE}.wordprocessingml.document"),
    f"{_NATIVE}.spreadsheet": (".xlsx", f"{_OFFICE}.spreadsheetml.sheet"),
    f"{_NATIVE}.presentation": (".pptx", f"{_OFFICE}.presentationml.presentation"),
}
_FIELDS = (
    "id,name,mimeType,modifiedTime,md5Checksum,size,webViewLink,"
    "permissionIds,permissions(id,type,allowFileDiscovery),inheritedPermissionsDisabled"
)


def listing(visit: Visit) -> Listing:
    if not (named := re.search(r"(?:/folders/|[?&]id=)([\w-]+)/?(?:[?&#]|$)", visit.config.url)):
        raise InputError("Give the address of a folder, such as https://drive.google.com/drive/folders/ID.")
    base = transport.address(visit.config.options, "api_url", "https://www.googleapis.com/drive/v3")
    with transport.patient(visit, requests.Session()) as session:
        api = transport.BearerApi(session, base, _signing_in(visit, session))
        top = api.json(f"/files/{named[1]}", fields=f"trashed,{_FIELDS}", supportsAllDrives="true")
        if top["mimeType"] != _FOLDER or top.get("trashed"):
            raise InputError(f"{top['name']} is not a folder, or is in the bin. Give the address of a folder.")
        if not top.get("permissionIds"):
            yield Note("Google does not show the account who may read, so only limited access counts as restricted.")
        yield from _walk(visit, api, top["id"], "", Readership(visit, _readers(top)), is_limited=False)


def _signing_in(visit: Visit, session: requests.Session) -> Callable[[], str]:
    """Only with the key that is named: the library's own search for credentials asks a cloud's metadata service."""
    with needing("google-drive"):
        from google.auth.exceptions import RefreshError
        from google.auth.transport.requests import Request
        from google.oauth2.service_account import Credentials

    file = str(Path(visit.required_secret("key_file", "CITEDESK_GOOGLE_KEY_FILE")).expanduser())
    try:
        credentials = Credentials.from_service_account_file(file, scopes=[_SCOPE])  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError("The key file cannot be read. Give the path of a service account's JSON key.") from error
    request = Request(session)

    def sign_in() -> str:
        try:
            credentials.refresh(request)
        except RefreshError as error:
            raise ForbiddenError(f"Google refused the sign-in ({str(error.args[0])[:200]}). Make a new key.") from error
        return str(credentials.token)

    return sign_in


def _walk(
    visit: Visit, api: transport.BearerApi, folder: str, above: str, readership: Readership, is_limited: bool
) -> Listing:
    files: list[dict[str, Any]] = []
    query: dict[str, str | None] = {
        "q": f"'{folder}' in parents and trashed = false",
        "fields": f"nextPageToken,incompleteSearch,files({_FIELDS})",
        "pageSize": "1000",
        "supportsAllDrives": "true",
        "includeItemsFromAllDrives": "true",
    }
    while True:
        page = api.json("/files", **query)
        files += page["files"]
        if page.get("incompleteSearch"):
            yield Gap(f"Google could not list all of {above or 'the folder'}.")
        if not page.get("nextPageToken"):
            break
        query["pageToken"] = page["nextPageToken"]
    for file in sorted(files, key=lambda one: (one["name"], one["id"])):
        key, kind, path = file["id"], file["mimeType"], above + file["name"].replace("/", "-")
        readers = _readers(file)
        restricted = (
            readership.is_restricted(key, readers) or is_limited or file.get("inheritedPermissionsDisabled", False)
        )
        if kind == _FOLDER:
            if not visit.excludes(path):
                yield from _walk(visit, api, key, f"{path}/", readership, restricted)
            continue
        if kind in _EXPORTS:
            suffix, as_type = _EXPORTS[kind]
            path, fetch = path + suffix, partial(api.download, f"/files/{key}/export", mimeType=as_type)
        elif kind.startswith(_NATIVE):  # forms and drawings; and shortcuts, whose targets have other readers
            continue
        else:
            fetch = partial(api.download, f"/files/{key}", alt="media", supportsAllDrives="true")
        stamp = file.get("md5Checksum") or file["modifiedTime"]
        url, size = file.get("webViewLink"), int(file.get("size", 0))
        yield Item(path, key, stamp, fetch, url, restricted, size, open_to_all=readers.is_everyone)


def _readers(file: dict[str, Any]) -> Readers:
    """What can only be reached by its link is not everyone's. Google often shows a viewer the ids alone."""
    wide = [permission for permission in file.get("permissions", []) if permission["type"] != "user"]
    is_everyone = any(permission.get("allowFileDiscovery") for permission in wide)
    return Readers(set(file.get("permissionIds", [])), {permission["id"] for permission in wide}, is_everyone)
