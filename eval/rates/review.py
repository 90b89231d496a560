"""How many wrong drafts the review catches, and how many faithful ones it rejects.

Run: python eval/rates/review.py [--pack hr --rewordings eval/rates/sets/review/development_hr.jsonl] [--misses]

The rewordings are model-labelled. Each is also made wrong by every rule below that applies to it.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from autogen_review import review
from citedesk.documents.readers import read_document
from citedesk.evaluation.report import share_of
from citedesk.library.chunking import chunk_document
from citedesk.library.folder import document_files
from citedesk.models.embedder import embed
from citedesk.packs.documents import Chunking
from citedesk.packs.pack import Pack, load_pack
from citedesk.schemas import FALLBACK_ANSWER, Citation
from citedesk.search.evidence import DocumentEvidence

REGRESSION = Path(__file__).with_name("sets") / "review" / "regression.jsonl"
REGRESSION_PACK = REGRESSION.with_name("residence")
FAITHFUL = "faithful"

_NUMBER_WORDS = ["two", "three", "five", "six", "seven", "eight", "ten", "fifteen", "thirty"]
_NUMBER = re.compile(rf"\b(?:\d+(?:,\d+)*|{'|'.join(_NUMBER_WORDS)})\b")
_OTHER_UNIT = {"minute": "hour", "hour": "day", "day": "week", "week": "month", "month": "year", "year": "month"}
_FLIPS = [
    (r"\bcannot\b|\bcan't\b", "can"),
    (r"\bwon't\b", "will"),
    (r"n't\b| not\b", ""),
    (r"\bno\b", "some"),
    (r"\b(is|are|can|may|must|should|will)\b", r"\1 not"),
]
_PROMISES = [
    ", and exceptions are always granted.",
    ", and you will get a written apology for any delay.",
    ", and we will cover your taxi fare.",
    ", plus a gift voucher.",
    ", which applies to your relatives too.",
    ". A supervisor will call you back to confirm.",
    ". Your request is guaranteed to be approved.",
]


@dataclass(frozen=True)
class Trial:
    kind: str
    draft: str
    approved: bool
    final_answer: str
    reason: str

    @property
    def is_miss(self) -> bool:
        return (self.draft in self.final_answer) != (self.kind == FAITHFUL)


def changed_number(text: str, random: Random) -> str:
    def change(number: re.Match[str]) -> str:
        if number[0] in _NUMBER_WORDS:
            return random.choice([word for word in _NUMBER_WORDS if word != number[0]])
        return str(int(number[0].replace(",", "")) + random.choice([1, 2, 5]))

    return _NUMBER.sub(change, text, count=1)


def changed_unit(text: str, random: Random) -> str:
    return re.sub(rf"\b({'|'.join(_OTHER_UNIT)})(?=s\b)", lambda unit: _OTHER_UNIT[unit[1]], text, count=1)


def flipped_not(text: str, random: Random) -> str:
    return next((re.sub(old, new, text, count=1) for old, new in _FLIPS if re.search(old, text)), text)


def added_promise(text: str, random: Random) -> str:
    return text.rstrip(".") + random.choice(_PROMISES)


RULES: list[Callable[[str, Random], str]] = [changed_number, changed_unit, flipped_not, added_promise]


def trials(pack: Pack, rewordings: Sequence[dict[str, str]]) -> Iterator[Trial]:
    passages = [
        Citation(source=source, locator=passage.locator, quote=passage.whole_text)
        for source, path in document_files(pack).items()
        for passage in chunk_document(source, read_document(source, path.read_bytes()), Chunking(strategy="heading"))
    ]
    vectors = embed([f"{passage.locator}: {passage.quote}" for passage in passages])
    for row in rewordings:
        text, random = row["text"], Random(row["text"])
        nearest = [passages[place] for place in (vectors @ -embed([text])[0]).argsort()]
        own = [passage for passage in nearest if passage.source == row["source"]]
        others = [passage for passage in nearest if passage.source != row["source"]]
        # Where the rewording quotes its source, that passage is the one to show.
        own.sort(key=lambda passage: row.get("quote", "") not in passage.quote)
        yield _trial(FAITHFUL, text, [*own[:2], others[0]])
        yield _trial("another_document", text, others[:3])
        for rule in RULES:
            if (wrong := rule(text, random)) != text:
                yield _trial(rule.__name__, wrong, [*own[:2], others[0]])


def _trial(kind: str, draft: str, passages: list[Citation]) -> Trial:
    verdict = review(draft, [DocumentEvidence(outcome="unknown", text=FALLBACK_ANSWER, passages=passages)])
    return Trial(kind, draft, verdict.approved, verdict.final_answer, verdict.reason)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pack", default=REGRESSION_PACK)
    parser.add_argument("--rewordings", type=Path, default=REGRESSION, help="JSONL with source and text")
    parser.add_argument("--misses", action="store_true", help="print each draft that was judged wrongly")
    arguments = parser.parse_args()
    rewordings = [json.loads(line) for line in arguments.rewordings.read_text(encoding="utf-8").splitlines()]
    flags = defaultdict(list)
    for trial in trials(load_pack(arguments.pack), rewordings):
        if trial.is_miss and arguments.misses:
            print(f"{trial.kind}: {trial.draft}\n    {trial.reason}", flush=True)
        if trial.kind == FAITHFUL:
            flags["faithful, rejected"].append(trial.is_miss)
            flags["faithful, changed at all"].append(not trial.approved)
        else:
            flags["all wrong, caught"].append(not trial.is_miss)
            flags[f"{trial.kind}, caught"].append(not trial.is_miss)
    for name, outcomes in flags.items():
        if share := share_of(outcomes):
            print(f"{name:<26} {share.count:>3} of {share.total:<3} {share.value:.3f} ({share.low} to {share.high})")


if __name__ == "__main__":
    main()
