"""The reader's notation: calls of skills as Python writes them, such as `delete_rows(where=Team=="Sales"); save()`."""

import ast
import json
import keyword
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from desktop_agent.expressions.expression import Expression
from desktop_agent.planning.sentences import IT
from desktop_agent.skills.catalogue import catalogue

DECLINES = ("nothing", "cannot", "unclear")
"""No work is asked for; no skill does it here; something that is needed was not said."""
ALONE = (*DECLINES, "correction", "undo")
OWN_CALLS: dict[str, tuple[str, ...]] = {**dict.fromkeys(ALONE, ()), "later": ("words",), "answer": ("text",)}
OFFER = "use"
SIZES = {"KB": 1000, "MB": 1000**2, "GB": 1000**3}

_TOKEN = re.compile(r'("(?:[^"\\]|\\.)*")|`([^`]+)`|(?<![\w.])(\d+(?:\.\d+)?)(?!\w)')
_STAND_IN = re.compile(r"_(\d+)_")
_PLAIN_NUMBER = re.compile(r"(?:0|[1-9]\d{0,14})(?:\.\d+)?")
_SPACED_SIGN = re.compile(r" (==|!=|<=|>=|[-+*/<>%]) ")


class BadCalls(ValueError):
    pass


@dataclass(frozen=True)
class Atom:
    kind: Literal["text", "number", "column"]
    value: str

    def __str__(self) -> str:
        if self.kind == "text":
            return json.dumps(self.value, ensure_ascii=False)
        is_bare = self.kind == "number" or (re.fullmatch(r"[A-Z][A-Za-z0-9]*", self.value) and self.value not in SIZES)
        return self.value if is_bare and not keyword.iskeyword(self.value) else f"`{self.value}`"


@dataclass(frozen=True)
class Call:
    name: str
    arguments: Mapping[str, ast.expr]
    """Each text, number and column in them is a name that stands for one of `Calls.atoms`."""
    keeps: bool = False
    """Its result becomes `it`."""


class Calls:
    def __init__(self, text: str) -> None:
        """Raises BadCalls."""
        self.atoms: list[Atom] = []
        try:
            with warnings.catch_warnings(action="ignore"):
                statements = ast.parse(_TOKEN.sub(self._stand_in, text.strip())).body
        except (SyntaxError, ValueError, RecursionError) as error:
            raise BadCalls(f"it cannot be read: {error}") from None
        self.calls = [self._call(one) for one in statements]
        if not self.calls or (len(self.calls) > 1 and any(one.name in ALONE for one in self.calls)):
            raise BadCalls(f"there must be a call, and {', '.join(ALONE)} stand alone")

    def __iter__(self) -> Iterator[Call]:
        return iter(self.calls)

    def __str__(self) -> str:
        """In the one form that the model is taught."""
        return "; ".join(map(self.written, self.calls))

    def written(self, call: Call) -> str:
        bare = bare_parameter(call.name)
        parts = (f"{name}=" * (name != bare) + self.source(one) for name, one in call.arguments.items())
        return f"{f'{IT}=' * call.keeps}{call.name}({', '.join(parts)})"

    def source(self, node: ast.expr) -> str:
        if isinstance(node, ast.BoolOp):  # `unparse` would put brackets around its later parts.
            parts = (f"({self.source(one)})" if _is_loose(one) else self.source(one) for one in node.values)
            return (" and " if isinstance(node.op, ast.And) else " or ").join(parts)
        return _STAND_IN.sub(lambda one: str(self.atoms[int(one[1])]), _SPACED_SIGN.sub(r"\1", ast.unparse(node)))

    def atom(self, node: ast.AST | None) -> Atom | None:
        found = _STAND_IN.fullmatch(node.id) if isinstance(node, ast.Name) else None
        return self.atoms[int(found[1])] if found else None

    def atoms_in(self, node: ast.AST) -> list[Atom]:
        return [self.atoms[int(number)] for number in _STAND_IN.findall(ast.unparse(node))]

    def node(self, atom: Atom) -> ast.Name:
        self.atoms.append(atom)
        return ast.Name(f"_{len(self.atoms) - 1}_")

    def _stand_in(self, found: re.Match[str]) -> str:
        if found[1]:
            return self.node(Atom("text", json.loads(found[1]))).id
        return self.node(Atom("column", found[2]) if found[2] else Atom("number", found[3])).id

    def _call(self, statement: ast.stmt) -> Call:
        match statement:
            case ast.Expr(value=ast.Call(func=ast.Name(id=name)) as call):
                keeps = False
            case ast.Assign(targets=[ast.Name(id="it")], value=ast.Call(func=ast.Name(id=name)) as call):
                keeps = True
            case _:
                raise BadCalls("each part must be a call, or it= and a call")
        named = {one.arg or "": one.value for one in call.keywords}
        order = list(named) if name == OFFER else parameters_of(name)
        given = dict(zip(order, call.args, strict=False))
        if len(call.args) > len(given) or set(named) & set(given) or set(named) - set(order):
            raise BadCalls(f"{name} takes {', '.join(order) or 'nothing'}, each once")
        given |= named
        arguments = {one: self._settled(given[one]) for one in order if one in given}
        return Call(name, {key: one for key, one in arguments.items() if not self._is_usual(name, key, one)}, keeps)

    def _settled(self, node: ast.expr) -> ast.expr:
        """A list of one is its item, a numeral needs no quotes, and a bare name is a column."""
        node = node.elts[0] if isinstance(node, ast.List) and len(node.elts) == 1 else node
        functions = [one.func for one in ast.walk(node) if isinstance(one, ast.Call)]
        keys = [key for one in ast.walk(node) if isinstance(one, ast.Dict) for key in one.keys]
        for one in ast.walk(node):
            if isinstance(one, ast.Constant) and not isinstance(one.value, bool):
                raise BadCalls(f"{one.value!r} must be a text in double quotes, a number, True or False")
            if isinstance(one, ast.Attribute) and one.attr not in ("year", "month", "day"):
                one.attr = one.attr if _STAND_IN.fullmatch(one.attr) else self.node(Atom("column", one.attr)).id
            if (
                not isinstance(one, ast.Name)
                or one in functions
                or one in keys
                or one.id in (IT, "table", "row", *SIZES)
            ):
                continue
            if not (atom := self.atom(one)):
                one.id = self.node(Atom("column", one.id)).id
            elif atom.kind == "text" and _PLAIN_NUMBER.fullmatch(atom.value):
                one.id = self.node(Atom("number", atom.value)).id
        return node

    def _is_usual(self, name: str, key: str, node: ast.expr) -> bool:
        if name not in catalogue():
            return False
        default, atom = catalogue()[name].parameters[key].default, self.atom(node)
        return (isinstance(node, ast.Constant) and node.value is default) or bool(atom and atom.value == str(default))


def _is_loose(node: ast.expr) -> bool:
    return isinstance(node, ast.BoolOp | ast.IfExp)


def parameters_of(name: str) -> Sequence[str]:
    if name in OWN_CALLS:
        return OWN_CALLS[name]
    if not (skill := catalogue().get(name)) or not skill.is_listed:
        raise BadCalls(f"there is no skill {name}")
    return [one.name for one in skill.offered]


def bare_parameter(name: str) -> str:
    """The one that is written without its name: the first, if it alone is needed."""
    if name not in catalogue():
        return "".join(OWN_CALLS.get(name, ()))
    offered = catalogue()[name].offered
    return offered[0].name if [one for one in offered if one.is_required] == offered[:1] != [] else ""


def is_an_expression(name: str, key: str) -> bool:
    return name in catalogue() and catalogue()[name].parameters[key].has(Expression)
