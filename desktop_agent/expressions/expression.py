"""One expression, such as `Rate * 1.05`. simpleeval works it out; only what a plan's author wrote is ever parsed."""

import ast
import re
import time
import warnings
from collections.abc import Callable, Mapping
from datetime import date
from decimal import Decimal, DecimalException
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import simpleeval
from pydantic_core import core_schema

from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.functions import FUNCTIONS
from desktop_agent.expressions.operators import OPERATORS, is_true, number
from desktop_agent.expressions.values import (
    UNKNOWN,
    ExpressionError,
    NotKnown,
    Row,
    Table,
    as_table,
    as_text,
    date_of,
)

LONGEST_EXPRESSION = 2000
TIME_LIMIT_S = 5.0
CONSTANTS = {"true": True, "false": False}
_TOKEN = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|`([^`]+)`""")
_SIGNS = {"==": "is", "!=": "is not", ">=": "is at least", "<=": "is at most", ">": "is above", "<": "is below"}
_SIGN = re.compile(r"""("[^"]*"|'[^']*')|\s*(==|!=|>=|<=|>|<)\s*|`""")
_ALLOWED = (
    ast.Name, ast.Constant, ast.UnaryOp, ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Call, ast.Subscript,
    ast.Attribute, ast.Slice, ast.List, ast.Tuple, ast.Dict, ast.ListComp, ast.GeneratorExp, ast.comprehension,
    ast.expr_context, ast.boolop, *OPERATORS,
)  # fmt: skip
simpleeval.MAX_COMPREHENSION_LENGTH = 2_000_000


class Expression:
    """As the type of a skill's parameter, it is worked out by the skill, for each row."""

    def __init__(self, text: str, values: Mapping[str, Any] | None = None) -> None:
        """Raises ExpressionError when it cannot be read. `values` are the plan's."""
        self.text, self._values = text.strip(), values or {}
        self._tree, self.names = _parsed(self.text)

    def __str__(self) -> str:
        return self.text

    @property
    def in_words(self) -> str:
        return expression_in_words(self.text)

    def given(self, values: Mapping[str, Any]) -> "Expression":
        return Expression(self.text, values)

    def value(self) -> Any:
        return _Evaluator(self, self._value_of, frozenset()).result()

    def over(self, table: Table) -> Callable[[Row], Any]:
        """For the rows of a table. It sees their columns, `row`, `table` and the plan's values.

        Raises ExpressionError at once for a name that is none of these, also if no row would come to it.
        """
        columns = frozenset(name for name in self.names if self._is_a_column(name, table))
        current: list[Row] = []

        def value_of(name: str) -> Any:
            if name in columns:
                return current[0][name]
            is_ours = name in ("row", "table") and name not in self._values
            return (table if name == "table" else current[0]) if is_ours else self._value_of(name)

        evaluator = _Evaluator(self, value_of, columns | {"row"})

        def value_for(row: Row) -> Any:
            current[:] = [row]
            return evaluator.result(f" in row {row.number}" if row.number else "")

        return value_for

    def select(self, table: Table) -> list[Row]:
        """The rows for which it is true."""
        value_for = self.over(table)
        return [row for row in table if is_true(value_for(row))]

    def _is_a_column(self, name: str, table: Table) -> bool:
        if name in self._values and name in table.heads.names:
            raise ExpressionError(f"{quoted(name)} is both a column and a value of the plan; rename the value")
        if name in self._values or (name in ("row", "table") and name not in table.heads.names):
            return False
        table.heads.place(name)
        return True

    def _value_of(self, name: str) -> Any:
        if name not in self._values:
            raise unknown_name(name, self._values)
        if self._values[name] is UNKNOWN:
            raise NotKnown
        return self._values[name]

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda given: given if isinstance(given, cls) else cls(_source(given)),
            json_schema_input_schema=core_schema.str_schema(),
            serialization=core_schema.to_string_ser_schema(),
        )


def expression_in_words(text: str) -> str:
    return _SIGN.sub(lambda found: found[1] or (f" {_SIGNS[found[2]]} " if found[2] else ""), text)


def unknown_name(name: str, known: Mapping[str, Any] | set[str]) -> ExpressionError:
    near = get_close_matches(name, list(known), 1)
    fix = f"did you mean {near[0]}?" if near else "set it earlier with `into`, `let` or `parameters`"
    return ExpressionError(f"there is no value called {quoted(name)}; {fix}")


def _source(given: object) -> str:
    if not isinstance(given, str | int | float):
        raise ExpressionError('an expression is text, such as "Amount > 100"; put it in quotes')
    return str(given)


@lru_cache(maxsize=512)
def _parsed(text: str) -> tuple[ast.expr, frozenset[str]]:
    if len(text) > LONGEST_EXPRESSION:
        raise ExpressionError(f"an expression may have {LONGEST_EXPRESSION:,} characters at most")
    quoted_names: dict[str, str] = {}

    def unquoted(token: re.Match[str]) -> str:
        if token[1]:
            return token[1]
        quoted_names[stand_in := f"quoted_name_{len(quoted_names)}_"] = token[2]
        return stand_in

    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(f"({_TOKEN.sub(unquoted, text)}\n)", mode="eval").body
        tree = _Normalizer(quoted_names).visit(tree)
    except (SyntaxError, RecursionError, MemoryError):
        hint = "compare with ==, put text in quotes, and put a name that has spaces in `backticks`"
        raise ExpressionError(f"{quoted(text)} is no expression; {hint}") from None
    if not text or any(not isinstance(node, _ALLOWED) for node in ast.walk(tree)):
        raise ExpressionError(f"{quoted(text)} uses what an expression cannot; keep to sums, comparisons and functions")
    return tree, frozenset(_free_names(tree))


class _Normalizer(ast.NodeTransformer):
    def __init__(self, quoted_names: dict[str, str]) -> None:
        self._names = quoted_names

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in CONSTANTS:
            return ast.Constant(CONSTANTS[node.id])
        return ast.Name(self._names.get(node.id, node.id), node.ctx)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        return ast.Attribute(self.visit(node.value), self._names.get(node.attr, node.attr), node.ctx)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, str) and (braced := re.fullmatch(r"\{([\w.]+)\}", node.value)):
            raise ExpressionError(f"in an expression, write {braced[1]} with no quotes and no braces")
        return node

    def visit_Set(self, node: ast.Set) -> ast.AST:
        """{name} is what a text would have, and means the same here."""
        inner = [self.visit(one) for one in node.elts]
        return inner[0] if len(inner) == 1 else ast.List(inner, ast.Load())

    def visit_Call(self, node: ast.Call) -> ast.expr:
        """name.upper() is upper(name). No method of a value is ever called."""
        function: ast.expr = node.func
        arguments = node.args
        if isinstance(function, ast.Attribute):
            arguments, function = [function.value, *arguments], ast.Name(function.attr, ast.Load())
        name = function.id if isinstance(function, ast.Name) else ""
        if name not in FUNCTIONS:
            near = get_close_matches(name.lower(), FUNCTIONS, 1)
            fix = f"did you mean {near[0]}?" if near else f"choose among {', '.join(FUNCTIONS)}"
            raise ExpressionError(f"there is no function {quoted(name)}; {fix}")
        if node.keywords:
            raise ExpressionError(f"give the arguments without names, as in {FUNCTIONS[name].usage}")
        return ast.Call(function, [self.visit(one) for one in arguments], [])


def _free_names(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id}
    parts = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    names = {name for part in parts for name in _free_names(part)}
    if isinstance(node, ast.ListComp | ast.GeneratorExp):
        bound = {name for loop in node.generators for name in _free_names(loop.target)}
        return (names - bound) | _free_names(node.generators[0].iter)
    return names


class _Evaluator(simpleeval.EvalWithCompoundTypes):  # type: ignore[misc]
    def __init__(self, expression: Expression, value_of: Callable[[str], Any], varying: frozenset[str]) -> None:
        functions = {name: one.body for name, one in FUNCTIONS.items()}
        super().__init__(OPERATORS, functions, lambda node: value_of(node.id))
        self._text, self._tree = expression.text, expression._tree
        self._deadline = time.monotonic() + TIME_LIMIT_S
        loops = (node for node in ast.walk(self._tree) if isinstance(node, ast.comprehension))
        varying |= {name for loop in loops for name in _free_names(loop.target)}
        costly = (node for node in ast.walk(self._tree) if isinstance(node, ast.Call | ast.Attribute | ast.ListComp))
        self._steady: dict[ast.AST, Any] = {node: UNKNOWN for node in costly if varying.isdisjoint(_free_names(node))}
        """Worked out once, or `Score == max(table.Score)` would take the square of the rows."""

    def result(self, place: str = "") -> Any:
        try:
            return self.eval(self._text, self._tree)
        except ExpressionError as error:
            cause = str(error)
        except ZeroDivisionError:
            cause = "it divides by zero"
        except IndexError:
            cause = "the list has no such item; the first is [0]"
        except (simpleeval.InvalidExpression, DecimalException, ArithmeticError, TypeError, ValueError, KeyError):
            cause = "its values do not fit what is done with them; check each function's arguments"
        raise ExpressionError(f"{quoted(self._text)} cannot be worked out{place}: {cause}")

    def _eval(self, node: ast.AST) -> Any:
        if time.monotonic() > self._deadline:
            raise ExpressionError(f"it takes more than {TIME_LIMIT_S:g} s; make it simpler")
        if node not in self._steady:
            return self.nodes[type(node)](node)
        if self._steady[node] is UNKNOWN:
            self._steady[node] = self.nodes[type(node)](node)
        return self._steady[node]

    def _eval_constant(self, node: ast.Constant) -> Any:
        is_a_number = isinstance(node.value, int | float) and not isinstance(node.value, bool)
        return Decimal(repr(node.value)) if is_a_number else node.value

    def _eval_boolop(self, node: ast.BoolOp) -> Any:
        for part in node.values:
            if is_true(value := self._eval(part)) == isinstance(node.op, ast.Or):
                break
        return value

    def _eval_ifexp(self, node: ast.IfExp) -> Any:
        return self._eval(node.body if is_true(self._eval(node.test)) else node.orelse)

    def _eval_attribute(self, node: ast.Attribute) -> Any:
        return _part(self._eval(node.value), node.attr)

    def _eval_subscript(self, node: ast.Subscript) -> Any:
        whole, key = self._eval(node.value), self._eval(node.slice)
        if isinstance(key, str):
            return _part(whole, key)
        items = whole.cells if isinstance(whole, Row) else whole
        if isinstance(key, slice):
            return items[slice(*(None if end is None else int(number(end)) for end in (key.start, key.stop, key.step)))]
        return items[int(number(key))]


def _part(whole: object, name: str) -> Any:
    if isinstance(whole, Mapping):
        return Row.of(whole)[name]
    if isinstance(whole, Table | list):
        return as_table(whole).column(name) if whole or isinstance(whole, Table) else []
    day: date | None = date_of(whole)
    if day and name in ("year", "month", "day"):
        return Decimal(getattr(day, name))
    raise ExpressionError(f"{quoted(as_text(whole))} is no row, table or date, so it has no {quoted(name)}")
