"""Sums in signs, and the keys that work them out on a pocket calculator. Nothing is executed."""

import ast
import operator
from collections.abc import Callable
from fractions import Fraction

_OPERATORS: dict[type, tuple[str, Callable[[Fraction, Fraction], Fraction]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv),
}


def result_of(expression: str) -> Fraction:
    """What the display must show. Raises ZeroDivisionError, or ValueError for what is no plain sum."""
    return _value(ast.parse(expression.strip(), mode="eval").body)


def keys_for(expression: str) -> list[str] | None:
    """Runs of keys, each to be followed by "=". That needs no brackets and no rule of precedence."""
    node, runs = ast.parse(expression.strip(), mode="eval").body, list[str]()
    while isinstance(node, ast.BinOp):
        inner, number = node.left, node.right
        if not isinstance(number, ast.Constant) and isinstance(node.op, ast.Add | ast.Mult):
            inner, number = number, inner
        if not isinstance(number, ast.Constant):
            return None
        runs.insert(0, _OPERATORS[type(node.op)][0] + _digits(number))
        node = inner
    if isinstance(node, ast.UnaryOp) and isinstance(node.operand, ast.Constant):
        return [f"0-{_digits(node.operand)}", *runs]
    return [_digits(node) + runs[0], *runs[1:]] if isinstance(node, ast.Constant) and runs else None


def _digits(number: ast.Constant) -> str:
    return f"{number.value:.12f}".rstrip("0").rstrip(".") if isinstance(number.value, float) else repr(number.value)


def _value(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(value=int() | float()):
            return Fraction(str(node.value))
        case ast.UnaryOp(op=ast.USub()):
            return -_value(node.operand)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return _OPERATORS[type(node.op)][1](_value(node.left), _value(node.right))
    raise ValueError("not a plain sum")
