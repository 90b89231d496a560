"""A summary with no model to word it: the main sentences of a section or a document, in the source's own words."""

from collections.abc import Sequence
from itertools import chain, groupby, zip_longest

from citedesk.library.passages import Passage
from citedesk.models import scorers
from citedesk.personal.branches.rule import Rule, Section
from citedesk.schemas import MAX_ANSWER_CHARS, Citation
from citedesk.search.visible import VisibleDocuments
from citedesk.search.worked_out import WorkedOut
from citedesk.text.words import topics

_FEWEST_WORDS = 3  # fewer are a clause's title
_MOST_SECTIONS, _OUTLINE_CHARS = 15, 1500


def summary(question: str, rule: Rule, visible: VisibleDocuments) -> WorkedOut:
    """Of the whole document, where the question names that, or no section but its opening one was found."""
    document, asked = visible.documents[rule.source].passages, topics(question)
    sections = [(heading, Section.of(list(own))) for heading, own in groupby(document, _main_heading) if heading]
    title, *headings = rule.section.passages[0].heading.split(" > ")
    is_the_opening = not headings or headings[:1] == [heading for heading, _ in sections[:1]]
    is_of_all = (is_the_opening or asked & topics(title)) and not asked & topics(" ".join(headings))
    if is_of_all and 1 < len(sections) <= _MOST_SECTIONS and (found := _outline(sections)):
        return found
    citation = _main_sentences(rule)
    return WorkedOut(outcome="answered", text=citation.quote, citations=[citation], certainty="likely")


def _main_heading(passage: Passage) -> str:
    return "".join(passage.heading.split(" > ")[1:2])


def _outline(sections: Sequence[tuple[str, Section]]) -> WorkedOut | None:
    """Every heading, with as many of its section's first sentences as there is room for, each section in turn."""
    prose = [[text for block in section.blocks for text in block.prose] for _, section in sections]
    kept, room = set(), _OUTLINE_CHARS - sum(len(heading) for heading, _ in sections)
    for text in filter(None, chain.from_iterable(zip_longest(*prose))):
        if (room := room - len(text)) >= 0:
            kept.add(text)
    lines, citations = [], []
    for (heading, section), texts in zip(sections, prose, strict=True):
        cited = [section.cited(own) for own in [[text for text in texts if text in kept]] if own]
        lines.append(":\n".join([heading, *(one.quote for one in cited)]))
        citations += cited
    text = "\n\n".join(lines)
    return WorkedOut(outcome="answered", text=text, citations=citations, certainty="likely") if citations else None


def nearness(question: str, texts: Sequence[str]) -> list[float]:
    """Each text's cosine with the question."""
    return list((scorers.fine_embed(texts, "passage") @ scorers.fine_embed([question], "query")[0]).tolist())


def _main_sentences(rule: Rule) -> Citation:
    """The paragraph that was found, then how each other one opens, as far as they fit."""
    is_a_whole_rule = len(" ".join(rule.block.texts)) > MAX_ANSWER_CHARS // 2  # such as a numbered clause
    others = [] if is_a_whole_rule else [block for block in rule.section.blocks if block != rule.block]
    openings = [next((text for text in block.prose if len(topics(text)) >= _FEWEST_WORDS), "") for block in others]
    further = [*rule.quoted, *rule.block.entries, *rule.block.prose, *openings]
    return rule.section.cited_with_what_fits(rule.quoted[:1], further)
