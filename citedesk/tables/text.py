"""Text cells: tidied, with the usual ways of writing "no value" made null."""

import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from citedesk.tables.grid import clean_text

_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
_MISSING = ("", "NA", "N/A", "n/a", "N/a", "N.A.", "n.a.", "NaN", "nan", "NaT", "NULL", "null", "<NA>", "\\N", *_ERRORS)
# Among numbers or dates these mean "no value" too; among text, "None" may be the answer.
NO_VALUE = (*_MISSING, "na", "None", "none", "Null", "nil", "Nil", "NIL", "-", "--", "–", "—", ".", "..", "*", "?")
_MOST_CATEGORIES = 50


def tidy(cells: pa.Array) -> pa.Array:
    cells = pc.ascii_trim_whitespace(cells)
    odd = pc.invert(pc.ascii_is_printable(cells))
    if pc.any(odd).as_py():
        cleaned = pa.array([clean_text(cell) for cell in cells.filter(odd).to_pylist()], pa.string())
        cells = pc.replace_with_mask(cells, odd, cleaned)
    return cells


def without(cells: pa.Array, markers: tuple[str, ...]) -> pa.Array:
    return pc.if_else(pc.is_in(cells, pa.array(markers)), pa.scalar(None, pa.string()), cells)


def all_match(cells: pa.Array, pattern: str) -> bool:
    """Whether there are values, and each matches whole. The first few settle most columns."""
    for part in (cells[:50], cells):
        if pc.all(pc.match_substring_regex(part, f"^(?:{pattern})$")).as_py() is False:
            return False
    return bool(cells.null_count < len(cells))


def as_text(cells: pa.Array) -> pa.Array:
    text = without(cells, (*_MISSING, "-", "–", "—"))
    # Beside EMEA and APAC, or IN and ZA, NA is a place.
    if all_match(text, "[A-Z]{2,5}") and not all_match(text, "YES|NO|TRUE|FALSE"):
        return pc.if_else(pc.equal(cells, "NA"), cells, text)
    return text


def unify_spellings(cells: pa.Array) -> tuple[pa.Array, dict[str, str]]:
    """In a column of a few categories, "sales" and "Sales." become the commoner "Sales"."""
    if len(pc.unique(cells[:500])) > _MOST_CATEGORIES:
        return cells, {}
    counts = pc.value_counts(cells.drop_null())
    if len(counts) > _MOST_CATEGORIES:
        return cells, {}
    usual: dict[str, str] = {}
    respelt = {}
    for entry in sorted(counts.to_pylist(), key=lambda entry: -entry["counts"]):
        value = entry["values"]
        key = re.sub(r"\s+", " ", unicodedata.normalize("NFKC", value)).casefold().removesuffix(".")
        if len(key) > 1 and usual.setdefault(key, value) != value:
            respelt[value] = usual[key]
    if respelt:
        replacements = pa.array(list(respelt.values())).take(pc.index_in(cells, pa.array(list(respelt))))
        cells = pc.coalesce(replacements, cells)
    return cells, respelt
