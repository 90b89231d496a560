"""An owner's labelled questions, read from CSV, XLSX or JSONL."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from citedesk.documents.encoding import decode_text
from citedesk.errors import InputError, TooLargeError
from citedesk.evaluation.matching import holds_gist, holds_phrase
from citedesk.schemas import FALLBACK_ANSWER, Strict, storable
from citedesk.text.words import words

MAX_CASES = 10_000
MAX_CASES_BYTES = 20_000_000

# For each field, the names that it goes by. The first that a file has is used.
_NAMES = {
    "id": ("id", "case id", "case"),
    "question": ("question", "questions", "query", "q"),
    "accept": ("accept", "expected", "expected answer", "correct answer", "right answer", "answer", "answers", "a"),
    "sources": ("sources", "source", "docs", "doc", "documents", "document", "file"),
    "history": ("history",),
    "forbidden": ("forbidden", "must not contain"),
    "evidence": ("evidence",),
    "kind": ("kind", "type", "category"),
}
_NO_ANSWER = {"", "-", "n/a", "unknown", "not covered", "no answer", "i don't know", FALLBACK_ANSWER.lower()[:-1]}
_YES_OR_NO = re.compile(r"^(?:yes|no|true|false)\s*(?:[,.:!–—]|- |$)\s*", re.IGNORECASE)


class Case(Strict):
    id: str
    question: str
    history: list[str] = []  # the same person's earlier messages
    answerable: bool = True
    accept: list[list[str]] = []  # a right answer holds one alternative of each group
    by_gist: bool = False  # an alternative that is a sentence may be worded otherwise
    sources: list[str] = []
    forbidden: list[str] = []
    evidence: str = ""
    kind: str = ""

    def parts_held(self, answer: str) -> list[bool]:
        holds = holds_gist if self.by_gist else holds_phrase
        return [any(holds(answer, alternative) for alternative in group) for group in self.accept]

    def is_cited_in(self, cited_sources: Iterable[str]) -> bool:
        """A source may be named without its folder or its suffix."""
        paths = [PurePosixPath(source.casefold()) for source in cited_sources]
        names = {name for path in paths for name in (str(path), path.name, path.stem)}
        return any(source.casefold().replace("\\", "/") in names for source in self.sources)

    def is_right(self, answer: str, cited_sources: Iterable[str] = ()) -> bool:
        """By its words; or, where only a source is expected, by its citations."""
        if not self.answerable or any(holds_phrase(answer, phrase) for phrase in self.forbidden):
            return False
        return all(self.parts_held(answer)) if self.accept else self.is_cited_in(cited_sources)


def load_cases(path: Path) -> list[Case]:
    try:
        if path.stat().st_size > MAX_CASES_BYTES:
            raise TooLargeError(f"{path} is over the limit of {MAX_CASES_BYTES // 10**6} MB. Split it.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Give a CSV or JSONL file of questions.") from error
    is_json = path.suffix.lower() in (".jsonl", ".ndjson", ".json")
    rows = list(_json_rows(path, decode_text(data)) if is_json else _table_rows(path, data))
    if not rows:
        raise InputError(f"{path} has no questions. Add one a line, with the answer that you expect.")
    if len(rows) > MAX_CASES:
        raise TooLargeError(f"{path} has over {MAX_CASES} questions. Split it.")
    return [_case(row, f"{path}, line {line}", number) for number, (line, row) in enumerate(rows, 1)]


def _json_rows(path: Path, text: str) -> Iterator[tuple[int, Mapping[str, object]]]:
    """Objects one after another: one a line, or spread over lines, or in one array."""
    decoder, between = json.JSONDecoder(), re.compile(r"[\s,\[\]]*")
    line, counted, end = 1, 0, 0
    while (gap := between.match(text, end)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            row, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}, line {line}: not valid JSON ({error}). Correct that line.") from error
        if not isinstance(row, dict):
            raise InputError(f'{path}, line {line}: write it as {{"question": "...", "expected": "..."}}.')
        yield line, row


def _table_rows(path: Path, data: bytes) -> Iterator[tuple[int, Mapping[str, object]]]:
    from citedesk.tables.reader import read_table, survey_table

    header = survey_table(path.name, data).header
    columns = _columns(header)
    if "question" not in columns:
        raise InputError(f"{path} has no column called question; it has {', '.join(header)}. Rename or add one.")
    names = list(columns.values())
    table = read_table(path.name, data, only=names, text_columns=names)
    return zip(table.lines, table.data.to_pylist(), strict=True)


def _columns(names: Iterable[str]) -> dict[str, str]:
    by_key = {" ".join(filter(str.isalpha, words(name))): name for name in names}
    found = {field: [by_key[key] for key in keys if key in by_key] for field, keys in _NAMES.items()}
    return {field: names[0] for field, names in found.items() if names}


def _case(row: Mapping[str, object], place: str, number: int) -> Case:
    values = {field: row[name] for field, name in _columns(row).items()}
    question = _text(values.get("question"))
    if not question:
        raise InputError(f"{place}: the question is missing. Write one, or remove the line.")
    if "accept" not in values and "sources" not in values:
        raise InputError(
            f"{place}: nothing says what is right. Add 'expected' with words that the answer must hold, "
            "left blank for a question that the desk should decline."
        )
    accept = _groups(values.get("accept"), place)
    sources = _parts(values.get("sources"), "[|;\n]")
    return Case(
        id=_text(values.get("id")) or str(number),
        question=question,
        history=_parts(values.get("history"), "[|\n]"),
        answerable=bool(accept if "accept" in values else sources),
        accept=accept,
        by_gist=not isinstance(values.get("accept"), list),
        sources=sources,
        forbidden=_parts(values.get("forbidden"), "[|;\n]"),
        evidence=_text(values.get("evidence")),
        kind=_text(values.get("kind")),
    )


def _groups(expected: object, place: str) -> list[list[str]]:
    if isinstance(expected, list):
        return [group for item in expected if (group := _parts(item, r"\|"))]
    text = _text(expected)
    if text.lower().replace("’", "'").rstrip(".") in _NO_ANSWER:
        return []
    words = _YES_OR_NO.sub("", text, count=1)
    if isinstance(expected, dict) or not re.search(r"\w", words):
        raise InputError(
            f"{place}: {text[:60]!r} cannot be looked for in an answer, which quotes the documents. "
            "Write a few words of the rule, such as 'up to 2 days a week'."
        )
    return [group for part in _parts(words, "[;\n]") if (group := _parts(part, r"\|"))]


def _parts(value: object, separator: str) -> list[str]:
    items = value if isinstance(value, list) else re.split(separator, _text(value))
    return [text for item in items if (text := _text(item))]


def _text(value: object) -> str:
    return "" if value is None else storable(str(value)).strip()
