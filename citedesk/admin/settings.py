"""Changing the settings: what the console may set, the checks before it is stored, and the record of it."""

import socket
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from ipaddress import ip_address
from urllib.parse import urlsplit

import sqlalchemy as sa
import yaml
from pydantic import BaseModel

from citedesk.errors import ConflictError, InputError
from citedesk.library.events import FORGOTTEN
from citedesk.packs.overlay import Data, Difference, as_written, differences, is_fixed, laid_over, patch_between
from citedesk.packs.pack import PackConfig
from citedesk.packs.sources import SourceConfig
from citedesk.records.groups import check_readers
from citedesk.records.listed_people import has_left
from citedesk.records.store import drop_tables, record_store
from citedesk.schemas import LOCAL_ADMIN
from citedesk.storage.database import now
from citedesk.storage.setting_changes import latest_overlay, setting_changes
from citedesk.storage.workspace import Workspace

SECRET_PREFIX = "CITEDESK_SOURCE_"
_SCHEMES = ("https", "http", "sftp", "s3", "webdav")
_OPTIONS = ("host_fingerprint", "region", "username", "readers_checked")
_MOST_LISTED = 200
_LEAST_REQUESTS = 30


class Change(BaseModel):
    revision: int
    at: datetime
    actor: str
    differences: list[Difference]


def change_settings(workspace: Workspace, patch: Data, actor: str) -> None:
    """An admin in a browser is not the server's operator, so cannot have it read its own files or secrets."""
    old, changed = workspace.pack.config, with_config(workspace, laid_over(workspace.pack.config, patch))
    new = changed.pack.config
    _check_allowed(old, new)
    gone = _files(old).keys() - _files(new).keys()
    if any(workspace.pack.path(_files(old)[part]).exists() for part in gone):
        raise InputError("That table is a file in the desk's folder, so only whoever runs the server can remove it.")
    if new.records and (old.records, old.chat_apps) != (new.records, new.chat_apps):
        record_store(changed).current()
    if new.records and has_left(changed, actor):
        raise InputError("By these settings you have left, and could not sign in again. Nothing was saved.")
    readers = old.documents.readers
    check_readers(changed, [one for path, one in new.documents.readers.items() if one != readers.get(path)])
    store_settings(workspace, new, actor)
    drop_tables(workspace, gone)


def with_config(workspace: Workspace, config: PackConfig) -> Workspace:
    return replace(workspace, pack=replace(workspace.pack, config=config))


def store_settings(workspace: Workspace, config: PackConfig, actor: str) -> None:
    """Only what differs from pack.yaml is kept, so later edits of the file's other keys still count."""
    if found := differences(workspace.pack.config, config):
        overlay = patch_between(as_written(workspace.file_config), as_written(config))
        _store(workspace, workspace.revision, actor, found, overlay)


def drop_settings(workspace: Workspace) -> None:
    revision, overlay = latest_overlay(workspace.database, workspace.pack.id)
    found = [Difference(path=(key,), was=value, now=None) for key, value in overlay.items()]
    _store(workspace, revision, LOCAL_ADMIN.subject, found, {})


def _store(workspace: Workspace, after: int, actor: str, found: list[Difference], overlay: Data) -> None:
    change = Change(revision=after + 1, at=now(), actor=actor, differences=found)
    try:
        workspace.insert_row(setting_changes, overlay=overlay, **change.model_dump())
    except sa.exc.IntegrityError:
        raise changed_meanwhile() from None


def changed_meanwhile() -> ConflictError:
    return ConflictError("Someone has changed the settings meanwhile, so nothing was saved. Look at them again.")


def past_changes(workspace: Workspace) -> list[Change]:
    """The latest first."""
    query = setting_changes.select().order_by(setting_changes.c.revision.desc()).limit(_MOST_LISTED)
    return [Change(**row._asdict()) for row in workspace.select_rows(query)]


def as_pack_file(workspace: Workspace) -> str:
    data = {"id": workspace.pack.id} | as_written(workspace.pack.config)
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False)


def forget(workspace: Workspace, subject: str) -> int:
    return workspace.update_rows(setting_changes, setting_changes.c.actor == subject, actor=FORGOTTEN)


def _check_allowed(old: PackConfig, new: PackConfig) -> None:
    if fixed := [one.path for one in differences(old, new) if is_fixed(one.path)]:
        raise InputError(f"{'.'.join(fixed[0])} cannot be set here. Whoever runs the server can set it.")
    known = [_way_in(source) for source in old.documents.sources]
    for source in (source for source in new.documents.sources if _way_in(source) not in known):
        if fault := next(_faults(source), None):
            raise InputError(f"The source {source.name} cannot be connected here: {fault}.")
    if new.governance.requests_per_minute < min(old.governance.requests_per_minute, _LEAST_REQUESTS):
        raise InputError(f"The console itself needs {_LEAST_REQUESTS} requests a minute. Allow at least that many.")


def _files(config: PackConfig) -> dict[str, str]:
    """By the name that each table is stored under."""
    records = config.records
    return {records.part_of(key): table.file for key, table in records.every_table.items()} if records else {}


def _way_in(source: SourceConfig) -> object:
    return source.url, source.type, source.secrets, source.options


def _faults(source: SourceConfig) -> Iterator[str]:
    parts = urlsplit(source.url)
    if parts.scheme not in _SCHEMES or "::" in source.url:  # which fsspec reads as one address inside another
        yield f"its address must start with one of {', '.join(_SCHEMES)}"
    for variable in (variable for variable in source.secrets.values() if not variable.startswith(SECRET_PREFIX)):
        yield f"the name of a secret must start with {SECRET_PREFIX}, which {variable} does not"
    for option in (option for option in source.options if option not in _OPTIONS):
        yield f"its options may be {', '.join(_OPTIONS)}, and not {option}"
    with suppress(OSError, UnicodeError):  # the sync reports a name that leads nowhere
        places = socket.getaddrinfo(parts.hostname, None) if parts.scheme != "s3" else []
        if any(ip_address(place[4][0]).is_link_local for place in places):
            yield "its address is one of the server's own link, where a cloud keeps its credentials"
