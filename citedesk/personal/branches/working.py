"""Arithmetic that a model wrote. It is parsed and checked, and its text is never run."""

import ast
import math
import operator
import re
from collections.abc import Callable
from decimal import Decimal

from citedesk.personal.branches.facts import Facts
from citedesk.text.quantities import Quantity, quantities

# What any sum may use besides its rule's and its question's figures: per cent, and the parts of a year and a week.
CONVERSIONS = frozenset(map(Decimal, (100, 365, 52, 12, 7, 5)))

_SMALL_CHANGE = re.compile(r"(?<![\d.])(\d+(?:\.\d+)?) ?(p|pence|c|cents?|¢)(?![a-z])")
_STEPS: dict[object, str] = {1: "whole number", 0.5: "half"}
_OPERATORS: dict[type, tuple[str, Callable[[Decimal, Decimal], Decimal]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("−", operator.sub),
    ast.Mult: ("×", operator.mul),
    ast.Div: ("/", operator.truediv),
}
_FUNCTIONS: dict[str, tuple[str, Callable[[Decimal, Decimal], Decimal]]] = {
    "min": ("{}, capped at {}", min),
    "max": ("{}, but at least {}", max),
    "round_up": ("{}, rounded up to the next {}", lambda value, step: math.ceil(round(value / step, 6)) * step),
    "nearest": ("{}, rounded to the nearest {}", lambda value, step: math.floor(value / step + Decimal("0.5")) * step),
    "round_down": ("{}, rounded down to a {}", lambda value, step: math.floor(round(value / step, 6)) * step),
}


class Working:
    def __init__(self, text: str) -> None:
        """Raises ValueError for anything but + - * /, numbers, names and the functions."""
        try:
            self._root = ast.parse(text.strip(), mode="eval").body
        except SyntaxError as error:
            raise ValueError("not arithmetic") from error
        self.figures: list[Decimal] = []
        self.names: list[str] = []
        self._collect(self._root)

    def result(self, facts: Facts) -> Decimal | None:
        """None where a fact is not known, or the sum cannot be done."""
        if not all(isinstance(facts[name], Decimal) for name in self.names):
            return None
        try:
            return round(_value(self._root, facts), 2)
        except ArithmeticError:
            return None

    def spelt(self, operand: Callable[[str | Decimal], str]) -> str:
        return _spelt(self._root, operand)

    def _collect(self, node: ast.expr) -> None:
        match node:
            case ast.Constant(value=int() | float()) if not isinstance(node.value, bool):
                self.figures.append(Decimal(str(node.value)))
            case ast.Name():
                self.names.append(node.id)
            case _:
                for operand in _parts(node)[2]:
                    self._collect(operand)


def figures_in(text: str) -> dict[Decimal, str]:
    """Each value that a text states, with its words. A percentage is also its share of one."""
    found = [one for one in quantities(in_whole_money(text), implied=True) if not _is_a_clause_number(one)]
    shares = {one.value / 100: one.written for one in found if one.unit == "%"}
    return shares | {one.value: one.written for one in sorted(found, key=lambda one: (not one.is_implied, -one.start))}


def in_whole_money(text: str) -> str:
    """42p is £0.42."""
    return _SMALL_CHANGE.sub(lambda found: f"{'£' * found[2].startswith('p')}{Decimal(found[1]) / 100}", text)


def _is_a_clause_number(figure: Quantity) -> bool:
    return "." in figure.written and not (figure.unit or figure.counted) and figure.value > 1


def _parts(node: ast.expr) -> tuple[str, Callable[[Decimal, Decimal], Decimal], list[ast.expr]]:
    match node:
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            symbol, apply = _OPERATORS[type(sign)]
            return f"{{}} {symbol} {{}}", apply, [left, right]
        case ast.Call(ast.Name(name), [first, second], []) if name in _FUNCTIONS:
            return *_FUNCTIONS[name], sorted(
                [first, second], key=lambda one: name in ("min", "max") and _is_figure(one)
            )
    raise ValueError("not arithmetic")


def _is_figure(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant)


def _value(node: ast.expr, facts: Facts) -> Decimal:
    if isinstance(node, ast.Constant | ast.Name):
        return Decimal(str(node.value if isinstance(node, ast.Constant) else facts[node.id]))
    _, apply, (first, second) = _parts(node)
    return apply(_value(first, facts), _value(second, facts))


def _spelt(node: ast.expr, operand: Callable[[str | Decimal], str]) -> str:
    if isinstance(node, ast.Constant | ast.Name):
        return operand(Decimal(str(node.value)) if isinstance(node, ast.Constant) else node.id)
    wording, _, operands = _parts(node)

    def needs_brackets(place: int, one: ast.expr) -> bool:
        is_a_product = isinstance(one, ast.BinOp) and isinstance(one.op, ast.Mult | ast.Div)
        is_plain = isinstance(one, ast.Constant | ast.Name) or (is_a_product and not place)
        return isinstance(node, ast.BinOp) and not is_plain

    if "rounded" in wording and isinstance(step := operands[1], ast.Constant) and step.value in _STEPS:
        return wording.format(_spelt(operands[0], operand), _STEPS[step.value])
    texts = [(_spelt(one, operand), needs_brackets(place, one)) for place, one in enumerate(operands)]
    return wording.format(*(f"({text})" if bracketed else text for text, bracketed in texts))
