"""What the parts of one run share: the handbook, its questions, and the yardstick."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median

from citedesk.evaluation.cases import Case
from eval.bench.server import Timed, serving, starting
from eval.bench.table import Table, amount

PLAIN_METHOD = "eval.bench.plain_method:app"


@dataclass(frozen=True)
class Sizes:
    questions: int = 32
    callers: int = 32
    requests: int = 1000
    pages: int = 180
    passages: int = 100_000
    rows: int = 500_000
    people: int = 5000
    traces: int = 50_000
    market_copies: int = 10
    of_a_feature: int = 3  # questions


TRIAL = Sizes(
    questions=3,
    callers=3,
    requests=50,
    pages=10,
    passages=500,
    rows=200,
    people=50,
    traces=500,
    market_copies=2,
    of_a_feature=1,
)


@dataclass(frozen=True)
class Yardstick:
    question_ms: float
    start_seconds: float


@dataclass
class Bench:
    documents: Path
    cases: list[Case]
    scratch: Path
    sizes: Sizes
    table: Table
    peer_python: str | None
    replies: list[Timed] | None = None  # of the desk to `questions`, once a part has asked them

    @property
    def questions(self) -> list[str]:
        return [case.question for case in self.cases]

    @property
    def home(self) -> Path:
        """Of the desk on the handbook."""
        return self.scratch / "handbook"

    @cached_property
    def plain(self) -> Yardstick:
        with starting(self.documents, self.scratch, PLAIN_METHOD) as server:
            found = Yardstick(median(server.ask(one).ms for one in self.questions * 3), server.start_seconds)
        measured = f"{amount(found.question_ms)}; {amount(found.start_seconds, 's')}"
        self.table.row("the plain method: a question, p50; its start", measured)
        return found

    def replies_one_by_one(self) -> list[Timed]:
        if self.replies is None:
            with serving(self.documents, self.home) as server:
                self.replies = [server.ask(question) for question in self.questions]
        return self.replies
