"""Limits on request bodies, applied before a route reads any of one."""

from typing import IO

import anyio
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response
from starlette.types import Message, Receive, Send

from citedesk.documents.limits import MAX_FILE_BYTES, MEGABYTE
from citedesk.errors import ForbiddenError, TooLargeError
from citedesk.schemas import Caller

MAX_BODY_BYTES = 100_000
MAX_CASE_BYTES = 10_000_000
UPLOAD_PATHS = ("/documents", "/add-document", "/records", "/tables")
_UPLOAD_BYTES = MAX_FILE_BYTES + 100_000  # with the form or JSON around the file
_CHUNK_BYTES = 2**18
_LINGER_SECONDS = 2


def body_limit(method: str, path: str, caller: Caller) -> int:
    if method == "POST" and path in UPLOAD_PATHS:
        # The route checks the role too, but only after FastAPI has read the whole body.
        if caller.role != "admin":
            raise ForbiddenError("This needs the admin role. An admin can give it to you.")
        return _UPLOAD_BYTES
    return MAX_CASE_BYTES if path == "/review" else MAX_BODY_BYTES


def check_size(size: int, limit: int, what: str = "request body") -> None:
    if size > limit == _UPLOAD_BYTES:
        raise TooLargeError(
            f"The file is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB. Split it into smaller ones."
        )
    if size > limit:
        stated = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
        raise TooLargeError(f"The {what} is over the limit of {stated}. Send a smaller one.")


def declared_size(connection: HTTPConnection) -> int | None:
    """None for a body that is sent in chunks."""
    length = connection.headers.get("content-length", "")
    if "transfer-encoding" in connection.headers:
        return None
    return int(length) if length.isascii() and length.isdigit() and len(length) < 30 else 0


class Body:
    """A request's `receive`, which knows whether more is to come."""

    def __init__(self, receive: Receive) -> None:
        self._receive, self._finished = receive, False
        self._spool: IO[bytes] | None = None

    async def receive(self) -> Message:
        if self._spool:
            chunk = self._spool.read(_CHUNK_BYTES)
            self._spool = self._spool if chunk else None
            return {"type": "http.request", "body": chunk, "more_body": bool(chunk)}
        message = await self._receive()
        self._finished = not message.get("more_body")
        return message

    async def spool(self, file: IO[bytes], limit: int) -> None:
        """Takes in a body of unknown length, so that one over the limit is never held in memory."""
        while not self._finished:
            message = await self.receive()
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            check_size(file.tell() + len(message.get("body", b"")), limit)
            file.write(message.get("body", b""))
        file.seek(0)
        self._spool = file

    async def refuse(self, response: Response, send: Send) -> None:
        """Answers at once, then discards what still comes: a client cut off while sending never reads the answer."""
        await send({"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers})
        await send({"type": "http.response.body", "body": response.body, "more_body": True})
        with anyio.move_on_after(_LINGER_SECONDS):
            while not self._finished:
                await self.receive()
        await send({"type": "http.response.body", "body": b""})
