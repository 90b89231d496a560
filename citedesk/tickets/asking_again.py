"""What the desk would tell someone now, of a question that they asked earlier."""

import math
import time
from collections.abc import Callable, Hashable
from typing import Any

import sqlalchemy as sa

from citedesk.auth import visitors
from citedesk.errors import ForbiddenError
from citedesk.schemas import LOCAL_ADMIN, Caller, CrewResponse

Rehearse = Callable[[Caller, str], CrewResponse]
# For a trace's subject, role and whole question. None once there is no time left to ask.
AnswerNow = Callable[[sa.Row[Any]], CrewResponse | None]


class AskingAgain:
    """Replies are remembered until `version` changes, so a long list is finished over several calls."""

    def __init__(self, rehearse: Rehearse, version: Callable[[], Hashable]) -> None:
        self._rehearse, self._version = rehearse, version
        self._known: tuple[Hashable, dict[tuple[Caller, str], CrewResponse]] = None, {}

    def within(self, seconds: float = math.inf) -> AnswerNow:
        if (version := self._version()) != self._known[0]:
            self._known = version, {}
        replies, deadline = self._known[1], time.monotonic() + seconds

        def answer_now(row: sa.Row[Any]) -> CrewResponse | None:
            asked = _asker(row), row.question
            if asked not in replies and time.monotonic() < deadline:
                try:
                    replies[asked] = self._rehearse(*asked)
                except ForbiddenError as error:  # they have left
                    replies[asked] = CrewResponse(final_answer=str(error), query=row.question, outcome="refused")
            return replies.get(asked)

        return answer_now


def _asker(row: sa.Row[Any]) -> Caller:
    if row.subject == LOCAL_ADMIN.subject:
        return LOCAL_ADMIN
    if row.subject.startswith(f"{visitors.CREDENTIAL}:"):
        return Caller(subject=row.subject, role="user", credential=visitors.CREDENTIAL, documents_only=True)
    return Caller(subject=row.subject, role=row.role or "user")  # the first release's traces have no role
