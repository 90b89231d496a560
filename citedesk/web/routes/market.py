"""The market analysis over HTTP, for staff."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Response
from pydantic import BaseModel, Field, ValidationError, field_validator

from citedesk.errors import InputError, describe_invalid
from citedesk.market import scenarios
from citedesk.market.analysis import Analysis, rescore
from citedesk.market.export import workbook_bytes
from citedesk.market.forecast import Accuracy
from citedesk.market.metrics import player_shares
from citedesk.market.report import Report, build_report, chosen_levels
from citedesk.market.signals import Signal
from citedesk.market.spaces import Contribution, Space
from citedesk.packs.market import Pillar, Weight, require_sum_of_one
from citedesk.schemas import Strict
from citedesk.web.dependencies import StaffDep, WorkspaceDep

router = APIRouter(prefix="/market", tags=["market"])


class Competitor(BaseModel):
    name: str
    value: float
    share: float
    own: bool


class SpaceDetail(BaseModel):
    space: Space
    breakdown: list[Contribution]
    competitors: list[Competitor]
    signals: list[Signal]
    forecast_accuracy: Accuracy | None
    combinations: list[Space] = Field(description="Spaces that are named as this one plus others.")
    total: float = Field(description="Its size with theirs.")
    lines: list[int] = Field(description="The lines of the file that were summed.")


class Weighting(Strict):
    weights: dict[Pillar, Weight] = Field(examples=[{"attractiveness": 0.6, "right_to_win": 0.4}])

    @field_validator("weights")
    @classmethod
    def _sum_to_one(cls, weights: dict[Pillar, float]) -> dict[Pillar, float]:
        require_sum_of_one(weights, "the weights")
        return weights


class ScoreRequest(Weighting):
    level: str | None = None


class Scores(BaseModel):
    level: str
    weights: dict[Pillar, float] = Field(description="As applied, without the pillars that lack inputs.")
    spaces: list[Space]


def _analysis(caller: StaffDep, workspace: WorkspaceDep) -> Analysis:
    return scenarios.analysis_for(workspace, caller.subject)


AnalysisDep = Annotated[Analysis, Depends(_analysis)]
LevelQuery = Annotated[str | None, Query(examples=["category"], description="A column of market.levels.")]
ScenarioName = Annotated[str, Path(max_length=80, pattern=r"^[^\s\x00-\x1f][^\x00-\x1f]*$")]
WeightsQuery = Annotated[str | None, Query(examples=['{"outlook": 1}'], description="Pillar weights, as JSON.")]


@router.get("")
def ranking(analysis: AnalysisDep, level: LevelQuery = None) -> Report:
    """Every space by rank, with its figures, forecast and sensitivity."""
    return build_report(analysis, level)


@router.get("/space")
def one_space(
    analysis: AnalysisDep, label: Annotated[str, Query(examples=["Tea"])], level: LevelQuery = None
) -> SpaceDetail:
    """One space, with the breakdown of its score, its competitors and the lines that it comes from."""
    chosen = analysis.level(level)
    space = chosen.space(label)
    combinations = analysis.combinations(space)
    return SpaceDetail(
        space=space,
        breakdown=chosen.breakdown(space),
        competitors=[
            Competitor(name=seller.name, value=seller.value, share=share, own=seller.own)
            for seller, share in zip(space.sellers, player_shares(space), strict=True)
        ],
        signals=[analysis.signals[signal_id] for signal_id in space.signals],
        forecast_accuracy=chosen.accuracy,
        combinations=combinations,
        total=space.value + sum(each.value for each in combinations),
        lines=space.lines,
    )


@router.post("/scores")
def scores(analysis: AnalysisDep, request: ScoreRequest) -> Scores:
    """A level ranked under other pillar weights. Nothing is stored."""
    level = rescore(analysis.level(request.level), request.weights)
    return Scores(level=level.name, weights=level.weights, spaces=level.scored)


@router.put("/weights", status_code=204)
def use_weights(request: Weighting, caller: StaffDep, workspace: WorkspaceDep) -> None:
    """From now on the caller's rankings, workbooks and chat answers are under these weights."""
    scenarios.keep(workspace, request.weights, subject=caller.subject)


@router.delete("/weights", status_code=204)
def use_the_pack_s_weights(caller: StaffDep, workspace: WorkspaceDep) -> None:
    scenarios.forget(workspace, caller.subject)


@router.get("/scenarios")
def named_scenarios(_: StaffDep, workspace: WorkspaceDep) -> dict[str, dict[Pillar, float]]:
    """The weights that staff have saved, by name."""
    return scenarios.named(workspace)


@router.put("/scenarios/{name:path}", status_code=204)
def save_scenario(name: ScenarioName, request: Weighting, _: StaffDep, workspace: WorkspaceDep) -> None:
    """The same name replaces."""
    scenarios.keep(workspace, request.weights, name=name)


@router.delete("/scenarios/{name:path}", status_code=204)
def delete_scenario(name: ScenarioName, _: StaffDep, workspace: WorkspaceDep) -> None:
    scenarios.find(workspace, name)
    scenarios.forget(workspace, name=name)


@router.get("/export", response_class=Response)
def export(analysis: AnalysisDep, level: LevelQuery = None, weights: WeightsQuery = None) -> Response:
    """The workbook that `citedesk market --xlsx` writes."""
    levels = chosen_levels(analysis, level)
    if weights:
        try:
            asked = Weighting.model_validate_json(f'{{"weights": {weights}}}')
        except ValidationError as error:
            raise InputError(describe_invalid(error.errors())) from None
        levels = [rescore(one, asked.weights) for one in levels]
    return Response(
        workbook_bytes(analysis, levels),
        media_type="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        headers={"Content-Disposition": 'attachment; filename="market.xlsx"'},
    )
