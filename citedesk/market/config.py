"""The market section of pack.yaml."""

from citedesk.schemas import Strict


class MarketConfig(Strict):
    file: str = "market.csv"
