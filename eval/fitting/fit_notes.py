"""Fits the note reader's choices to the examples in notes/. Run: python eval/fitting/fit_notes.py [TOPIC]

The examples are model-written, and divided by | or a line break. Each is used several times, with its {blanks} filled
from blanks.yaml and other sentences around it. After an @ stands what it is about, where that is not a blank.
It prints the share that is right when a tenth of the examples is held out, and writes prompts/TOPIC.npz.
"""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold

from citedesk.models.readouts import STEPS, nearness, passage_features
from citedesk.models.weights import Floats
from citedesk.rules.notes.questions import OPTIONS, Topic, worded

EXAMPLES = Path(__file__).with_name("notes")
PROMPTS = Path(__file__).parents[2] / "citedesk" / "rules" / "prompts"
BLANKS: dict[str, Any] = yaml.safe_load((EXAMPLES / "blanks.yaml").read_text(encoding="utf-8"))
_USES = 5
_SHRINKAGE = 0.001


def examples(topic: Topic) -> Iterator[tuple[str, str, str]]:
    """Each as it was written, as it is asked, and its option."""
    for option, listed in yaml.safe_load((EXAMPLES / f"{topic}.yaml").read_text(encoding="utf-8")).items():
        for example in map(str.strip, listed.strip().replace("\n", "|").split("|")):
            for use in range(_USES):
                yield example, _asked(topic, example, use), option


def _asked(topic: Topic, example: str, use: int) -> str:
    dice = random.Random(f"{example}{use}")
    fixed = dict(zip("mvw", dice.choice(BLANKS["m"]), strict=True)) | {"p": dice.choice(BLANKS["p"].split("|"))}

    def filled(text: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda blank: fixed.get(blank[1]) or dice.choice(BLANKS[blank[1]].split("|")), text)

    text, _, about = example.partition(" @")
    text = filled(text)
    if use % 2:  # as it would stand in a longer note
        text = text[0].upper() + text[1:] + "." * (text[-1] not in ".?:")
        text = filled("{before} ") * (topic != "header" and use == 1) + text + filled(" {after}") * (use == 3)
    elif use == 4 and topic != "header":
        text = filled("{heading}: ") * (":" not in text) + text.rstrip(".") + filled(", {aside}.")
    usual = {"measure": "{m}", "length": "{p}", "dated": "{m} {v}"}.get(topic, "")
    return worded(topic, text, "patient", about or filled(usual))


def fit(topic: Topic) -> None:
    """Scores come from a ridge fit. How far to trust them is learnt from the scores of examples that it did not see."""
    written, asked, options = map(np.array, zip(*examples(topic), strict=True))
    rows, classes = np.array([passage_features(text) for text in asked.tolist()]), np.unique(options)
    mean, step = rows.mean(0), rows.std(0) / STEPS
    places = (rows - mean) / step
    landmarks = np.array([places[written == each].mean(0) for each in np.unique(written)]).round().clip(-127, 127)
    near, wanted = nearness(places, landmarks), np.equal.outer(options, classes).astype(float)
    unseen = np.zeros_like(wanted)
    for seen, held in GroupKFold(10, shuffle=True, random_state=0).split(near, groups=written):
        known = np.isin(np.unique(written), written[seen])
        unseen[held] = _ridge(near[seen][:, known], wanted[seen]).predict(near[held][:, known])
    trust = minimize_scalar(lambda scale: -(log_softmax(scale * unseen, axis=1) * wanted).sum(), bounds=(1, 50)).x
    ridge = _ridge(near, wanted)
    np.savez_compressed(
        PROMPTS / f"{topic}.npz",
        options=classes,
        mean=mean,
        step=step,
        landmarks=landmarks.astype(np.int8),
        weights=trust * ridge.coef_,
        bias=trust * ridge.intercept_,
    )
    right = (classes[unseen.argmax(1)] == options).mean()
    print(f"{topic}: {len(landmarks)} examples, {right:.2f} right when held out", flush=True)


def _ridge(rows: Floats, wanted: Floats) -> Ridge:
    return Ridge(alpha=_SHRINKAGE).fit(rows.astype(float), wanted)


if __name__ == "__main__":
    for name in OPTIONS:
        if name in (sys.argv[1:] or OPTIONS):
            fit(name)
