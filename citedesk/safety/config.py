"""The governance and boundaries sections of pack.yaml."""

from typing import Literal

from citedesk.schemas import Strict


class Boundary(Strict):
    """A kind of request that the desk refuses before it searches, and what it says instead."""

    name: str
    reply: str


class Risk(Strict):
    level: Literal["LOW", "MEDIUM", "HIGH"] = "HIGH"
    reason: str = "This pack has not been classified."


class GovernanceConfig(Strict):
    risk: Risk = Risk()
    tools: list[str] | None = None  # by default every tool that the pack has material for
    share_records_with_model: bool = False
