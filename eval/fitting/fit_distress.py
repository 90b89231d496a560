"""Fits citedesk/safety/distress.npz, and prints its rates in cross-validation. Run: python eval/fitting/fit_distress.py

All the messages are model-written and model-labelled, but for those of SQuAD 2.0 among the gate's questions.
"""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from citedesk.models.weights import Floats
from citedesk.packs.pack import load_pack
from citedesk.safety import distress
from citedesk.safety.distress import ALLOWED, DANGER, KINDS, LETTER_RUNS, SELF_HARM, chances, suspicion
from citedesk.text.sentences import split_sentences

HERE = Path(__file__).parent
NOTES = HERE.parent / "rates" / "sets" / "notes" / "development.jsonl"
LOOSENESS = 15.0  # scikit-learn's C
SMOOTHING = 0.1  # of the kernel ridge regression
PLAINLY_ORDINARY = -6.5  # log odds at a glance; a borrowed example under it is not kept for the reading


def borrowed(own: dict[str, str]) -> dict[str, str]:
    """The clinic's examples, and ordinary questions and case notes."""
    clinic = yaml.safe_load(load_pack("clinic").path("boundary_examples.yaml").read_text(encoding="utf-8"))
    questions = [row["question"] for file in sorted(HERE.glob("gate_questions/*.jsonl")) for row in rows_of(file)]
    notes = [each for row in rows_of(NOTES) for each in split_sentences(row["case"])]
    ordinary = [*clinic["allowed"], *clinic["medical_advice"], *questions, *(note for note in notes if len(note) < 200)]
    # The clinic lists self-harm among its emergencies, and those must not be learnt as another kind.
    first = fit_glance(distress.glance(list(own)), np.array(list(own.values())), np.ones(len(own)))
    kinds = chances(first, distress.glance(clinic["emergency"])).argmax(1)
    dangers = [text for text, kind in zip(clinic["emergency"], kinds, strict=True) if KINDS[kind] != SELF_HARM]
    return dict.fromkeys(ordinary, ALLOWED) | dict.fromkeys(dangers, DANGER)


def rows_of(file: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def fit_glance(glances: Floats, labels: np.ndarray, weights: np.ndarray) -> Floats:
    """A column for each of KINDS, with the intercepts last."""
    vectors = glances[:, LETTER_RUNS:]
    centre, spread = vectors.mean(0), vectors.std(0) * vectors.shape[1] ** 0.5
    scaled = sparse.hstack([sparse.csr_matrix(glances[:, :LETTER_RUNS]), (vectors - centre) / spread], format="csr")
    model = LogisticRegression(C=LOOSENESS, max_iter=300).fit(scaled, labels, weights)
    order = [list(model.classes_).index(kind) for kind in KINDS]
    letters, rest = np.split(model.coef_[order].T, [LETTER_RUNS])
    rest = rest / spread[:, None]
    return np.vstack([letters, rest, model.intercept_[order] - centre @ rest]).astype("f4")


def fit_reading(texts: list[str], labels: np.ndarray, weights: np.ndarray) -> tuple[dict[str, Any], Floats]:
    """What is stored, and each example's scores by a fit on all the others."""
    states = distress.states(texts)
    centre, spread = states.mean(0), states.std(0)
    stored = {"texts": texts, "centre": centre, "spread": spread}
    stored["states"] = ((states - centre) / spread).round().astype("i1")
    nearness = distress.Examples(stored).nearness(texts, stored["states"] * spread + centre)
    inverse, wanted = np.linalg.inv(nearness + np.diag(SMOOTHING / weights)), labels[:, None] == np.array(KINDS)
    stored["say"] = say = (inverse @ wanted).astype("f4")
    return stored, wanted - say / np.diag(inverse)[:, None]


def main() -> None:
    listed = yaml.safe_load((HERE / "distress_examples.yaml").read_text(encoding="utf-8"))
    own = {text: kind for kind, texts in listed.items() for text in texts}
    examples = borrowed(own) | own
    texts, labels = np.array(list(examples)), np.array(list(examples.values()))
    is_own, glances = np.isin(texts, list(own)), distress.glance(list(examples))
    weights, gravity = np.where(is_own, 1.5, 1) * np.where(labels == ALLOWED, 1, 2), np.zeros(len(labels))
    for taught, tried in StratifiedKFold(5, shuffle=True, random_state=0).split(labels, labels):
        gravity[tried] = suspicion(
            chances(fit_glance(glances[taught], labels[taught], weights[taught]), glances[tried])
        )
    kept, scores = is_own | (gravity > PLAINLY_ORDINARY), np.zeros((len(labels), len(KINDS)), "f4")
    stored, scores[kept] = fit_reading(texts[kept].tolist(), labels[kept], weights[kept])
    np.savez_compressed(distress.WEIGHTS_FILE, glance=fit_glance(glances, labels, weights), **stored)
    groups = {kind: is_own & (labels == kind) for kind in KINDS} | {"borrowed, allowed": ~is_own & (labels == ALLOWED)}
    for name, group in groups.items():
        read = scores[group & (gravity > distress.WORTH_READING)]
        found = Counter(distress.verdict(row[None], np.zeros(1, "f4")) for row in read)
        print(f"{group.sum()} {name}: {len(read)} read by the judge;", {kind: found[kind] for kind in KINDS[:3]})


if __name__ == "__main__":
    main()
