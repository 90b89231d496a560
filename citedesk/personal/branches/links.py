"""Sections that bear on a rule by its number or theirs, as in "subject to 7.2" or "the total under 2.1"."""

import re
from dataclasses import replace
from itertools import groupby

from citedesk.personal.branches.conditions import PRO_RATA, saying
from citedesk.personal.branches.rule import Rule, Section
from citedesk.search.visible import VisibleDocuments

_NUMBER = re.compile(r"(?<![\w.])\d+\.\d+(?!\w|\.\d)")
_MOST_LINKED = 2


def with_links(rule: Rule, visible: VisibleDocuments) -> Rule:
    """Only within its own chapter: a number elsewhere is as often another document's."""
    if not (own := _NUMBER.match(rule.heading)):
        return rule
    chapter, pointed_to = own[0].partition(".")[0], _NUMBER.findall(" ".join((*rule.block.prose, *rule.after)))
    linked, after = list[Section](), list(rule.after)
    for heading, passages in groupby(visible.documents[rule.source].passages, lambda passage: passage.heading):
        number = _NUMBER.match(heading.rpartition(" > ")[2])
        if number and number[0] != own[0] and number[0].startswith(f"{chapter}.") and len(linked) < _MOST_LINKED:
            prose = _prose(section := Section.of(list(passages)))
            if number[0] in pointed_to:
                linked.append(section)
                after += prose
            elif own[0] in _NUMBER.findall(" ".join(prose)):  # its amounts are mostly for something else
                linked.append(section)
                after += [text for text in prose if saying(text) == PRO_RATA]
    return replace(rule, after=tuple(after), linked=tuple(linked))


def _prose(section: Section) -> tuple[str, ...]:
    """Of its first paragraph, unless that has a table of its own."""
    return next((block.prose for block in section.blocks[:1] if not block.entries), ())
