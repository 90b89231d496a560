"""Fits the weights that citedesk ships, on the gate_* files beside this one. Run: python eval/fitting/fit_gate.py DATA

DATA holds a folder for each file in gate_questions/, with that file's name, at any depth, and the documents in its
docs/. The result goes to citedesk/search/gate.json, or to --out. It takes about half an hour on one core.
The shipped weights are fitted with --without squad2 doc2dial.
"""

import argparse
import json
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from citedesk.admin.calibration import Trial
from citedesk.evaluation.cases import Case, load_cases
from citedesk.library.scratch import scratch_corpus
from citedesk.packs.documents import Chunking
from citedesk.packs.pack import load_pack
from citedesk.search import doubts, judging, ranking, reading
from citedesk.search.finder import UNRELATED
from citedesk.search.followups import Query, resolve_follow_up
from citedesk.search.gate import FITTED_FILE, Fitted, Gate, Readout, shipped
from citedesk.search.gate_training import Labelled, fit_gate, fit_pointer, fit_ranker, fit_readout
from citedesk.search.visible import VisibleDocuments, visible_to

QUESTIONS = Path(__file__).with_name("gate_questions")
PAIRS = Path(__file__).with_name("gate_pairs.jsonl")
PASSAGES = Path(__file__).with_name("gate_passages.jsonl")
LIKELY, SURE = 0.3, 0.9  # the confidences from which an answer is shown, and from which it is sure
_FOLDS = 4
_SHORT_TEXT = 0.5  # the weight of a question on a text of one line
_UNSURE_LABEL = 0.3  # a passage without the expected words may answer all the same
_READOUT_PULL, _POINTER_PULL, _GATE_PULL = 170.0, 100.0, 0.5


class Asked(NamedTuple):
    visible: VisibleDocuments
    query: Query
    case: Case


class Example(NamedTuple):
    reading: reading.Reading
    right: bool
    trust: float
    case: Case


def fit(asked: Sequence[Asked], start: Fitted) -> Fitted:
    """Each stage is fitted on what the stages before it, already fitted, hand on."""
    groups = [[(hit.signals, _answers(one, hit)) for hit in _hits(one, start)] for one in asked]
    fitted = start.model_copy(update={"passages": fit_ranker(groups, list(start.passages))})
    # A readout is too sure of its own questions, so each is judged by one that was fitted without it.
    folds = [
        (asked[fold::_FOLDS], _heads([one for at, one in enumerate(asked) if at % _FOLDS != fold], fitted))
        for fold in range(_FOLDS)
    ]
    choices = [_choices(one, heads) for unseen, heads in folds for one in unseen]
    choice = {"choice": fit_ranker(choices, list(start.choice))}
    unseen = [(one, heads.model_copy(update=choice)) for some, heads in folds for one in some]
    first = {"first": _gate([try_one(judging.examine, *pair) for pair in unseen], list(start.first.weights))}
    trials = [try_one(doubts.consider, one, heads.model_copy(update=first)) for one, heads in unseen]
    return _heads(asked, fitted).model_copy(update={**choice, **first, "gate": _gate(trials, doubts.SIGNALS)})


def try_one(find: Callable[..., judging.Findings], one: Asked, fitted: Fitted) -> Trial:
    return Trial(one.case, [find(one.visible, one.query, fitted, UNRELATED)])


def _hits(one: Asked, fitted: Fitted) -> list[ranking.Hit]:
    return ranking.find_passages(one.visible, one.query, fitted)


def _answers(one: Asked, hit: ranking.Hit) -> bool:
    return one.case.is_right(hit.passage.whole_text)


def _choices(one: Asked, fitted: Fitted) -> Labelled:
    hits = judging.worth_reading(_hits(one, fitted))
    return [(judging.read(one.query, hit, fitted).signals, _answers(one, hit)) for hit in hits]


def _heads(asked: Sequence[Asked], fitted: Fitted) -> Fitted:
    """With the readout and the pointer fitted on these questions, and on the synthetic ones."""
    found = [list(_found(one, fitted)) for one in asked]
    written = [*_written(PAIRS, _SHORT_TEXT), *_written(PASSAGES, 1.0)]
    # The expected words may stand in a later passage by chance, so only the first teaches the pointer.
    firsts = [example for some in found for example in [one for one in some if one.right][:1]]
    marked = [(one.reading.tokens, _marks(one)) for one in (*firsts, *written) if one.case.accept]
    pointer = fit_pointer([pair for pair in marked if 0 < pair[1].mean() < 1], _POINTER_PULL)
    readout = _readout([*(example for some in found for example in some), *written])
    return fitted.model_copy(update={"readout": readout, "pointer": pointer})


def _readout(examples: Sequence[Example]) -> Readout:
    states = np.array([one.reading.state for one in examples], np.float64)
    right, trust = np.array([one.right for one in examples]), np.array([one.trust for one in examples])
    return fit_readout(states, right, trust, _READOUT_PULL)


def _marks(example: Example) -> np.ndarray:
    """For each token, whether its sentence holds expected words."""
    holds = [any(example.case.parts_held(unit.text)) for unit in example.reading.units]
    return np.array(holds)[example.reading.places]


def _found(one: Asked, fitted: Fitted) -> Iterator[Example]:
    for hit in judging.worth_reading(_hits(one, fitted)):
        right = _answers(one, hit)
        trust = _UNSURE_LABEL if one.case.answerable and not right else 1.0
        yield Example(judging.read(one.query, hit, fitted).reading, right, trust, one.case)


def _written(file: Path, trust: float) -> Iterator[Example]:
    """Tables, short texts, and near misses that swap one thing for another: the real documents have few of these."""
    for row in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        expected = row["answered"] if isinstance(row["answered"], dict) else {}
        for question in (*row["answered"], *row["unanswered"]):
            case = Case(id="", question=question, accept=[[expected[question]]] if question in expected else [])
            found = reading.read(question, row["heading"], row["text"])
            yield Example(found, question in row["answered"], trust, case)


def _gate(trials: Sequence[Trial], names: Sequence[str]) -> Gate:
    blank = Gate(weights=dict.fromkeys(names, 0.0), bias=0.0, threshold=LIKELY, sure=SURE)
    return fit_gate([answer for trial in trials for answer in trial.labelled()], blank, _GATE_PULL)


def as_asked(visible: VisibleDocuments, case: Case) -> Asked:
    query = None
    for message in (*case.history, case.question):
        query = resolve_follow_up(message, query)
    assert query
    return Asked(visible, Query(text=visible.speller.mend(query.text)), case)


def save(fitted: Fitted, file: Path) -> None:
    file.write_text(re.sub(r"\n +(?=-?\d)", " ", fitted.model_dump_json(indent=2)) + "\n")  # a vector to a line
    print(fitted.model_dump_json(exclude={"readout", "pointer"}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    files = {file.stem: file for file in sorted(QUESTIONS.glob("*.jsonl"))}
    parser.add_argument("--without", nargs="+", default=[], choices=files, help="sets to hold out, for scoring on them")
    parser.add_argument("--out", type=Path, default=FITTED_FILE)
    arguments, corpora, asked = parser.parse_args(), [], []
    if set(arguments.without) == set(files):
        parser.error("No set is left to fit on. Hold out fewer.")
    for file in (file for name, file in files.items() if name not in arguments.without):
        if not (folder := next(arguments.data.glob(f"**/{file.stem}/docs"), None)):
            parser.error(f"{arguments.data} has no {file.stem}/docs. docs/developer/quality.md names their sources.")
        corpora.append(scratch_corpus(load_pack(folder), Chunking()))  # kept, as a view does not hold its corpus
        asked += [as_asked(visible_to(corpora[-1], True, date.today()), case) for case in load_cases(file)]
    # Every stage and fold asks the models for the same things.
    ranking.candidates, reading.read = cache(ranking.candidates), cache(reading.read)
    save(fit(asked, shipped()), arguments.out)


if __name__ == "__main__":
    main()
