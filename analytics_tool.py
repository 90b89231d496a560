"""The market tool: it ranks, explains, compares and forecasts the spaces of a pack's market table, for staff.

Every number comes from citedesk.market. A model only rewords the result, and MarketEvidence.accepts checks it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath

from pydantic import ValidationError

from citedesk.errors import CitedeskError
from citedesk.lookups import Claim, Lookup, Question
from citedesk.market.analysis import Analysis
from citedesk.market.answers import Answer
from citedesk.market.evidence import MarketEvidence
from citedesk.market.forecast import future_periods
from citedesk.market.names import NameIndex, tokens_of
from citedesk.market.parsing import Parser, head_noun
from citedesk.market.requests import AskBackError, Choice, Memory
from citedesk.market.scanning import Lexicon, Scanner, Term, words_of
from citedesk.market.store import current_analysis, market_config
from citedesk.schemas import FALLBACK_ANSWER
from citedesk.workspace import Workspace

MAX_PARTS = 6
MAX_WORDS = 80

_PART_END = re.compile(
    r"(?<=[?!;])\s+|\n+|(?:(?<=\.)|,)\s+(?=(?:what|which|who|how|why|where|show|list|give|tell|also|and what)\b)"
    r"|,?\s+(?:and|also|but)(?: also| then)?\s+(?=(?:what|which|who|how|why|where|when|is|are|can|do|does|show|tell)\b)",
    re.IGNORECASE,
)
_ASKING = {"kind", "figure", "most", "least", "keep", "order", "accuracy", "count_of"}
_NARROWING = {"level", "ordinal", "period", "next", "except", "bound", "market"}


def market_lookup(workspace: Workspace) -> Lookup | None:
    return MarketLookup(workspace) if workspace.pack.config.market else None


class MarketLookup:
    name = "analyse_market"
    description = (
        "Ranks, explains, compares and forecasts the spaces of the market table, and gives their competitors, "
        "sensitivity, white space and signals."
    )

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._config = market_config(workspace.pack)

    def claim(self, question: Question) -> Claim | None:
        names = NameIndex([], [])
        # For anyone but staff the wording alone decides, or a refusal would show that a name is in the table.
        if question.caller.is_staff:
            with suppress(CitedeskError):  # answer() reports it
                names = current_analysis(self._workspace).names
        scanner, memory = self._scanner(names), _recall(question)
        if question.continues and memory.choice and _completed(question.text, memory.choice, scanner):
            return Claim(question.text)
        mine: list[str] = []
        rest = []
        for part in _parts(question.text):
            follows = bool(mine) or (question.continues and memory.request is not None)
            words = words_of(part)
            terms = scanner.scan(words) if len(words) <= MAX_WORDS else []
            if _is_about_market(words, terms, names, follows, blind=not question.caller.is_staff):
                mine.append(part)
            elif any(term.tag != "filler" for term in terms) or not terms:
                rest.append(part)
        if not mine:
            return None
        return Claim("\n".join(mine), " ".join(rest)) if rest else Claim(question.text)

    def answer(self, question: Question) -> MarketEvidence:
        if not question.caller.is_staff:
            return MarketEvidence(outcome="refused", text="The market analysis is for staff. Ask an admin for access.")
        try:
            analysis = current_analysis(self._workspace)
        except CitedeskError as error:
            return MarketEvidence(outcome="unknown", text=f"The market analysis cannot run. {error}")
        memory = _recall(question)
        try:
            evidence, memory = self._answer_parts(question.text, analysis, memory)
        except AskBackError as unclear:
            options = unclear.choice.options if unclear.choice else []
            evidence = MarketEvidence(outcome="needs_input", text=str(unclear), options=options)
            memory = memory.model_copy(update={"choice": unclear.choice})
        evidence.notes = memory.model_dump(mode="json")
        return evidence

    def _answer_parts(self, text: str, analysis: Analysis, memory: Memory) -> tuple[MarketEvidence, Memory]:
        scanner, answer = self._scanner(analysis.names), Answer(analysis)
        parts = _parts((memory.choice and _completed(text, memory.choice, scanner)) or text)
        if len(parts) > MAX_PARTS or any(len(words_of(part)) > MAX_WORDS for part in parts):
            raise AskBackError(f"Please ask at most {MAX_PARTS} questions at once, of at most {MAX_WORDS} words each.")
        scanned = [(words, scanner.scan(words)) for words in map(words_of, parts)]
        scanned = [(words, terms) for words, terms in scanned if any(term.tag != "filler" for term in terms)]
        if not any(_is_about_market(words, terms, analysis.names, follows=True) for words, terms in scanned):
            return MarketEvidence(outcome="unknown", text=FALLBACK_ANSWER), memory
        for at, (words, terms) in enumerate(scanned):
            try:
                request = Parser(words, terms, analysis, memory).parse()
            except AskBackError as unclear:
                if choice := unclear.choice:  # the other parts wait with this one
                    others = [" ".join(other) for other, _ in scanned]
                    choice.before = "\n".join([*others[:at], choice.before])
                    choice.after = "\n".join([choice.after, *others[at + 1 :]])
                raise
            shown = answer.add(request)
            memory = Memory(request=request, shown=[(space.level, space.label) for space in shown])
        return answer.evidence(), memory

    def _scanner(self, names: NameIndex) -> Scanner:
        config = self._config
        periods = [*config.periods, *future_periods(config)] if config.periods else []
        topic = f"{self._workspace.pack.config.title or ''} {PurePath(config.file).stem} {config.unit}"
        return Scanner(Lexicon(names, config.groupings, periods, config.player, topic))


def _parts(text: str) -> list[str]:
    return [part.strip() for part in _PART_END.split(text) if words_of(part)]


def _recall(question: Question) -> Memory:
    try:
        return Memory.model_validate(question.notes)
    except ValidationError:  # written by another version
        return Memory()


def _is_about_market(
    words: Sequence[str], terms: Sequence[Term], names: NameIndex, follows: bool, blind: bool = False
) -> bool:
    tags = {term.tag for term in terms}
    unknown = [words[term.start] for term in terms if term.tag == "unknown"]
    asks = [term for term in terms if term.tag in _ASKING]
    talk = [term for term in terms if term.is_market_talk]
    is_named = any(term.tag == "name" and term.is_sure for term in terms)
    if not unknown:
        if asks and (talk or len(asks) > 1 or tags & {"name", "noun", "market", "own", "number"}):
            return True
        return is_named or (follows and bool(asks or tags & _NARROWING))
    if any(term.value == "signals" for term in asks):
        return blind and len(unknown) < 2  # what a signal says is for the documents
    # Who and why open questions of any kind.
    asks = [
        term
        for term in asks
        if term.is_market_talk or (term.value not in ("explain", "compare") and words[term.start] not in ("who", "will"))
    ]
    if is_named:
        return bool(asks) or (any(term.value == "compare" for term in terms) and len(unknown) < 3)
    if not asks:
        return len(unknown) == 1 and any(t.tag == "kind" for t in terms) and bool(names.nearest(unknown[0]))
    if len(talk) > 1 or any(term.tag in ("level", "noun") for term in talk) or (talk and (blind or "market" in tags)):
        return True
    if head_noun(words, terms) and (talk or tags & {"number", "keep"} or len(asks) > 1):
        return True
    return len(unknown) == 1 and (bool(names.nearest(unknown[0])) or (follows and bool(tags & {"one", "them"})))


def _completed(reply: str, choice: Choice, scanner: Scanner) -> str | None:
    """The waiting question with the reply in its gap, if the reply is a name or picks an option."""
    words = words_of(reply)[:MAX_WORDS]
    terms = [term for term in scanner.scan(words) if term.tag != "filler"]
    said = set(tokens_of(reply)) - {"one", "i", "mean", "meant", "please"}
    fitting = [option for option in choice.options if said and said <= set(tokens_of(option))]
    picked = [option for option in fitting if said == set(tokens_of(option))] or fitting
    if len(terms) == 1 and terms[0].tag in ("ordinal", "number") and not picked:
        place = int(terms[0].value if terms[0].tag == "ordinal" else terms[0].number)
        picked = choice.options[place - 1 : place] if place > 0 else []
    if words[:1] in (["yes"], ["yeah"], ["yep"]) and len(words) < 3:
        picked = choice.options
    if len(picked) != 1 and not (terms and all(term.tag == "name" for term in terms)):
        return None
    return f"{choice.before} {picked[0] if len(picked) == 1 else reply} {choice.after}"
