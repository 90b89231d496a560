"""Errors as the contract has them: a status, and a detail that names the cause and the fix."""

import logging

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from sqlalchemy.exc import SQLAlchemyError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citedesk.errors import CitedeskError, InputError, RetryLaterError, describe_invalid, explained

log = logging.getLogger("citedesk")


class Failure(BaseModel):
    detail: str


def status_and_detail(error: Exception) -> tuple[int, str]:
    if known := explained(error):
        return known.status, str(known)
    log.error("A request failed.", exc_info=error)
    return 500, "The desk failed. Its log has the cause; please report it."


def handle_failures(app: FastAPI) -> None:
    async def respond(request: Request, error: Exception) -> JSONResponse:
        if isinstance(error, RequestValidationError):
            error = InputError(describe_invalid(error.errors()))
        elif isinstance(error, HTTPException):
            if error.status_code != 400:
                return JSONResponse({"detail": error.detail}, error.status_code, error.headers)
            error = explained(error.__cause__ or error) or InputError(
                "The body cannot be read. Send JSON in UTF-8, or a multipart form for a file."
            )
        status, detail = status_and_detail(error)
        known = explained(error)
        headers = {"Retry-After": str(known.retry_after)} if isinstance(known, RetryLaterError) else None
        return JSONResponse({"detail": detail}, status, headers)

    for kind in (CitedeskError, RequestValidationError, HTTPException, SQLAlchemyError, OSError, Exception):
        app.add_exception_handler(kind, respond)
    app.add_middleware(_PlainStartupFailure)


class _PlainStartupFailure:
    """Starlette reports a failed start as a traceback. A broken pack deserves its message alone."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            await self._app(scope, receive, send)
            return
        held: list[Message] = []

        async def hold_failure(message: Message) -> None:
            if message["type"] == "lifespan.startup.failed":
                held.append(message)
            else:
                await send(message)

        try:
            await self._app(scope, receive, hold_failure)
        except BaseException as error:
            for message in held:
                await send({**message, "message": str(explained(error) or message["message"])})
            raise
