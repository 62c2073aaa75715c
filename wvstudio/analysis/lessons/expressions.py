"""Arithmetic and comparisons over measures, such as `P[bigram](love | i) > 1/4`.

Python's parser finds the structure, and only the few operations listed here are ever carried out.
"""

import ast
import math
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import tr

Value = float | str | bool

_LONGEST = 400  # characters
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LOOKALIKES = dict(zip(map(ord, "\u3000\xa0“”‘’【】、"), "  \"\"''[],", strict=True))
_OPERATORS = str.maketrans({
    "×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "^": "**", "²": "**2", "³": "**3",
    "≤": "<=", "≥": ">=", "≠": "!=", "。": ".",
})  # fmt: skip
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])")
_AS_ON_PAPER = {
    r"(?<=\d),(?=\d)": ".",
    r"([\d.]+)\s*%": r"(\1/100)",
    r"(?<=[\d\s])[xX](?=[\d\s])": "*",
    r"(?<![<>=!])=(?!=)": "==",
    r"\bAND\b": "and",
    r"\bOR\b": "or",
}
_CALL = re.compile(r"([A-Za-z_]+)\s*(?:\[([^][]*)\])?\s*\(([^()]*)\)")
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "abs": abs, "exp": math.exp, "log": math.log, "ln": math.log, "sqrt": math.sqrt,
}  # fmt: skip
_CONSTANTS = {"e": math.e}
_CONDITIONALS = ("P", "score")  # all that follows their bar is the context, commas too


def _is_same(first: Value, second: Value) -> bool:
    if isinstance(first, str) or isinstance(second, str):
        return first == second
    return math.isclose(first, second, rel_tol=1e-4)  # the models calculate in single precision


_OPERATIONS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Eq: _is_same,
    ast.NotEq: lambda a, b: not _is_same(a, b),
    ast.Lt: lambda a, b: a < b and not _is_same(a, b),
    ast.Gt: lambda a, b: a > b and not _is_same(a, b),
    ast.LtE: lambda a, b: a < b or _is_same(a, b),
    ast.GtE: lambda a, b: a > b or _is_same(a, b),
    ast.And: all,
    ast.Or: any,
}
_NODES = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.BoolOp, ast.Load, *_OPERATIONS)


def plain_punctuation(text: str) -> str:
    """What a Chinese keyboard or a word processor made of it, in ASCII."""
    return text.translate(_FULL_WIDTH | _LOOKALIKES)


def _as_python(text: str) -> str:
    text = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text.translate(_OPERATORS))
    for pattern, replacement in _AS_ON_PAPER.items():
        text = re.sub(pattern, replacement, text)
    return text


@dataclass(frozen=True)
class Call:
    """One measure, as in `P[bigram](love | i)`."""

    name: str
    model: str  # empty for the one in focus
    arguments: tuple[str, ...]
    text: str = field(compare=False)


@dataclass(frozen=True)
class Expression:
    text: str
    line: int
    calls: Mapping[str, Call]  # by the name that stands for each in the tree
    tree: ast.expr

    @classmethod
    def parse(cls, text: str, line: int = 0) -> "Expression":
        calls: dict[str, Call] = {}

        def set_aside(found: re.Match[str]) -> str:
            name, model, inside = found.groups("")
            if name in _FUNCTIONS:
                return found[0]
            separators = "[|]" if name in _CONDITIONALS else "[|,]"
            arguments = re.split(separators, inside) if inside.strip() else []
            key = f"_{len(calls)}"
            calls[key] = Call(name, model.strip(), tuple(map(str.strip, arguments)), found[0])
            return key

        text = plain_punctuation(text).strip()
        unreadable = StudioError(
            tr(
                "“{text}” cannot be read. Write numbers and measures, such as P(love | i), with + - * / < > = and brackets.",
                text=text[:80],
            )
        )
        if len(text) > _LONGEST or "#" in _CALL.sub("", text):
            raise unreadable
        bare = _as_python(_CALL.sub(set_aside, text))
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(bare, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise unreadable from None
        if not _is_allowed(tree, calls):
            raise unreadable
        return cls(text, line, calls, tree)

    @property
    def is_condition(self) -> bool:
        return isinstance(self.tree, ast.Compare | ast.BoolOp)

    def evaluate(self, measure: Callable[[Call], Value]) -> Value:
        values = {key: measure(call) for key, call in self.calls.items()}
        try:
            return _evaluate(self.tree, {**values, **_CONSTANTS})
        except (ArithmeticError, TypeError, ValueError):
            raise StudioError(
                tr(
                    "“{text}” has no value: it divides by 0, calculates with a word, or is out of range.",
                    text=self.text,
                )
            ) from None


def _is_allowed(node: ast.AST, calls: Mapping[str, Call]) -> bool:
    match node:
        case ast.Constant(value):
            return type(value) in (int, float, str)
        case ast.Name(name):
            return name in calls or name in _CONSTANTS
        case ast.Call(ast.Name(name), [argument], []):
            return name in _FUNCTIONS and _is_allowed(argument, calls)
    children = ast.iter_child_nodes(node)
    return isinstance(node, _NODES) and all(_is_allowed(child, calls) for child in children)


def _evaluate(node: ast.expr, values: Mapping[str, Value]) -> Any:
    def of(child: ast.expr) -> Any:
        return _evaluate(child, values)

    match node:
        case ast.Constant(str(word)):
            return word
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.Name(name):
            return values[name]
        case ast.Call(ast.Name(name), [argument]):
            return _FUNCTIONS[name](of(argument))
        case ast.UnaryOp(operation, operand):
            return _OPERATIONS[type(operation)](of(operand))
        case ast.BinOp(left, operation, right):
            return _OPERATIONS[type(operation)](of(left) + 0.0, of(right) + 0.0)  # never of words
        case ast.BoolOp(joiner, operands):
            return _OPERATIONS[type(joiner)](map(of, operands))
    assert isinstance(node, ast.Compare)
    sides = [of(each) for each in (node.left, *node.comparators)]
    return all(
        _OPERATIONS[type(operation)](left, right)
        for operation, left, right in zip(node.ops, sides, sides[1:], strict=False)
    )


def typed_number(text: str) -> float:
    """As people write one: 0.5, 0,5, 1/2, 50%, ≈ 0.5 or 12/15 × 6/12."""
    try:
        expression = Expression.parse(plain_punctuation(text).lstrip(" =≈~"))
        value = None if expression.calls else expression.evaluate(lambda _: 0.0)
    except StudioError:
        value = None
    if not isinstance(value, float) or not math.isfinite(value):
        raise StudioError(tr("Type a number, such as 0.25 or 1/4."))
    return value
