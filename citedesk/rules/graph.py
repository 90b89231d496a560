"""A policy drawn as a Mermaid flowchart."""

import re
from itertools import count

from citedesk.rules.policy import Criterion, Node, Policy

_OPERATORS = {"all": "all of", "any": "any of", "not": "not"}


def mermaid(policy: Policy) -> str:
    lines = ["flowchart LR", f'  n0(["{_escaped(policy.title)}"])']
    numbers = count(1)

    def draw(node: Node, parent: str) -> None:
        name = f"n{next(numbers)}"
        if isinstance(node, Criterion):
            lines.append(f'  {parent} --> {name}["{_escaped(f"{node.id}: {node.text}")}"]')
            return
        lines.append(f'  {parent} --> {name}{{"{_OPERATORS[node.operator]}"}}')
        for child in node.children:
            draw(child, name)

    draw(policy.rule, "n0")
    return "\n".join(lines)


def _escaped(text: str) -> str:
    return re.sub(r'["#&<>`\\]|%(?=%)', lambda found: f"#{ord(found[0])};", text)
