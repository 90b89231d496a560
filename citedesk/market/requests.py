"""What a question asks for, typed. The last one is kept in the session, for follow-ups."""

from typing import Literal

from pydantic import BaseModel

from citedesk.market.vocabulary import Kind

LISTED = 5
MAX_LISTED = 50
Place = tuple[str, str]  # a space's level and label


class Bound(BaseModel):
    figure: str
    side: Literal["above", "below"]
    limit: float
    inclusive: bool = False


class Listing(BaseModel):
    """How spaces, or players, are chosen and ordered."""

    level: str | None = None
    sort: str | None = None
    lowest_first: bool = False
    count: int | None = None
    among: int | None = None  # "of the top 10": the conditions apply to those alone
    within: list[Place] = []
    excluded: list[Place] = []
    bounds: list[Bound] = []
    keep: list[str] = []
    counting: bool = False


class Request(BaseModel):
    kinds: list[Kind] = []
    spaces: list[Place] = []
    players: list[str] = []
    figures: list[str] = []
    listing: Listing = Listing()
    tone: str | None = None
    readings: list[str] = []  # how loose words were taken, which the answer states

    @property
    def is_list(self) -> bool:
        return "rank" in self.kinds or "white_space" in self.kinds


class Choice(BaseModel):
    """A question that waits for a name to go between its two halves."""

    before: str
    after: str = ""
    options: list[str] = []


class Memory(BaseModel):
    request: Request | None = None
    shown: list[Place] = []
    choice: Choice | None = None
    picked: list[str] = []  # options chosen for the waiting question; two names may differ only in punctuation


class AskBackError(Exception):
    def __init__(self, message: str, choice: Choice | None = None) -> None:
        super().__init__(message)
        self.choice = choice
