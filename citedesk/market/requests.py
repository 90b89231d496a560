"""What a question asks for, typed, and what a session keeps for follow-ups."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

LISTED = 5
MAX_LISTED = 50

Kind = Literal["rank", "explain", "compare", "competitors", "forecast", "sensitivity", "signals"]
Task = Literal[
    "rank", "count", "figure", "compare", "explain", "competitors", "forecast", "sensitivity", "signals", "other"
]
Place = tuple[str, str]  # a space's level and label


class Limit(BaseModel):
    figure: str
    test: Literal[">", ">=", "<", "<="]
    value: float
    has_scale: bool = False  # it was written with one, such as "billion"


class Request(BaseModel):
    """What was asked, in the table's own names and units."""

    kinds: list[Kind] = []
    spaces: list[Place] = []
    players: list[str] = []
    figures: list[str] = []
    level: str | None = None
    counting: bool = False
    readings: list[str] = []  # how loose words were taken, which the answer states
    # For a list: which spaces or players, and in what order.
    within: list[Place] = []
    without: list[Place] = []
    trend: str = ""
    limits: list[Limit] = []
    sort: str | None = None
    lowest_first: bool = False
    count: int | None = None
    skip: int = 0


class Asked(BaseModel):
    """A question as it was understood, with its names as they were typed."""

    task: Task = "other"
    names: list[str] = []
    without: list[str] = []
    level: str | None = None
    figure: str = "score"
    first: Literal["highest", "lowest"] = "highest"
    years: list[int] = []
    count: int | None = None
    skip: int = 0
    only: str = ""  # one of TRENDS
    limits: list[Limit] = []
    is_clear: bool = True


class Choice(BaseModel):
    """A question that waits for one of the options to take the place of a name that was typed."""

    asked: Asked
    typed: str
    options: list[str]


class Memory(BaseModel):
    asked: Asked | None = None
    shown: list[str] = []
    choice: Choice | None = None


class AskBackError(Exception):
    def __init__(self, message: str, typed: str = "", options: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.typed, self.options = typed, list(options)
