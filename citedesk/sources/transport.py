"""HTTP for every connector: time-outs, back-off, a size limit, and errors that hold no secret."""

import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter

from citedesk import __version__
from citedesk.documents.limits import MAX_FILE_BYTES, MEGABYTE
from citedesk.errors import (
    ForbiddenError,
    InputError,
    NotFoundError,
    RateLimitedError,
    RetryLaterError,
    TooLargeError,
    UnavailableError,
)
from citedesk.network import may_carry_a_secret, retry_after
from citedesk.sources.items import Visit

AGENT = "citedesk"
TIMEOUT_SECONDS = 30
DOWNLOAD_SECONDS = 240
BACK_OFF_SECONDS = (1.0, 2.0, 4.0)
LONGEST_WAIT_SECONDS = 120  # a server that asks for more gets it, by the sync's being put off
Session = TypeVar("Session", bound=requests.Session)


class BackOff:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._waits = visit, list(BACK_OFF_SECONDS)

    def after(self, failure: RetryLaterError) -> None:
        """Waits for the next try, or raises if there is to be none."""
        if failure.retry_after > LONGEST_WAIT_SECONDS:
            raise RateLimitedError(str(failure), failure.retry_after)
        if not self._waits:
            raise failure
        self._visit.pause(max(self._waits.pop(0), failure.retry_after))


class _Patient(HTTPAdapter):
    """Under a vendor's client too, so that all back off alike, and a shutdown need not wait for them."""

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit

    def send(self, request: requests.PreparedRequest, *arguments: Any, **options: Any) -> requests.Response:
        host, waits = host_of(request.url or ""), BackOff(self._visit)
        options["timeout"] = TIMEOUT_SECONDS
        self._visit.pause()
        while True:
            failure: RetryLaterError
            try:
                response = super().send(request, *arguments, **options)
                if not options.get("stream"):
                    _ = response.content  # here, so that a reply that breaks off is asked for again
            except requests.exceptions.SSLError as error:
                fix = "If your organisation signs its own, set REQUESTS_CA_BUNDLE to a file that includes it."
                raise InputError(f"The certificate of {host} is not trusted. {fix}") from error
            except (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError):
                failure = UnavailableError(f"{host} cannot be reached. Check the address and the network.", 0)
            else:
                if _is_throttled(response):
                    failure = RateLimitedError(f"{host} asks for fewer requests.", retry_after(response.headers))
                elif response.status_code >= 500 or response.status_code == 408:
                    failure = UnavailableError(f"{_reply(response)}.", retry_after(response.headers))
                else:
                    return response
                response.close()
            waits.after(failure)


class BearerApi:
    """`sign_in` gets a new token, which is done at first and whenever the last has expired."""

    def __init__(self, session: requests.Session, base: str, sign_in: Callable[[], str]) -> None:
        self._session, self._base, self._sign_in = session, base, sign_in
        self._token = sign_in()

    def json(self, path: str, **query: str | None) -> Any:
        return json_of(self._get(path, query, stream=False))

    def download(self, path: str, **query: str) -> bytes:
        """requests drops the token where a redirect leaves the host."""
        return content(self._get(path, query, stream=True))

    def _get(self, path: str, query: Mapping[str, str | None], *, stream: bool) -> requests.Response:
        url = self._base + path if path.startswith("/") else path
        if not url.startswith(f"{self._base}/"):
            raise InputError(f"The listing goes on at {host_of(url)}, which gets no token. Check options.api_url.")
        get = partial(self._session.get, url, params=query, stream=stream)
        response = get(headers={"Authorization": f"Bearer {self._token}"})
        if response.status_code == 401:
            response.close()
            self._token = self._sign_in()
            response = get(headers={"Authorization": f"Bearer {self._token}"})
        return response


def patient(visit: Visit, session: Session) -> Session:
    session.headers["User-Agent"] = f"{AGENT}/{__version__}"
    for scheme in ("http://", "https://"):
        session.mount(scheme, _Patient(visit))
    return session


def checked(response: requests.Response) -> requests.Response:
    if response.ok:
        return response
    with closing(response):
        reason = _own_reason(response)
        if _has_code(response, b"exportsizelimitexceeded"):
            raise TooLargeError(f"{_reply(response)}{reason}. Split it, or put a PDF of it in the folder.")
    if response.status_code in (401, 403):
        raise ForbiddenError(f"{_reply(response)}{reason}. Check that the credentials are current, and may read this.")
    if response.status_code in (404, 410):
        raise NotFoundError(f"{_reply(response)}{reason}. Check the address, and that it is shared with the desk.")
    raise InputError(f"{_reply(response)}{reason}. Check the source's settings.")


def content(response: requests.Response) -> bytes:
    """Of a streamed response, read no further than the limit on a document."""
    data, deadline = bytearray(), time.monotonic() + DOWNLOAD_SECONDS
    with closing(checked(response)):
        try:
            for part in response.iter_content(2**16):
                data += part
                if len(data) > MAX_FILE_BYTES:
                    raise too_large()
                if time.monotonic() > deadline:
                    raise requests.Timeout
        except requests.RequestException as error:
            raise UnavailableError(f"{host_of(response.url)} broke off a download, or was too slow.", 0) from error
    return bytes(data)


def json_of(response: requests.Response) -> Any:
    try:
        return checked(response).json()
    except requests.JSONDecodeError as error:
        raise InputError(f"{host_of(response.url)} did not reply as its API does. Check the address.") from error


def too_large() -> TooLargeError:
    return TooLargeError(f"It is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB. Split it into smaller files.")


def host_of(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def for_credentials(url: str) -> str:
    if may_carry_a_secret(url):
        return url.rstrip("/")
    raise InputError(f"Credentials are not sent to {host_of(url)} without encryption. Give an https:// address.")


def address(options: Mapping[str, Any], name: str, default: str) -> str:
    return for_credentials(str(options.get(name) or default))


def _reply(response: requests.Response) -> str:
    """Without the query, which may be signed."""
    code = response.status_code
    phrase = next((status.phrase for status in HTTPStatus if status == code), "")
    return f"{host_of(response.url)} replied {code} {phrase} to {urlsplit(response.url).path[:120]}"


def _own_reason(response: requests.Response) -> str:
    """Google and Microsoft put theirs under `error`, and Confluence at the top."""
    with suppress(requests.RequestException, AttributeError, KeyError, TypeError):
        said = response.json() if _is_json(response) else {}
        return f" ({said.get('error', said)['message'][:200]})"
    return ""


def _is_json(response: requests.Response) -> bool:
    return "json" in response.headers.get("Content-Type", "")


def _has_code(response: requests.Response, code: bytes) -> bool:
    """Google replies 403 to much that is no matter of rights."""
    return response.status_code == 403 and _is_json(response) and code in response.content.lower()


def _is_throttled(response: requests.Response) -> bool:
    return response.status_code == 429 or _has_code(response, b"ratelimitexceeded")
