"""What `citedesk check` asks of a pack's market section."""

from citedesk.market.analysis import analyse
from citedesk.market.loading import load_rows
from citedesk.market.store import signal_files
from citedesk.packs.pack import Pack
from citedesk.tables.reader import read_table_file


def check(pack: Pack) -> list[str]:
    """Warnings about the table and the signals. A fault is raised."""
    config = pack.config.market
    if config is None:
        return []
    path = pack.path(config.file)
    analysis = analyse(
        path.name, load_rows(path.name, read_table_file(path, "market"), config), config, signal_files(pack)
    )
    unscored = [
        f"No {level} reaches market.min_size, so none is scored. Lower it."
        for level in config.levels
        if not analysis.levels[level].scored
    ]
    return [*analysis.notes, *analysis.warnings, *unscored]
