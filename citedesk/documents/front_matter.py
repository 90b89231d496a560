"""The YAML or TOML block at the top of a Markdown or text file."""

import re
import tomllib
from dataclasses import replace
from datetime import date
from typing import Any

import yaml

from citedesk.documents.cell_dates import parse_moment
from citedesk.documents.model import Document
from citedesk.documents.prose import tidy
from citedesk.errors import InputError

_FENCED = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)


def split_front_matter(text: str) -> tuple[Document, str]:
    """A document with the front matter's facts and no blocks yet, and the text that follows."""
    fields, body = front_matter(text)
    if fields is None:
        return Document([]), text
    title, supersedes = fields.get("title"), fields.get("supersedes") or []
    names = supersedes if isinstance(supersedes, list) else [supersedes]
    document = Document(
        [],
        title=tidy(title) if isinstance(title, str) else "",
        supersedes=[name.strip() for name in names if isinstance(name, str)],
        applies_to=_applies_to(fields.get("applies_to")),
    )
    if effective := fields.get("effective") or fields.get("effective_date"):
        document = replace(document, effective=_as_date(effective))
    return document, body


def front_matter(text: str) -> tuple[dict[str, Any] | None, str]:
    """Its fields, or None where it has none, and the text that follows."""
    found = _FENCED.match(text)
    fields = _parse(found[1], found[2]) if found else None
    return (fields, text[found.end() :]) if found and fields is not None else (None, text)


def _parse(fence: str, source: str) -> dict[str, Any] | None:
    """None when the fences are only horizontal rules around prose."""
    try:
        # BaseLoader leaves every value a string, so "title: 2024" and "title: No" stay titles.
        fields = tomllib.loads(source) if fence == "+++" else yaml.load(source, yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError) as error:
        if source.startswith("\n"):
            return None
        # Not passed over: it may hold the date from which the document is in force.
        raise InputError(
            f"has front matter that is not valid {'TOML' if fence == '+++' else 'YAML'}. Put a value that holds a "
            f"colon in quotation marks. If it is ordinary text, leave an empty line after the first {fence}."
        ) from error
    if not isinstance(fields, dict):
        return None if source.strip() else {}
    return {str(key).lower().replace("-", "_").replace(" ", "_"): value for key, value in fields.items()}


def _applies_to(value: object) -> dict[str, list[str]]:
    if not isinstance(value, dict):
        return {}  # "Applies to: all staff" is a note for readers
    listed = {str(column): given if isinstance(given, list) else [given] for column, given in value.items()}
    if not all(given and all(isinstance(one, str | int) and one != "" for one in given) for given in listed.values()):
        raise InputError("has an applies_to that cannot be read. Write it as {Country: UK} or {Grade: [L3, L4]}.")
    return {column: [str(one).strip() for one in values] for column, values in listed.items()}


def _as_date(value: object) -> date:
    written = str(value) if isinstance(value, str | date) else ""
    moment = parse_moment(written.strip())
    if moment and not moment.ambiguous and (day := moment.value(None)):
        return day.date()
    # Not a warning: without its date, a policy that is not yet in force would be quoted as if it were.
    raise InputError(f"has {written!r} as its effective date. Write it as year-month-day, such as 2026-04-01.")
