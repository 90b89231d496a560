"""Errors meant for a person. Each message names the cause and the fix, and is shown without a traceback."""


class CitedeskError(Exception):
    status = 422


class InputError(CitedeskError):
    """A question, argument, setting or file that cannot be used as it is."""


class PackError(CitedeskError):
    """A pack's folder, pack.yaml or material is wrong."""


class UnauthorizedError(CitedeskError):
    status = 401


class ForbiddenError(CitedeskError):
    status = 403


class NotFoundError(CitedeskError):
    status = 404


class TooLargeError(CitedeskError):
    status = 413


class RetryLaterError(CitedeskError):
    def __init__(self, message: str, retry_after: int = 5) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RateLimitedError(RetryLaterError):
    status = 429


class UnavailableError(RetryLaterError):
    """A store or model cannot be reached, or the queue is full."""

    status = 503
