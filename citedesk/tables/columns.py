"""A column of text cells becomes numbers, dates, true/false or text."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from citedesk.documents.cell_dates import DateOrder, Moment, parse_moment
from citedesk.documents.cell_values import NO_DATE
from citedesk.tables.grid import Grid, Integers
from citedesk.tables.names import find_name, name_words
from citedesk.tables.numbers import MOST_EXACT_DIGITS, Number, parse_number
from citedesk.tables.options import DecimalMark, TableOptions
from citedesk.tables.text import NO_VALUE, all_match, as_text, tidy, unify_spellings, without
from citedesk.text.writing import spoken_day

_PLAIN_NUMBER = rf"-?(0|[1-9][0-9]{{0,{MOST_EXACT_DIGITS - 1}}})(\.[0-9]+)?"
_ISO_TIME = r"[1-9]\d{3}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?"
_SAMPLE_CELLS = 200
_EXCEL_DAY_OF_1970 = 25_569
_EXCEL_DAYS = (10_000, 73_050)  # 1927 to 2099
_LIKELY_LAST_DAY = 51_500  # 2040

Parsed = TypeVar("Parsed", Number, Moment)
Choice = TypeVar("Choice", DecimalMark, DateOrder)


@dataclass(frozen=True)
class Column:
    values: pa.Array
    unit: str = ""
    note: str = ""
    flaw: str = ""  # why a column that is mostly numbers or dates was kept as text
    doubt: str = ""  # why it cannot be read without the owner's word
    may_be_dates: bool = False  # numbers that a spreadsheet's dates would give, too


class ColumnReader:
    """Where a value can be read two ways, the option decides, then its own column, then the other columns."""

    def __init__(self, grid: Grid, rows: Integers, options: TableOptions) -> None:
        self._grid, self._rows, self._options = grid, rows, options

    def identifiers(self, name: str, position: int) -> Column:
        """Text, less what a spreadsheet adds to whole numbers."""
        cells = as_text(tidy(self._grid.column(position, self._rows)))
        rounded = cells.filter(pc.match_substring_regex(cells, r"^\d[.,]\d+[eE]\+\d\d$"))
        if len(rounded):
            problem = "has lost digits to a spreadsheet's rounding. Format the column as text and export it again."
            return Column(cells, doubt=self._message(name, cells, rounded[0].as_py(), problem))
        if all_match(cells, r"\d+([.,]00?)?"):
            cells = pc.replace_substring_regex(cells, r"[.,]00?$", "")
        elif all_match(cells, r"[1-9]\d{0,2}(,\d{3})*"):
            cells = pc.replace_substring(cells, ",", "")
        elif all_match(cells, r"""="[^"]*"|'\d+"""):
            cells = pc.utf8_trim(cells, "=\"'")
        return Column(cells)

    def typed(self, name: str, position: int) -> Column:
        cells = pc.replace_substring_regex(tidy(self._grid.column(position, self._rows)), NO_DATE.pattern, "")
        values = without(cells, NO_VALUE)
        if all_match(values, "(?i)true|false"):
            return Column(pc.equal(pc.ascii_lower(values), "true"))
        if numbers := self._numbers(name, _without_named_unit(name, values)):
            return self._as_days(name, numbers)
        if found := _hours(values) or self._dates(name, values):
            return found
        text, respelt = unify_spellings(as_text(cells))
        changes = ", ".join(f"{old!r} as {new!r}" for old, new in respelt.items())
        return Column(text, note=changes and f"In {name}, read {changes}.")

    def _numbers(self, name: str, cells: pa.Array) -> Column | None:
        point_is_usual = self._grid.separator == "," and self._options.decimal != ","
        if all_match(cells, _PLAIN_NUMBER) and (
            not pc.any(pc.match_substring_regex(cells, r"^-?[1-9]\d{0,2}\.\d{3}$")).as_py()
            or (point_is_usual and "," not in self._marks_in_table)
        ):
            return _number_column(cells.cast(pa.float64()))
        numbers, strays = _parse_distinct(cells, parse_number)
        # One 00042 among numbers shows that they are all codes.
        if not numbers or any(re.fullmatch(r"\+?\d[\d ]*", stray) for stray in strays):
            return None
        if strays:
            return self._flawed(name, cells, strays[0], "is not a number")
        return self._of_mixed_units(name, cells, numbers) or self._with_one_mark(name, cells, numbers, point_is_usual)

    def _of_mixed_units(self, name: str, cells: pa.Array, numbers: dict[str, Number]) -> Column | None:
        units = {number.unit: text for text, number in numbers.items() if number.unit}
        if len(units) > 1:
            first, second = list(units.values())[:2]
            return self._flawed(name, cells, second, f"is not in the same unit as {first!r}")
        fractions = (
            text for text, number in numbers.items() if not number.unit and 0 < abs(number.value(".") or 0) < 1
        )
        if "%" in units and (fraction := next(fractions, None)):
            return self._flawed(name, cells, fraction, f"has no % sign, as {units['%']!r} has")
        return None

    def _with_one_mark(self, name: str, cells: pa.Array, numbers: dict[str, Number], point_is_usual: bool) -> Column:
        """A decimal point or comma, as the settings, the column's own numbers or the table's others show."""
        unit = next((number.unit for number in numbers.values() if number.unit), "")
        doubtful = next((text for text, number in numbers.items() if number.ambiguous), None)
        mark = self._options.decimal or _agreed(number.proves for number in numbers.values())
        if doubtful and not mark and not any(number.proves for number in numbers.values()):
            is_usual = point_is_usual or unit in ("$", "£", "₹")
            mark = _agreed(self._marks_in_table) or ("." if is_usual and not self._marks_in_table else None)
        if doubtful and not mark:
            either = numbers[doubtful]
            problem = (
                f"could be {either.with_point:g} or {either.with_comma:g}. "
                'Set decimal: "." for the first, or decimal: "," for the second, in the settings.'
            )
            return Column(as_text(cells), doubt=self._message(name, cells, doubtful, problem))
        values = pa.array([number.value(mark) for number in numbers.values()], pa.float64())
        return _number_column(_spread(cells, numbers, values), unit)

    def _as_days(self, name: str, column: Column) -> Column:
        """A spreadsheet keeps a date as a count of days, and shows that where the format was lost."""
        values, named = column.values, self._options.date_columns
        if column.unit or column.flaw or column.doubt:
            return column
        lowest, highest = pc.min_max(values).as_py().values()
        is_in_range = _EXCEL_DAYS[0] <= lowest and highest <= _EXCEL_DAYS[1]
        if (find_name(name, named or []) and lowest > 60 and highest <= _EXCEL_DAYS[1]) or (
            is_in_range and _names_a_date(name)
        ):
            seconds = pc.round(pc.multiply(pc.subtract(values, _EXCEL_DAY_OF_1970), 86_400)).cast(pa.int64())
            times = seconds.cast(pa.timestamp("s")).cast(pa.timestamp("us"))
            return Column(_dates_if_midnight(times), note=f"Read the numbers in {name} as a spreadsheet's dates.")
        sample = values.drop_null()[:_SAMPLE_CELLS].to_pylist()
        is_round = sum(value % 10 == 0 for value in sample) > len(sample) / 2  # as pay is, and days are not
        if named is not None or is_round or lowest < _EXCEL_DAYS[0] or highest > _LIKELY_LAST_DAY:
            return column
        day = date(1970, 1, 1) + timedelta(sample[0] - _EXCEL_DAY_OF_1970)
        note = (
            f"The numbers in {name} may be a spreadsheet's dates: {sample[0]} would be {spoken_day(day)}. "
            f"If they are, set date_columns: [{name}] in the settings; if not, set date_columns: []."
        )
        return replace(column, note=note, may_be_dates=True)

    def _dates(self, name: str, cells: pa.Array) -> Column | None:
        for pattern, zone in ((_ISO_TIME, None), (_ISO_TIME + "Z", "UTC")):
            if all_match(cells, pattern):
                try:
                    return Column(_dates_if_midnight(cells.cast(pa.timestamp("us", zone))))
                except pa.ArrowInvalid:
                    break  # a day that does not exist, which the slower way below names
        moments, strays = _parse_distinct(cells, parse_moment)
        if not moments:
            return None
        if strays:
            return self._flawed(name, cells, strays[0], "is not a date")
        return self._in_one_order(name, cells, moments)

    def _in_one_order(self, name: str, cells: pa.Array, moments: dict[str, Moment]) -> Column:
        """Day first or month first, as the settings, the column's own dates or the table's others show."""
        proofs = {moment.proves: text for text, moment in moments.items() if moment.proves}
        doubtful = next((text for text, moment in moments.items() if moment.ambiguous), None)
        order = self._options.date_order or _agreed(proofs)
        if order and (contrary := proofs.get("mdy" if order == "dmy" else "dmy")):
            problem = f"does not fit date_order: {order}. Correct the date, or date_order in the settings."
            return Column(as_text(cells), doubt=self._message(name, cells, contrary, problem))
        if doubtful and not proofs:
            order = order or _agreed(self._orders_in_table) or ("dmy" if doubtful[:6].count(".") == 2 else None)
        if doubtful and not order:
            either = moments[doubtful]
            problem = (
                f"could be {either.day_first:%d %B %Y} or {either.month_first:%d %B %Y}. "
                "Set date_order: dmy for the first, or date_order: mdy for the second, in the settings."
            )
            return Column(as_text(cells), doubt=self._message(name, cells, doubtful, problem))
        values = {text: value for text, moment in moments.items() if (value := moment.value(order))}
        return self._in_one_zone(name, cells, values)

    def _in_one_zone(self, name: str, cells: pa.Array, values: dict[str, datetime]) -> Column:
        zones = {value.strftime("%z") for value in values.values()}
        if "" in zones and len(zones) > 1:
            unzoned = next(text for text, value in values.items() if not value.tzinfo)
            return self._flawed(name, cells, unzoned, "has no time zone, as others have")
        times = pa.array(list(values.values()), pa.timestamp("us", _zone_name(zones)))
        return Column(_dates_if_midnight(_spread(cells, values, times)))

    def _flawed(self, name: str, cells: pa.Array, value: str, problem: str) -> Column:
        flaw = self._message(
            name, cells, value, f"{problem}, so the column is read as text. Correct or empty the cell."
        )
        return Column(as_text(cells), flaw=flaw)

    def _message(self, name: str, cells: pa.Array, value: str, problem: str) -> str:
        line = self._grid.lines[self._rows[pc.index(cells, value).as_py()]]
        return f"{self._grid.place(line)}: {value[:60]!r} in {name} {problem}"

    @cached_property
    def _samples(self) -> list[list[str]]:
        rows = self._rows[:: max(1, len(self._rows) // _SAMPLE_CELLS)]
        columns = (tidy(self._grid.column(position, rows)) for position in range(self._grid.width))
        return [without(cells, NO_VALUE).drop_null().unique().to_pylist() for cells in columns]

    @cached_property
    def _marks_in_table(self) -> set[DecimalMark]:
        return {mark for cells in self._samples for number in _all(cells, parse_number) if (mark := number.proves)}

    @cached_property
    def _orders_in_table(self) -> set[DateOrder]:
        return {order for cells in self._samples for moment in _all(cells, parse_moment) if (order := moment.proves)}


def _all(cells: Sequence[str], parse: Callable[[str], Parsed | None]) -> list[Parsed]:
    """The cells parsed, or nothing if one of them cannot be."""
    parsed = []
    for cell in cells:
        if (value := parse(cell)) is None:
            return []
        parsed.append(value)
    return parsed


def _parse_distinct(cells: pa.Array, parse: Callable[[str], Parsed | None]) -> tuple[dict[str, Parsed], list[str]]:
    """The values that parse and those that do not; nothing unless most of a sample does."""
    present = cells.drop_null()
    sample = present.take(pa.array(range(0, len(present), max(1, len(present) // 40)), pa.int64())).to_pylist()
    if sum(parse(text) is not None for text in sample) <= len(sample) / 2:
        return {}, []
    parsed = {text: parse(text) for text in present.unique().to_pylist()}
    good = {text: value for text, value in parsed.items() if value is not None}
    return good, [text for text in parsed if text not in good]


def _without_named_unit(name: str, cells: pa.Array) -> pa.Array:
    """Under "Weight (kg)", 5 kg is 5."""
    words = name_words(name)
    if len(words) < 2 or not words[-1].isalpha() or not all_match(cells, rf"(?i)-?[\d.,]+ ?({words[-1]})?"):
        return cells
    return pc.replace_substring_regex(cells, rf"(?i) ?{words[-1]}$", "")


def _agreed(proofs: Iterable[Choice | None]) -> Choice | None:
    found = {proof for proof in proofs if proof}
    return found.pop() if len(found) == 1 else None


def _spread(cells: pa.Array, distinct: Iterable[str], values: pa.Array) -> pa.Array:
    return values.take(pc.index_in(cells, pa.array(list(distinct), pa.string())))


def _hours(cells: pa.Array) -> Column | None:
    """Elapsed times, as 37:30 or 37.5 hours. Where none reaches 24:00, they are times of day."""
    if all_match(cells, r"-?\d+(\.\d+)? hours"):
        return _number_column(pc.replace_substring(cells, " hours", "").cast(pa.float64()), "hours")
    if not all_match(cells, r"\d{1,5}:[0-5]\d(:[0-5]\d)?"):
        return None
    texts = cells.drop_null().unique().to_pylist()
    hours = [sum(int(part) / 60**place for place, part in enumerate(text.split(":"))) for text in texts]
    return _number_column(_spread(cells, texts, pa.array(hours, pa.float64())), "hours") if max(hours) > 24 else None


def _number_column(values: pa.Array, unit: str = "") -> Column:
    lowest, highest = pc.min_max(values).as_py().values()
    if max(-lowest, highest) < 2**53 and pc.all(pc.equal(pc.floor(values), values)).as_py():
        values = values.cast(pa.int64())
    return Column(values, unit)


def _names_a_date(name: str) -> bool:
    words = name_words(name)
    if words in (["start"], ["stop"], ["end"], ["dob"], ["birthday"], ["birthdate"]):
        return True
    return "date" in words and "to" not in words  # "Sales to date" is an amount


def _zone_name(offsets: set[str]) -> str | None:
    """Times keep the offset that they share, so that 09:00 is still shown as 09:00."""
    if offsets == {""}:
        return None
    offset = next(iter(offsets))
    return f"{offset[:3]}:{offset[3:5]}" if len(offsets) == 1 and offset != "+0000" else "UTC"


def _dates_if_midnight(times: pa.Array) -> pa.Array:
    if times.type.tz is None and pc.all(pc.equal(times.cast(pa.time64("us")), time())).as_py():
        return times.cast(pa.date32())
    return times
