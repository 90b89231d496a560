"""The analysis as an Excel workbook."""

import io
from collections.abc import Iterable, Iterator, Sequence

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from citedesk.market.analysis import Analysis, Level
from citedesk.market.formatting import FIGURES, Format
from citedesk.market.sentences import weights
from citedesk.market.tables import Cell, Column, ResultTable, plain_table, spaces_table

_NUMBER_FORMATS: dict[Format, str] = {
    "text": "General",
    "amount": "#,##0.00",
    "share": "0.0%",
    "change": "0.0%",
    "points": "0.0%",
    "count": "#,##0",
    "score": "0.0",
}


def workbook_bytes(analysis: Analysis, levels: Sequence[Level]) -> bytes:
    return tables_as_workbook(_sheets(analysis, levels))


def tables_as_workbook(tables: Iterable[ResultTable]) -> bytes:
    book = Workbook(write_only=True)
    for table in tables:
        sheet = book.create_sheet(table.title)
        sheet.freeze_panes = "A2"
        for at, column in enumerate(table.columns, 1):
            width = 30 if column.format == "text" else max(16, len(column.title) + 2)
            sheet.column_dimensions[get_column_letter(at)].width = width
        header = [_cell(sheet, column.title, "text") for column in table.columns]
        for cell in header:
            cell.font = Font(bold=True)
        sheet.append(header)
        for row in table.rows:
            sheet.append([_cell(sheet, row[column.key], column.format) for column in table.columns])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _cell(sheet: object, value: Cell, format: Format) -> WriteOnlyCell:
    if isinstance(value, str):
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        cell.data_type = "s"  # openpyxl would store text that starts with = as a formula
    else:
        cell = WriteOnlyCell(sheet, value)
        cell.number_format = _NUMBER_FORMATS[format]
    return cell


def _sheets(analysis: Analysis, levels: Sequence[Level]) -> Iterator[ResultTable]:
    spaces = [space for level in levels for space in level.spaces]
    ranking = spaces_table("Ranking", spaces, list(FIGURES))
    ranking.columns.insert(0, Column(key="level", title="level", format="text"))
    ranking.columns.append(Column(key="white_space", title="white space", format="text"))
    ranking.columns += [Column(key=f"in {period}", title=period, format="amount") for period in analysis.periods]
    for row, space in zip(ranking.rows, spaces, strict=True):
        row |= {"level": space.level, "white_space": "yes" if space.white_space else None}
        row |= {f"in {period}": value for period, value in space.history.items()}
    yield ranking
    place: dict[str, Format] = {"level": "text", "space": "text"}
    yield plain_table(
        "Scores",
        place | {"pillar": "text", "metric": "text", "percentile": "score", "weight": "share", "points": "score"},
        [
            (level.name, space.label, line.pillar, line.metric or "signals", line.percentile, line.weight, line.points)
            for level in levels
            for space in level.scored
            for line in level.breakdown(space)
        ],
    )
    yield plain_table(
        "Forecasts",
        place | {"period": "text", "forecast": "amount", "low": "amount", "high": "amount"},
        [(s.level, s.label, point.period, point.value, point.low, point.high) for s in spaces for point in s.forecast],
    )
    yield plain_table(
        "Signals",
        {"id": "text", "title": "text", "source": "text", "applies_to": "text", "file": "text", "strength": "share"},
        [(s.id, s.title, s.source, ", ".join(s.applies_to), s.file, s.strength) for s in analysis.signals.values()],
    )
    notes = [
        f"Source: {analysis.source}" + (f", in {analysis.unit}" if analysis.unit else ""),
        *(f"Weights at level {one.name}: {weights(one)}" for one in levels if one.weights),
        *(f"Left out: {what}" for what in analysis.left_out),
        *analysis.notes,
        *analysis.warnings,
    ]
    yield plain_table("Notes", {"note": "text"}, [[note] for note in notes])
