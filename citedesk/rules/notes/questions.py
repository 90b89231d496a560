"""What the model is asked about some marked words of a note. Each question has a prompt of the same name."""

import re
from typing import Literal

Topic = Literal["presence", "measure", "age", "length", "dated", "header"]

# The standing of a thing: whether it is so, of whom, and still.
PRESENCES = (
    *("has", "had", "may have", "lacks", "lacks now"),
    *("relative has", "relative may have", "family lacks", "both lack", "nothing"),
)
OPTIONS: dict[Topic, tuple[str, ...]] = {
    "presence": PRESENCES,
    "measure": ("current", "earlier", "other"),
    "age": ("yes", "no"),
    "length": ("spent", "since", "until", "other"),
    "dated": ("yes", "no"),
    "header": ("written", "born", "name", "identifier", "other"),
}
# The bundled model attends best to a question in the form that it was trained on.
_QUESTIONS: dict[Topic, str] = {
    "presence": "What does the note say about {words}? OPTIONS: - the {subject} has it - it is denied "
    "- a relative has it - no relative has it - it is suspected - it has resolved - it was only discussed",
    "measure": "What is {words} in this note? OPTIONS: - the {subject}'s current {about} - an earlier {about} "
    "- a goal or a limit - someone else's {about} - something else",
    "age": "What is {words} in this note? OPTIONS: - the {subject}'s age - the age at an earlier event "
    "- someone else's age - something else",
    "length": "What is {words} in this note? OPTIONS: - the time that the {subject} has already spent in the {about} "
    "- the planned length - the start date - the end date - something else",
    "dated": "Is {words} the date of the {about}? OPTIONS: - yes - no",
    "header": "What is {words} in this note? OPTIONS: - the date of the note - the {subject}'s date of birth "
    "- the {subject}'s name - the {subject}'s record number - something else",
}
# What an option asserts, for a second model to check where the first is not sure.
CLAIMS = {
    "has": "the {subject} has {words}",
    "lacks": "the {subject} does not have {words}",
    "relative has": "a blood relative has had {words}",
    "family lacks": "no relative has had {words}",
    "current": "{words} is the {subject}'s latest {about}",
    "spent": "the {subject} has already done {words} of {about}",
}


def claimed(option: str, passage: str, subject: str, about: str) -> str:
    before, words, after = re.split("[«»]", passage)
    return f'Note: "{before}{words}{after}"\nClaim: {CLAIMS[option].format(words=words, subject=subject, about=about)}.'


def worded(topic: Topic, passage: str, subject: str, about: str = "") -> str:
    """`passage` is one line, in which some words are «marked». They are put in brackets if it has them twice."""
    before, words, after = re.split("[«»]", passage)
    if re.search(rf"(?i)(?<!\w){re.escape(words)}(?!\w)", f"{before} {after}"):
        words = f"[{words}]"
    question = _QUESTIONS[topic].format(words=words, subject=subject, about=about)
    return f'Note about a {subject}: "{before}{words}{after}"\n{question}'
