"""Turns the reader's calls into a plan's statements."""

import ast
import copy
import re
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from desktop_agent.domain.plan import Answer, Later, SkillCall, Statement
from desktop_agent.expressions.templates import escaped
from desktop_agent.planning.reader.calls import OFFER, SIZES, Atom, BadCalls, Call, Calls, is_an_expression
from desktop_agent.planning.reader.question import Question
from desktop_agent.planning.sentences import IT
from desktop_agent.skills.forms.dates import dates_in

Offer = Callable[[dict[str, Any]], list[Statement]]
"""The steps for what the window's facts say that it `can` do, given the slots' values."""
DateReader = Callable[[str, bool], str]
"""Gives a date's words as 2031-07-26. It is told whether they are for a form's field."""


class Translator:
    def __init__(self, calls: Calls, question: Question, read_date: DateReader, offer: Offer | None = None) -> None:
        self._calls, self._question, self._read_date, self._offer = calls, question, read_date, offer

    def statements(self) -> list[Statement]:
        """Raises BadCalls."""
        if any(one.name == "later" for one in self._calls.calls[:1] + self._calls.calls[:-1]):
            raise BadCalls("later must be the last call, and not the first")
        return [step for call in self._calls for step in self._steps(call)]

    def _steps(self, call: Call) -> list[Statement]:
        given = {key: self._argument(call, key, node) for key, node in call.arguments.items()}
        if call.name == "later":
            return [Later(later=self._rest_from(call.arguments["words"]))]
        if call.name == "answer":
            return [Answer(answer=str(given["text"]))]
        if call.name == OFFER:
            if not self._offer or list(given) != self._question.facts.slots:
                raise BadCalls(f"{OFFER} needs a `can` in the window, and each of its slots in turn")
            return self._offer(given)
        if call.name == "rename_file":
            given["to"] = self._with_its_ending(given["name"], given["to"])
        return [SkillCall.model_validate({"do": call.name, **given, "into": IT * self._is_used(call)})]

    def _is_used(self, call: Call) -> bool:
        """A value that no later call takes is the task's answer."""
        later = self._calls.calls[next(at for at, one in enumerate(self._calls) if one is call) + 1 :]
        nodes = (node for one in later for argument in one.arguments.values() for node in ast.walk(argument))
        return call.keeps and any(isinstance(node, ast.Name) and node.id == IT for node in nodes)

    def _argument(self, call: Call, key: str, node: ast.expr) -> Any:
        if (call.name, key) == ("calculate", "sum"):
            return re.sub(rf"\b{IT}\b", f"{{number({IT})}}", self._calls.source(node))
        if (call.name, key) == ("sort_rows", "by") and isinstance(node, ast.List):
            return [self._sort_key(one) for one in node.elts]
        if (call.name, key) == ("click", "modifiers") and not isinstance(node, ast.List):
            return [self._value(node, False)]
        if call.name in ("set_field", OFFER) and (day := self._date(node, is_for_a_field=True)):
            return escaped(day.value)
        said = self._calls.atom(node) if (call.name, key) == ("set_cell", "value") else None
        if said and f'"{said.value}"' not in self._question.sentence and len(days := dates_in(said.value)) == 1:
            return days[0].isoformat()  # The model may not have marked it as a date.
        return self._value(node, is_an_expression(call.name, key))

    def _sort_key(self, node: ast.expr) -> str:
        return f"-{self._value(node.operand, False)}" if isinstance(node, ast.UnaryOp) else self._value(node, False)

    def _value(self, node: ast.expr, is_per_row: bool) -> Any:
        if isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            return {self._value(key, False): self._value(value, is_per_row) for key, value in pairs if key}
        if is_per_row:
            return self._expression(node)
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.List):
            return [self._value(one, False) for one in node.elts]
        is_negative = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)
        atom = self._calls.atom(node.operand if isinstance(node, ast.UnaryOp) else node) or self._date(node)
        if atom and atom.kind != "column":
            return "-" * is_negative + escaped(self._unmasked(atom).value)
        return f"{{{self._expression(node)}}}"

    def _expression(self, node: ast.expr) -> str:
        translator, calls = self, self._calls

        class Settle(ast.NodeTransformer):
            def visit_Call(self, node: ast.Call) -> ast.AST:
                if day := translator._date(node):
                    node.args = [calls.node(day)]
                    return node
                return self.generic_visit(node)

            def visit_Name(self, node: ast.Name) -> ast.AST:
                atom = Atom("number", str(SIZES[node.id])) if node.id in SIZES else calls.atom(node)
                return calls.node(translator._unmasked(atom)) if atom else node

        return calls.source(Settle().visit(copy.deepcopy(node)))

    def _date(self, node: ast.expr, is_for_a_field: bool = False) -> Atom | None:
        match node:
            case ast.Call(func=ast.Name(id="date"), args=[words]) if said := self._calls.atom(words):
                return Atom("text", self._read_date(said.value, is_for_a_field)) if said.kind == "text" else None
        return None

    def _unmasked(self, atom: Atom) -> Atom:
        return Atom("text", self._question.quotations.get(atom.value, atom.value)) if atom.kind == "text" else atom

    def _rest_from(self, node: ast.expr) -> str:
        sentence, atom = self._question.sentence, self._calls.atom(node)
        starts = [one.start() for one in re.finditer(re.escape(atom.value), sentence)] if atom and atom.value else []
        if len(starts) != 1 or not starts[0]:
            raise BadCalls("later takes the first words of the task's rest, which must stand in it only once")
        return self._question.as_written(sentence[starts[0] :])

    def _with_its_ending(self, old: str, new: str) -> str:
        """People leave it out, and never mean it to go."""
        is_a_file = f"{old}/" not in self._question.facts.files
        return new + PurePath(old).suffix if is_a_file and "." not in new else new
