"""Weights other than the pack's: those that a person works under, and the named ones that staff share."""

from dataclasses import replace
from functools import lru_cache

import sqlalchemy as sa

from citedesk.errors import NotFoundError
from citedesk.market.analysis import Analysis, rescore
from citedesk.market.store import current_analysis
from citedesk.packs.market import Pillar
from citedesk.storage.database import metadata
from citedesk.storage.workspace import Workspace

Weights = dict[Pillar, float]

# A person's own row has no name, and a shared one no subject.
scenarios = sa.Table(
    "scenarios",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("subject", sa.String, primary_key=True),
    sa.Column("name", sa.String, primary_key=True),
    sa.Column("weights", sa.JSON, nullable=False),
)


def analysis_for(workspace: Workspace, subject: str) -> Analysis:
    """Under that person's weights, so that every page, workbook and answer that they get agrees."""
    analysis = current_analysis(workspace)
    return weighted(analysis, _stored(workspace, subject).get("", analysis.config.weights))


def weighted(analysis: Analysis, weights: Weights) -> Analysis:
    return analysis if weights == analysis.config.weights else _weighted(analysis, tuple(weights.items()))


def named(workspace: Workspace) -> dict[str, Weights]:
    return _stored(workspace, "")


def find(workspace: Workspace, name: str) -> Weights:
    known = named(workspace)
    if name not in known:
        raise NotFoundError(f"There is no scenario {name[:80]!r}. The saved ones are: {', '.join(known) or 'none'}.")
    return known[name]


def keep(workspace: Workspace, weights: Weights, *, subject: str = "", name: str = "") -> None:
    weighted(current_analysis(workspace), weights)  # weights that the table has no inputs for are refused
    workspace.put_row(scenarios, subject=subject, name=name, weights=weights)


def forget(workspace: Workspace, subject: str = "", name: str = "") -> int:
    return workspace.delete_rows(scenarios, scenarios.c.subject == subject, scenarios.c.name == name)


def _stored(workspace: Workspace, subject: str) -> dict[str, Weights]:
    query = scenarios.select().filter_by(subject=subject).order_by(scenarios.c.name)
    return {row.name: row.weights for row in workspace.select_rows(query)}


@lru_cache(maxsize=4)
def _weighted(analysis: Analysis, weights: tuple[tuple[Pillar, float], ...]) -> Analysis:
    levels = {name: rescore(level, dict(weights)) for name, level in analysis.levels.items()}
    return replace(analysis, levels=levels, is_reweighted=True)
