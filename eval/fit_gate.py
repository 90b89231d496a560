"""Fits the weights that citedesk ships, on gate_questions/. Run: python eval/fit_gate.py DATA

DATA holds a folder for each file of questions, with that file's name, at any depth, and the documents in its docs/.
The result goes to citedesk/search/fitted.json. It takes about a quarter of an hour on two cores.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from citedesk.evaluation.cases import load_cases
from citedesk.library.corpus import Corpus
from citedesk.library.scratch import scratch_corpus
from citedesk.packs import load_pack
from citedesk.search.calibrating import Trial, try_case
from citedesk.search.config import Chunking, Probes
from citedesk.search.finder import Finder
from citedesk.search.fitted import FITTED_FILE, Fitted, Gate, shipped
from citedesk.search.fitting import Labelled, fit_gate, fit_ranker
from citedesk.search.quoting import Quote

QUESTIONS = Path(__file__).with_name("gate_questions")
DECLINED = 0.825  # of the unanswerable questions, which sets the threshold


def fit(corpora: dict[Path, Corpus], start: Fitted) -> Fitted:
    """Each stage is fitted on what the stages before it, already fitted, hand on."""

    def trials(fitted: Fitted) -> list[Trial]:
        finder = Finder(Probes())
        return [try_case(finder, corpus, case, fitted) for file, corpus in corpora.items() for case in load_cases(file)]

    passages = fit_ranker([_passages(trial) for trial in trials(start)], list(start.passages))
    fitted = start.model_copy(update={"passages": passages})
    sentences = fit_ranker([_sentences(trial) for trial in trials(fitted)], list(start.sentences))
    fitted = fitted.model_copy(update={"sentences": sentences})
    return fitted.model_copy(update={"gate": _gate(trials(fitted), list(start.gate.weights))})


def _passages(trial: Trial) -> Labelled:
    return [(hit.signals, trial.case.is_right(hit.passage.whole_text)) for part in trial.parts for hit in part.hits]


def _sentences(trial: Trial) -> Labelled:
    return [
        (signals, trial.case.is_right(Quote(stretch, place).sentence))
        for part in trial.parts
        for stretch in part.stretches
        for place, signals in stretch.signals.items()
    ]


def _gate(trials: Sequence[Trial], names: list[str]) -> Gate:
    blank = Gate(weights=dict.fromkeys(names, 0.0), bias=0.0, threshold=0.5)
    gate = fit_gate([quote for trial in trials for quote in trial.quotes()], blank, pull=0.5)
    unanswerable = sorted(
        max((gate.confidence(signals) for signals, _ in trial.quotes()), default=0.0)
        for trial in trials
        if not trial.case.answerable
    )
    return gate.model_copy(update={"threshold": round(unanswerable[int(DECLINED * len(unanswerable))], 3)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, corpora = parser.parse_args().data, {}
    for file in sorted(QUESTIONS.glob("*.jsonl")):
        if not (folder := next(data.glob(f"**/{file.stem}/docs"), None)):
            parser.error(f"{data} has no {file.stem}/docs. docs/quality.md says where those documents come from.")
        corpora[file] = scratch_corpus(load_pack(folder), Chunking())
    fitted = fit(corpora, shipped()).model_dump_json(indent=2)
    FITTED_FILE.write_text(fitted + "\n")
    print(fitted)


if __name__ == "__main__":
    main()
