"""Which columns point at other tables' rows, judged by their names and values."""

from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc

from citedesk.queries.names import stands_for
from citedesk.setup.guesses import RecordsGuess
from citedesk.setup.vocabulary import without_id_ending
from citedesk.tables.names import name_key, name_words
from citedesk.text.writing import singular

_FOUND_WITH_A_NAME = 0.6  # the share of a column's values that must be ids of the other table
_FOUND_WITHOUT = 0.95
_TELLING_LENGTH = 4  # a quantity of 3 is also some row's id


def propose_links(guesses: Mapping[str, RecordsGuess]) -> dict[str, dict[str, str]]:
    """For each table, column: the table that it points at."""
    keys = {key: column for key, guess in guesses.items() if (column := guess.config.id or _hidden_key(guess))}
    ids = {key: _as_ids(guesses[key], column) for key, column in keys.items()}
    links: dict[str, dict[str, str]] = {key: {} for key in guesses}
    order = list(guesses)
    for key, guess in guesses.items():
        # A manager is a row of the same table, though another table has the same ids.
        for column in (column for column in guess.table.header if column != guess.config.manager):
            values = _as_ids(guess, column)
            scores = {}
            for target, held in ids.items():
                # Of two tables with the same ids, the smaller or later one adds to the other.
                is_lesser = (len(values), order.index(target)) < (len(held), order.index(key))
                if target != key and len(values) and (column != keys.get(key) or is_lesser):
                    scores[target] = _score(column, values, guesses[target], held, column == guess.config.id)
            if best := _clearly_best(scores):
                links[key][column] = best if guesses[best].config.id else f"{best}.{keys[best]}"
    return links


def _clearly_best(scores: Mapping[str, float]) -> str | None:
    """A weak fit counts only where no other table fits at all."""
    fitting = sorted(filter(scores.__getitem__, scores), key=scores.__getitem__, reverse=True)
    return fitting[0] if fitting and (scores[fitting[0]] > 1 or len(fitting) == 1) else None


def names_rows_of(column: str, guess: RecordsGuess) -> bool:
    """PROF_NUM names professors, and Billing Customer ID customers. A key names one row, so no_of_loans is none."""
    stem = without_id_ending(column)
    words = stem or name_words(column)
    is_a_count = bool(words) and not stem and singular(words[-1]) != words[-1] and words[-1] not in guess.config.names
    return bool(words) and not is_a_count and stands_for(words[-1], guess.config.names)


def _hidden_key(guess: RecordsGuess) -> str | None:
    """An identity number may be what other tables point at, though it is not to be shown as an id."""
    first = guess.table.header[0]
    return first if first in guess.switched_off and len(_as_ids(guess, first)) == len(guess.table.lines) else None


def _score(column: str, values: pa.Array, target: RecordsGuess, ids: pa.Array, is_id: bool) -> int:
    found = pc.sum(pc.is_in(values, ids)).as_py() / len(values)
    same_name = name_key(column) == name_key(target.config.id or "") and bool(without_id_ending(column))
    if by_name := 4 * names_rows_of(column, target) + 2 * same_name:
        is_plainly_a_key = without_id_ending(column) is not None or not pc.all(pc.utf8_is_digit(values)).as_py()
        return by_name if found >= (_FOUND_WITH_A_NAME if is_plainly_a_key else _FOUND_WITHOUT) else 0
    are_codes = pc.all(pc.match_substring_regex(values, rf"\D|\d{{{_TELLING_LENGTH + 2}}}")).as_py()
    is_long = pc.min(pc.utf8_length(values)).as_py() >= _TELLING_LENGTH - 2 * are_codes
    is_telling = is_long and (are_codes or (not is_id and without_id_ending(column) is not None))
    return int(found >= _FOUND_WITHOUT and len(values) > 1 and is_telling)


def _as_ids(guess: RecordsGuess, column: str) -> pa.Array:
    values = guess.table.data[column]
    if not (pa.types.is_string(values.type) or pa.types.is_integer(values.type)):
        return pa.array([], pa.string())
    return pc.unique(values.drop_null()).cast(pa.string())
