"""What the market tool found."""

from pydantic import Field

from citedesk.market.signals import Signal
from citedesk.market.tables import ResultTable
from citedesk.schemas import Evidence


class MarketEvidence(Evidence):
    kind: str = "market"
    personal: bool = Field(default=False, exclude=True)
    tables: list[ResultTable] = []
    in_tables: list[str] = Field(default=[], description="The lines of the text that a page with the tables omits.")
    signals: list[Signal] = []
    unit: str = ""
    left_out: list[str] = []
    options: list[str] = Field(default=[], description="The names to choose from, when one was ambiguous.")
