"""The ranking, for a terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from citedesk.market.analysis import Analysis, Level
from citedesk.market.formatting import unit_scale, write
from citedesk.market.tables import spaces_table

_KEYS = ("rank", "label", "score", "value", "growth", "hhi", "company_share")


def print_ranking(analysis: Analysis, levels: Sequence[Level], top: int) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 160
    unit = f", in {analysis.unit}" if analysis.unit else ""
    console.print(f"{analysis.source}, {analysis.periods[-1]}{unit}")
    has_scale = unit_scale(analysis.unit) != 1
    for level in levels:
        console.print(
            f"\n{level.name}: {len(level.scored):,} of {len(level.spaces):,} spaces are large enough to score"
        )
        shown = (level.scored or level.spaces)[:top]
        result = spaces_table(level.name, shown, _KEYS)
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for column in result.columns:
            table.add_column(column.title, justify="left" if column.format == "text" else "right", overflow="fold")
        table.add_column("rank range", justify="right")
        for space, row in zip(shown, result.rows, strict=True):
            cells = [
                f"{space.value:,.1f}" if column.key == "value" and has_scale else write(row[column.key], column.format)
                for column in result.columns
            ]
            spread = f"{space.sensitivity.best_rank}-{space.sensitivity.worst_rank}" if space.sensitivity else ""
            table.add_row(*map(Text, [*cells, spread]))
        console.print(table)
    console.print()
    for note in (*analysis.notes, *analysis.warnings, *(f"Left out: {what}." for what in analysis.left_out)):
        console.print(note, soft_wrap=True)
