"""The market tool: it ranks, explains, compares and forecasts the spaces of a pack's market table, for staff.

A model says what is asked, and every number comes from citedesk.market.
"""

from pydantic import ValidationError

from citedesk.errors import CitedeskError
from citedesk.lookups import Kind, Question, picked
from citedesk.market.analysis import Analysis
from citedesk.market.answers import Answer
from citedesk.market.asking import Asking
from citedesk.market.evidence import MarketEvidence
from citedesk.market.reading import Reading
from citedesk.market.requests import AskBackError, Asked, Choice, Memory
from citedesk.market.scenarios import analysis_for
from citedesk.market.store import current_analysis, market_config
from citedesk.schemas import Caller
from citedesk.storage.workspace import Workspace


def market_lookup(workspace: Workspace) -> "MarketLookup | None":
    return MarketLookup(workspace) if workspace.pack.config.market else None


class MarketLookup:
    name = "analyse_market"
    kind: Kind = "market"
    description = (
        "Ranks, explains, compares and forecasts the spaces of the market table, and gives their competitors, "
        "sensitivity, white space and signals."
    )

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._config = market_config(workspace.pack)

    def at_once(self, question: Question) -> Asked | None:
        choice = _recall(question).choice
        if not choice or (place := picked(question.text, choice.options)) is None:
            return None
        names, without = (
            [choice.options[place] if name == choice.typed else name for name in listed]
            for listed in (choice.asked.names, choice.asked.without)
        )
        return choice.asked.model_copy(update={"names": names, "without": without})

    def offers(self, caller: Caller) -> dict[Kind, str]:
        levels = ", ".join(self._config.groupings)
        return {
            "market": f"size, sales, growth, shares, competitors, scores, rankings, forecasts and signals by {levels}"
        }

    def read(self, kind: Kind, question: Question) -> Asked:
        if not question.caller.is_staff:
            return Asked(is_clear=False)
        memory = _recall(question)
        try:
            analysis = current_analysis(self._workspace)
        except CitedeskError:  # answer() reports it
            return Asked()
        return Asking((memory.asked and question.follow_up) or question.text, question.text, analysis, memory).asked()

    def answer(self, request: Asked, question: Question) -> MarketEvidence:
        if not question.caller.is_staff:
            return MarketEvidence(outcome="refused", text="The market analysis is for staff. Ask an admin for access.")
        try:
            analysis = analysis_for(self._workspace, question.caller.subject)
        except CitedeskError as error:
            return MarketEvidence(outcome="unknown", text=f"The market analysis cannot run. {error}")
        if "other" in (request.task, request.figure):
            held = self.offers(question.caller)["market"]
            return MarketEvidence(outcome="unknown", text=f"The table cannot say. It gives {held}.")
        try:
            evidence, memory = _answer(request, analysis)
        except AskBackError as unclear:
            evidence = MarketEvidence(outcome="needs_input", text=str(unclear), options=unclear.options)
            memory = Memory(choice=Choice(asked=request, typed=unclear.typed, options=unclear.options))
        evidence.notes = memory.model_dump(mode="json", exclude_defaults=True)
        return evidence


def _answer(asked: Asked, analysis: Analysis) -> tuple[MarketEvidence, Memory]:
    request, answer = Reading(asked, analysis).request(), Answer(analysis)
    shown = [space.label for space in answer.add(request)]
    return answer.evidence(is_likely=bool(request.readings) or not asked.is_clear), Memory(asked=asked, shown=shown)


def _recall(question: Question) -> Memory:
    try:
        return Memory.model_validate(question.notes if question.continues else {})
    except ValidationError:  # written by another version
        return Memory()
