"""A summary with no model to word it: the main sentences of a section, in the source's own words."""

from collections.abc import Sequence

from citedesk.models import scorers
from citedesk.personal.branches.rule import Rule
from citedesk.schemas import MAX_ANSWER_CHARS, Citation
from citedesk.text.words import topics

_FEWEST_WORDS = 3  # fewer are a clause's title


def nearness(question: str, texts: Sequence[str]) -> list[float]:
    """Each text's cosine with the question."""
    return list((scorers.fine_embed(texts, "passage") @ scorers.fine_embed([question], "query")[0]).tolist())


def main_sentences(rule: Rule) -> Citation:
    """The paragraph that was found, then how each other one opens, as far as they fit."""
    is_a_whole_rule = len(" ".join(rule.block.texts)) > MAX_ANSWER_CHARS // 2  # such as a numbered clause
    others = [] if is_a_whole_rule else [block for block in rule.section.blocks if block != rule.block]
    openings = [next((text for text in block.prose if len(topics(text)) >= _FEWEST_WORDS), "") for block in others]
    further = [*rule.quoted, *rule.block.entries, *rule.block.prose, *openings]
    return rule.section.cited_with_what_fits(rule.quoted[:1], further)
