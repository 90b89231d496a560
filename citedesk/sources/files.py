"""A folder on whatever fsspec reaches: S3, SFTP, WebDAV and more."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote, unquote, urlsplit

import fsspec

from citedesk.documents.limits import MAX_FILE_BYTES
from citedesk.errors import CitedeskError, ForbiddenError, InputError, NotFoundError, UnavailableError
from citedesk.network import retry_after
from citedesk.settings import needing
from citedesk.sources import transport
from citedesk.sources.items import Item, Listing, Visit

MAX_DEPTH = 30
_STAMPS = ("ETag", "etag", "generation", "mtime", "modified", "LastModified", "last_modified", "updated")
Result = TypeVar("Result")
Opened = tuple[fsspec.AbstractFileSystem, str]  # and the folder in it


def listing(visit: Visit) -> Listing:
    config, scheme = visit.config, urlsplit(visit.config.url).scheme
    options: dict[str, Any] = config.options | {name: visit.secret(name) for name in config.secrets}
    opener = {"s3": _s3, "sftp": _sftp, "webdav": _webdav, "webdav+http": _webdav}.get(scheme, _any)
    link = config.link or (_webdav_address(config.url) if opener is _webdav else None)

    def read(name: str) -> bytes:
        with system.open(name, "rb") as file:
            data: bytes = file.read(MAX_FILE_BYTES + 1)  # enough for the reader to refuse it
        return data

    def walk(folder: str, above: str) -> Listing:
        """Not fsspec's own walk, which passes over a folder that it cannot list."""
        if above.count("/") > MAX_DEPTH:
            raise InputError(f"Its folders are nested more than {MAX_DEPTH} deep. Leave those out with exclude.")
        for entry in sorted(_patiently(visit, partial(system.ls, folder, detail=True)), key=lambda one: one["name"]):
            name = entry["name"].rstrip("/")
            path = above + name.rpartition("/")[2]
            if name.strip("/") == folder.strip("/") and entry["type"] == "file" and not above:
                raise InputError(f"{path} is a file. Give its folder's address, and choose it with include.")
            if entry["type"] == "directory" and name.strip("/") != folder.strip("/") and not visit.excludes(path):
                yield from walk(name, f"{path}/")
            elif entry["type"] == "file":
                size, changed = entry.get("size") or 0, next((entry[key] for key in _STAMPS if entry.get(key)), "")
                fetch = partial(_patiently, visit, partial(read, name))
                url = link and f"{link.rstrip('/')}/{quote(path)}"
                yield Item(path, path, changed and f"{size} {changed}", fetch, url, size=size)

    with ExitStack() as closing:
        system, top = _patiently(visit, lambda: opener(config.url, dict(options), closing))
        yield from walk(top, "")


def _s3(url: str, options: dict[str, Any], closing: ExitStack) -> Opened:
    """Through Arrow, which the desk has anyway. Without keys it asks as nobody, and does not search for any."""
    from fsspec.implementations.arrow import ArrowFSWrapper
    from pyarrow.fs import AwsStandardS3RetryStrategy, S3FileSystem

    defaults = {"region": "us-east-1", "anonymous": "access_key" not in options, "request_timeout": 30}
    system = S3FileSystem(**defaults | options, retry_strategy=AwsStandardS3RetryStrategy(max_attempts=1))
    return ArrowFSWrapper(system, skip_instance_cache=True), url.removeprefix("s3://").strip("/")


def _sftp(url: str, options: dict[str, Any], closing: ExitStack) -> Opened:
    with needing("sftp"):
        import paramiko

    expected = options.pop("host_fingerprint", None)

    class Pinned(paramiko.MissingHostKeyPolicy):
        """fsspec would give the password to whoever answers."""

        def missing_host_key(self, client: Any, hostname: str, key: Any) -> None:
            if key.fingerprint != expected:
                client.close()
                raise ForbiddenError(
                    f"{hostname} has the fingerprint {key.fingerprint}. If its owner confirms that, "
                    "set options.host_fingerprint to it."
                )

    defaults = {"timeout": transport.TIMEOUT_SECONDS, "look_for_keys": False, "allow_agent": False}
    try:
        system, top = _any(url, defaults | options | {"host_key_policy": Pinned()}, closing)
    except paramiko.AuthenticationException as error:
        raise PermissionError from error
    closing.callback(system.client.close)
    system.ftp.get_channel().settimeout(transport.TIMEOUT_SECONDS)
    return system, top


def _webdav(url: str, options: dict[str, Any], closing: ExitStack) -> Opened:
    with needing("webdav"):
        from webdav4.fsspec import WebdavFileSystem

    address, user = _webdav_address(url), options.pop("username", unquote(urlsplit(url).username or ""))
    if password := options.pop("password", None):
        address, options["auth"] = transport.for_credentials(address), (user, password)
    defaults = {"timeout": transport.TIMEOUT_SECONDS, "retry": False}
    system = WebdavFileSystem(address, **defaults | options, skip_instance_cache=True)
    closing.callback(system.client.http.close)
    return system, ""


def _webdav_address(url: str) -> str:
    return f"{'http' if url.startswith('webdav+http:') else 'https'}://{transport.host_of(url)}{urlsplit(url).path}"


def _any(url: str, options: dict[str, Any], closing: ExitStack) -> Opened:
    scheme = urlsplit(url).scheme
    try:
        fsspec.get_filesystem_class(scheme)
    except (ImportError, ValueError) as error:
        raise InputError(f"{scheme}:// cannot be read. fsspec says: {error}") from error
    system, top = fsspec.url_to_fs(url, **options, skip_instance_cache=True)
    return system, top


def _patiently(visit: Visit, call: Callable[[], Result]) -> Result:
    """Each file system has errors of its own, so all that is not plainly for good is tried again."""
    place, waits = visit.config.url, transport.BackOff(visit)
    while True:
        try:
            return call()
        except CitedeskError:
            raise
        except TypeError as error:
            raise InputError(f"Its options and secrets do not fit its client ({error}). Correct them.") from error
        except Exception as error:
            response = getattr(error, "response", None)
            status = getattr(response, "status_code", None)
            if isinstance(error, FileNotFoundError | NotADirectoryError):
                raise NotFoundError(f"{place}, or a part of it, does not exist. Check the address.") from error
            if isinstance(error, PermissionError) or status in (401, 403) or "ACCESS_DENIED" in str(error):
                raise ForbiddenError(f"{place} refused access. Check its secrets, and their rights.") from error
            asked = retry_after(response.headers) if response is not None and status else 0
            waits.after(UnavailableError(f"{place} cannot be read: {str(error)[:300] or repr(error)}", asked))
