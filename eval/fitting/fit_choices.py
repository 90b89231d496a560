"""Fits the fixed choices to the examples beside this file. Run: python eval/fitting/fit_choices.py [NAME]

NAME.yaml has model-written messages for each option, divided by | or a line break. It prints the share that is
right when a fifth is held out, and writes prompts/NAME.npz beside the prompt.
"""

import sys
from pathlib import Path

import numpy as np
import yaml
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score

from citedesk.models.readouts import features

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1] / "citedesk"
# By name: the package, the examples, and what the passage reader is asked.
CHOICES = {
    "kind": (
        "crew",
        "kind",
        "Is this about a general rule, their own stored record, a list or count of records, or an order?",
    ),
    "glance": ("crew", "kind", ""),
    "leans": ("search", "leans", "Does the message depend on the earlier question, or does it start a new topic?"),
    "parts": ("search", "parts", "Are there two separate questions, one before CUT and one after it?"),
    "act": (
        "rules",
        "act",
        "Does the reply give facts, correct a mistake, turn to another person, skip, or ask something else?",
    ),
    "asker": ("rules", "asker", "Who is to be checked, the writer or somebody else?"),
    "covers": ("queries", "covers", "Does the reading have every condition of the question, or does it leave one out?"),
    "own": ("records", "own", "Is this about one stored fact or balance, or about a particular request or booking?"),
    "whose": ("records", "whose", "Whose details are asked for, the writer's own or another person's?"),
    "fits": ("records", "fits", "Does the reply give exactly what was asked for, or a different thing?"),
    "names": (
        "scoping",
        "names",
        "What is Zeta? Is it where the writer works, whose rules they ask about, where they travel, or somebody else?",
    ),
    "column": ("setup", "column", "What does this column say about an employee?"),
    "wants": (
        "search",
        "wants",
        "Does this ask about one day, the next holiday, a list of days, the date of a named day, or a rule?",
    ),
    "task": (
        "market",
        "task",
        "Does this ask for a ranking, a figure, a comparison, competitors, a forecast or an explanation?",
    ),
    "figure": (
        "market",
        "figure",
        "Which measure is this about: size, growth, share, our own sales, or overall quality?",
    ),
    "order": ("market", "order", "Should the list start with the best and highest, or with the worst and lowest?"),
    "only": (
        "market",
        "only",
        "Is the list limited to those that grow, shrink, are new, or where we are weak or absent?",
    ),
    "asks": (
        "personal/branches",
        "asks",
        "Is the right reply a yes or no, an amount, a calculation or a summary? "
        "Is it about the writer or about others?",
    ),
    "skim": ("personal/branches", "asks", ""),
    "group": (
        "personal/branches",
        "group",
        "Do Zeta employees get this? Is Zeta eligible, excluded, or not the subject?",
    ),
    "threshold": (
        "personal/branches",
        "threshold",
        "What is N? Is N how long the employee must have worked here, and is it for those with more or less than N?",
    ),
    "probation": ("personal/branches", "probation", "Can an employee who is still on probation get this?"),
    "says": (
        "personal/branches",
        "says",
        "Does this grant something, only say who qualifies, or work out an amount from service, salary or hours?",
    ),
    "part": (
        "personal/branches",
        "part",
        "What is N? Is N given for each year of service, a maximum, or a flat amount?",
    ),
    "operand": (
        "personal/branches",
        "operand",
        "What is N? Is N the total, only one of several trips, or how much the writer works?",
    ),
    "defines": ("personal/branches", "defines", "Does this sentence define Kappa? Does it say that Kappa means Zeta?"),
}
MARKERS = {
    "parts": "CUT",
    "group": "Zeta",
    "threshold": "N",
    "part": "N",
    "fits": "X",
    "names": "Zeta",
    "operand": "N",
    "defines": "Kappa",
    "probation": r"[Pp]robation\w*",
}
_STRENGTH = 0.03


def fit(name: str) -> None:
    package, examples, question = CHOICES[name]
    listed = yaml.safe_load((HERE / f"{examples}.yaml").read_text(encoding="utf-8"))
    labelled = [
        (text.strip(), option)
        for option, texts in listed.items()
        for text in texts.strip().replace("\n", "|").split("|")
    ]
    marker = MARKERS.get(name, "")
    rows, options = (
        np.array([features(question, text, marker) for text, _ in labelled]),
        [option for _, option in labelled],
    )
    mean, spread = rows.mean(0), rows.std(0)
    model = LogisticRegression(C=_STRENGTH, class_weight="balanced", max_iter=500)
    held_out = cross_val_score(
        model, (rows - mean) / spread, options, cv=StratifiedKFold(5, shuffle=True, random_state=0)
    )
    model.fit((rows - mean) / spread, options)
    weights, bias = model.coef_ / spread, model.intercept_ - model.coef_ @ (mean / spread)
    if len(model.classes_) == 2:  # one row of odds, for the second option
        weights, bias = np.vstack([np.zeros_like(weights), weights]), np.append(0, bias)
    fitted = {"weights": weights.astype(np.float32), "bias": bias.astype(np.float32)}
    np.savez(
        PACKAGE / package / "prompts" / f"{name}.npz",
        question=question,
        marker=marker,
        options=model.classes_,
        **fitted,
    )
    print(f"{name}: {len(labelled)} examples, {held_out.mean():.2f} right when held out", flush=True)


if __name__ == "__main__":
    for choice in sys.argv[1:] or CHOICES:
        fit(choice)
