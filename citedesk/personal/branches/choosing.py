"""What a question asks for, and which rule it is about, among those that the search has quoted from."""

from collections.abc import Sequence
from dataclasses import replace

from citedesk.personal.branches.conditions import PRO_RATA, Vocabulary, chosen, saying, stated_in
from citedesk.personal.branches.rule import Rule, fitness, rules_in, section_at
from citedesk.personal.branches.steps import amounts_in
from citedesk.personal.branches.summaries import nearness
from citedesk.personal.branches.tiers import from_entries
from citedesk.schemas import Citation
from citedesk.search.evidence import DocumentEvidence
from citedesk.search.visible import VisibleDocuments
from citedesk.text.quantities import quantities
from citedesk.text.words import topics

ASKS = ("whether", "amount", "total", "when", "enough", "left", "overview", "anyone", "other")

_FOR_A_SCALE = 1.0  # in log odds: the reader makes little of a table, and prefers any sentence beside it
_FOR_A_WORD = 0.5  # of the question, that no other rule has
_CLEAR_LEAD = 3.0
_MOST_NEIGHBOURS = 4


def asked_for(question: str) -> str:
    return chosen("asks", question, ASKS)


def rule_for(
    question: str, asks: str, found: DocumentEvidence, visible: VisibleDocuments, vocabulary: Vocabulary
) -> Rule | None:
    """However a question is put, a scale that answers it is cut to the asker's step."""
    if asks == "overview":  # the readers look for one sentence that answers, which a wish for a summary has not
        return max(_quoted(found.passages, visible), key=lambda one: nearness(question, [one.gist])[0], default=None)
    rules, wants_a_figure = _quoted(found.citations, visible), asks in ("amount", "total")
    if asks == "other" and not (quantities(question) or any(rule.quotes_an_entry for rule in rules)):
        return None
    if wants_a_figure and rules:
        rules = _with_figures(rules, vocabulary)

    if len(rules) < 2:
        return next(iter(rules), None)

    def merit(rule: Rule) -> float:
        is_a_scale = wants_a_figure and bool(from_entries(rule.block, vocabulary))
        own_words = topics(question) & topics(rule.gist) - topics(" ".join(one.gist for one in rules if one != rule))
        return fitness(question, [rule.gist])[0] + _FOR_A_SCALE * is_a_scale + _FOR_A_WORD * len(own_words)

    merits = sorted(((merit(rule), place) for place, rule in enumerate(rules)), reverse=True)
    return replace(rules[merits[0][1]], has_a_rival=merits[0][0] - merits[1][0] < _CLEAR_LEAD)


def _quoted(citations: Sequence[Citation], visible: VisibleDocuments) -> list[Rule]:
    """A quote may run over several rules."""
    rules = [rule for citation in citations for rule in rules_in(section_at(visible, citation), citation.quote)]
    said_of_a_table = {text for rule in rules if rule.block.entries for text in rule.after}
    return [rule for rule in rules if rule.quoted[0] not in said_of_a_table or rule.quoted[0] in rule.block.entries]


def _with_figures(rules: list[Rule], vocabulary: Vocabulary) -> list[Rule]:
    """A quote may only say who qualifies, or make an exception to the table above it."""
    neighbours = [rule for rule in rules_in(rules[0].section) if rule.block not in [one.block for one in rules]]
    above = [one for one in neighbours if rules[0].quoted[0] in one.after and from_entries(one.block, vocabulary)]
    if giving := [rule for rule in rules if _gives_a_figure(rule, vocabulary)]:
        return giving + above
    return [rule for rule in neighbours[:_MOST_NEIGHBOURS] if _gives_a_figure(rule, vocabulary)] or rules


def _gives_a_figure(rule: Rule, vocabulary: Vocabulary) -> bool:
    rows = [entry for entry, cells in rule.block.rows.items() if cells[1:]]
    texts = (text for text in rule.block.texts if quantities(text))
    amounts = [one for text in texts if text not in rows for one in amounts_in(text, stated_in(text, vocabulary))]
    is_of_the_week = amounts and all(one.per == "week" for one in amounts)  # which a share may go by
    return bool(rows or (amounts and not (is_of_the_week and PRO_RATA in map(saying, rule.block.prose))))
