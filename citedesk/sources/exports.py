"""The files of a source that refresh record tables. They hold everyone's rows, so they never become documents."""

from collections import defaultdict
from pathlib import PurePosixPath

from citedesk.errors import CitedeskError
from citedesk.sources.items import Item, Visit, matches
from citedesk.storage.database import now
from citedesk.storage.exports import fetched_exports
from citedesk.storage.workspace import Workspace
from citedesk.tables.reader import check_table_size


class TableExports:
    def __init__(self, workspace: Workspace, source: str) -> None:
        self._workspace, self._found = workspace, defaultdict[str, list[Item]](list)
        records = workspace.pack.config.records
        origins = (
            {records.part_of(key): one.refresh_from for key, one in records.every_table.items()} if records else {}
        )
        self.patterns = {
            part: origin.partition("/")[2]
            for part, origin in origins.items()
            if origin and origin.partition("/")[0] == source
        }

    def claim(self, item: Item) -> bool:
        parts = [part for part, pattern in self.patterns.items() if matches([item.path], [pattern])]
        for part in parts:
            self._found[part].append(item)
        return bool(parts)

    def fetch(self, visit: Visit) -> list[str]:
        """For each table, the last by name of the files that are new or changed. Returns what went wrong."""
        errors, known = [], visit.memory.setdefault("exports", {})
        for part, pattern in self.patterns.items():
            stamps = {item.path: item.stamp for item in self._found[part]}
            if not stamps:
                errors.append(f"No file matches {pattern}, so its table is not refreshed. Check the table's settings.")
                continue
            seen = known.get(f"{part}/{pattern}", {})
            new = [item for item in self._found[part] if not item.stamp or seen.get(item.path) != item.stamp]
            try:
                if new:
                    self._store(part, max(new, key=lambda item: item.path))
                known[f"{part}/{pattern}"] = stamps
            except CitedeskError as error:
                errors.append(f"The export {pattern} could not be fetched. {error}")
        return errors

    def _store(self, part: str, item: Item) -> None:
        name = PurePosixPath(item.path).name
        check_table_size(name, item.size)
        self._workspace.put_row(fetched_exports, part=part, name=name, content=item.fetch(), fetched_at=now())
