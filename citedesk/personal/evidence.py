"""A rule as it applies to the asker, and the question of whose rules are wanted."""

from pydantic import Field

from citedesk.schemas import Evidence
from citedesk.search.worked_out import WorkedOut


class ForTheAsker(WorkedOut):
    """A rule, applied to the asker's own facts."""

    personal: bool = Field(default=True, exclude=True)
    asks_for: str = Field(default="", exclude=True)  # a fact that is missing


class WhichApplies(Evidence):
    kind: str = "which_applies"
    personal: bool = Field(default=False, exclude=True)
    column: str
    options: list[str]
