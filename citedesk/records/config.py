"""The records section of pack.yaml."""

from citedesk.schemas import Strict


class RecordsConfig(Strict):
    file: str = "records.csv"
    id_pattern: str | None = None
