"""What a document's wording does not show: that it retells a secret in other words, or lists people."""

from collections.abc import Iterator, Sequence

import numpy as np

from citedesk.documents.model import Block
from citedesk.library.corpus import Vector
from citedesk.library.passages import Passage, Prepared
from citedesk.models import embedder, scorers
from citedesk.text.sentences import split_sentences

_ON_SUBJECT = 0.35  # a cosine. It only shortlists: a retelling is often no nearer than another text on the subject
_PASSAGES, _SENTENCES = 3, 4  # that are compared, as each sentence takes the judge about half a second
_LEAST_WORDS = 6
_SURE = 0.7

_PEOPLE = ("people's names", "employees' id numbers", "id numbers")
_OTHERS = (
    "job titles",
    "kinds of people",
    "categories or levels",
    "products or services",
    "product or account codes",
    "places",
    "dates",
    "lengths of time",
    "amounts",
)
_COLUMNS, _CELLS = 3, 4  # that are looked at


def retold(new: Prepared, secrets: Sequence[Prepared], public: Sequence[Vector]) -> str | None:
    """The name of a secret that `new` says again: half of its sentences that are most like a secret follow from one.

    Passages count only if no public one is as near.
    """
    hidden = [pair for one in secrets for pair in zip(one.passages, one.vectors, strict=True)]
    vectors = np.array(new.vectors)
    cosines = vectors @ np.array([vector for _, vector in hidden]).T
    nearest = cosines.max(axis=1)
    is_suspect = nearest > (vectors @ np.reshape(public, (-1, embedder.DIMENSIONS)).T).max(axis=1, initial=_ON_SUBJECT)
    suspects = [at for at in np.argsort(-nearest) if is_suspect[at]][:_PASSAGES]
    pairs = [pair for at in suspects for pair in _pairs(new.passages[at], hidden[cosines[at].argmax()][0])]
    nearest_pairs = sorted(pairs, key=lambda pair: -pair[0])[:_SENTENCES]
    told = [secret.source for _, sentence, secret in nearest_pairs if _follows(sentence, secret) >= _SURE]
    return told[0] if told and 2 * len(told) >= len(nearest_pairs) else None


def _follows(sentence: str, secret: Passage) -> float:
    question = f'Based on the text above, can we conclude that "{sentence}"?'
    return scorers.choose(question, secret.as_written, ("yes", "no", "it is not possible to tell"))[0]


def lists_people(blocks: Sequence[Block]) -> bool:
    """Whether a table in a sheet has a column that says which person each row is about."""
    tables = list(_telling_columns(blocks))
    if any(_are_numeric_ids(columns[0]) for columns in tables):  # a header such as "EE #" tells a model nothing
        return True
    samples = dict.fromkeys(_sample(cells[:_CELLS]) for columns in tables for cells in columns)
    chances = (scorers.choose("What are these?", sample, _PEOPLE + _OTHERS) for sample in samples)
    return any(sum(each[: len(_PEOPLE)]) >= 0.5 for each in chances)


def _pairs(passage: Passage, secret: Passage) -> list[tuple[float, str, Passage]]:
    """Each sentence of a passage, with its cosine to the secret's nearest."""
    ours, theirs = _sentences(passage), _sentences(secret)
    if not (ours and theirs):
        return []
    cosines = (embedder.embed(ours) @ embedder.embed(theirs).T).max(axis=1)
    return [(float(cosine), sentence, secret) for cosine, sentence in zip(cosines, ours, strict=True)]


def _sentences(passage: Passage) -> list[str]:
    found = (sentence for line in passage.as_written.splitlines() for sentence in split_sentences(line))
    return [sentence for sentence in found if len(sentence.split()) >= _LEAST_WORDS]


def _are_numeric_ids(cells: Sequence[str]) -> bool:
    """Of one length, and neither years nor round amounts."""
    values = [cell.rpartition(": ")[2] for cell in cells]
    if not all(value.isdecimal() and len(value) == len(values[0]) >= 3 for value in values):
        return False
    return not (all(1990 <= int(value) < 2040 for value in values) or all(value.endswith("0") for value in values))


def _sample(cells: Sequence[str]) -> str:
    """Numbers mean nothing without their header, whereas "Nurse" above names would pass them off as jobs."""
    header, values = cells[0].rpartition(": ")[0], ", ".join(cell.rpartition(": ")[2] for cell in cells)
    return f"{header}: {values}" if header and any(map(str.isdigit, values)) else values


def _telling_columns(blocks: Sequence[Block]) -> Iterator[list[list[str]]]:
    """Each table's first columns whose cells differ. A table of labels and values gives its labels."""
    tables: dict[object, list[list[str]]] = {}
    for block in blocks:
        if block.row is not None and block.kind == "row":
            label, *_ = cells = block.text.split("; ")
            header = label.partition(": ")[0]
            key, row = ((header, len(cells)), cells) if len(cells) > 1 else (None, [header])
            tables.setdefault((block.under, key), []).append(row)
    for rows in tables.values():
        columns = [list(dict.fromkeys(column)) for column in zip(*rows, strict=True)]
        if telling := [cells for cells in columns if len(cells) > 1]:
            yield telling[:_COLUMNS]
