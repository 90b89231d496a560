"""The analysis as JSON, the same for `citedesk market --json` and for HTTP."""

from pydantic import BaseModel

from citedesk.market.analysis import Analysis, Level
from citedesk.market.forecast import Accuracy
from citedesk.market.formatting import FIGURES
from citedesk.market.signals import Signal
from citedesk.market.spaces import Space
from citedesk.packs.market import Pillar


class LevelSummary(BaseModel):
    name: str
    spaces: int
    scored: int
    min_size: float
    weights: dict[Pillar, float]
    forecast_accuracy: Accuracy | None


class Report(BaseModel):
    spaces: list[Space]
    levels: list[LevelSummary]
    default_level: str
    source: str
    unit: str
    periods: list[str]
    company: list[str]
    signals: list[Signal]
    left_out: list[str]
    notes: list[str]
    pack_weights: dict[Pillar, float]  # each level has those that were applied
    titles: dict[str, str] = {key: title for key, (title, _) in FIGURES.items()}  # what each figure is called


def chosen_levels(analysis: Analysis, name: str | None) -> list[Level]:
    return [analysis.level(level) for level in ([name] if name else analysis.config.levels)]


def build_report(analysis: Analysis, level: str | None = None) -> Report:
    return Report(
        spaces=[space for chosen in chosen_levels(analysis, level) for space in chosen.spaces],
        levels=[
            LevelSummary(
                name=each.name,
                spaces=len(each.spaces),
                scored=len(each.scored),
                min_size=each.min_size,
                weights=each.weights,
                forecast_accuracy=each.accuracy,
            )
            for each in chosen_levels(analysis, None)
        ],
        default_level=analysis.default_level,
        source=analysis.source,
        unit=analysis.unit,
        periods=analysis.periods,
        company=analysis.config.company,
        signals=list(analysis.signals.values()),
        pack_weights=analysis.config.weights,
        left_out=analysis.left_out,
        notes=[*analysis.notes, *analysis.warnings],
    )
