"""What can be told of a plan without a screen: its skills, their arguments' types, and its names."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

from pydantic import ValidationError

from desktop_agent.domain import plan as statements
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.plan import Plan, Routines, Statement
from desktop_agent.domain.secrecy import HIDDEN_MARK, PRIVATE, secrecy
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.expression import Expression, unknown_name
from desktop_agent.expressions.templates import expressions_in, texts_in
from desktop_agent.expressions.values import ExpressionError
from desktop_agent.plans.arguments import filled_argument
from desktop_agent.plans.mistakes import explained
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Mark, Skill
from desktop_agent.skills.recorded.calls import is_recorded

DEEPEST_NESTING = 8


class PlanMistake(Exception):
    def __init__(self, statement: Statement, words: str) -> None:
        """`words` give the cause and the fix."""
        self.statement, self.words = statement, words if words.endswith(("?", ".")) else f"{words}."
        super().__init__(f"line {statement.line_}: {self.words}" if statement.line_ else self.words)


def check_plan(plan: Plan, routines: Routines | None = None, skills: Mapping[str, Skill] | None = None) -> None:
    """Raises PlanMistake. Without `routines`, calls of routines are not followed."""
    _Checker(skills or catalogue(), routines).block(plan.all_steps, set(plan.parameters), ())


def check_steps(steps: Sequence[Statement], known: Iterable[str], routines: Routines | None = None) -> None:
    _Checker(catalogue(), routines).block(steps, set(known), ())


class _Checker:
    def __init__(self, skills: Mapping[str, Skill], routines: Routines | None) -> None:
        self._skills, self._routines = skills, routines

    def block(self, steps: Sequence[Statement], known: set[str], around: tuple[str, ...]) -> None:
        """Adds the names that it sets to `known`. `around` has an entry for each block or routine that it is in."""
        for statement in steps:
            try:
                if len(around) > DEEPEST_NESTING:
                    raise ExpressionError(f"a plan may be {DEEPEST_NESTING} levels deep at most; flatten it")
                self._statement(statement, known, around)
            except ExpressionError as error:
                raise PlanMistake(statement, str(error)) from None

    def _statement(self, statement: Statement, known: set[str], around: tuple[str, ...]) -> None:
        inner = (*around, "")
        match statement:
            case statements.SkillCall():
                self._call(statement, known)
                known |= {statement.into} - {""}
            case statements.Let():
                _require_known([Expression(statement.be)], known)
                known.add(statement.let)
            case statements.Answer():
                _require_known(expressions_in(statement.answer), known)
            case statements.ForEach():
                _require_known([Expression(statement.items)], known)
                known.add(statement.for_each)
                _require_known([Expression(statement.where or "true")], known)
                self.block(statement.steps, known, inner)
            case statements.Repeat():
                self.block(statement.steps, known, inner)
                _require_known([Expression(statement.until or "true")], known)
            case statements.If() | statements.Try():
                if isinstance(statement, statements.If):
                    _require_known([Expression(statement.condition)], known)
                branches = [set(known) for _ in statement.blocks]
                for block, names in zip(statement.blocks.values(), branches, strict=True):
                    self.block(block, names, inner)
                known |= set.intersection(*branches)  # A name from one branch alone may have no value.
            case statements.RoutineCall():
                _require_known(expressions_in(statement.values), known)
                self._routine(statement, around)
                known |= {statement.into} - {""}
            case statements.Later() if around:
                raise ExpressionError("`later` cannot stand inside a loop, a choice or a routine; spell its steps out")

    def _call(self, call: statements.SkillCall, known: set[str]) -> None:
        if not (skill := self._skills.get(call.do)):
            near = get_close_matches(call.do, [name for name, one in self._skills.items() if one.is_listed], 1)
            fix = f"did you mean {near[0]}?" if near else "`desktop-agent skills list` shows them"
            raise ExpressionError(f"there is no skill {quoted(call.do)}; {fix}")
        if call.into and not skill.gives:
            raise ExpressionError(f"{skill.name} gives no value; take `into` out")
        fixed = {}
        for name, written in call.given.items():
            if not (parameter := skill.parameters.get(name)):
                offered = ", ".join(one.name for one in skill.parameters.values() if not one.has(Mark.HIDDEN))
                raise ExpressionError(f"`{name}` means nothing to {skill.name}, which takes {offered or 'nothing'}")
            if name not in ("window", "ending"):  # These are only compared, and loosely.
                _refuse_marks(written)
            placeholders = [] if parameter.has(Expression) else list(expressions_in(written))
            if placeholders and parameter.has(Mark.FIXED):
                raise ExpressionError(f"`{name}` picks what is run, so it must be written out, with no {{…}}")
            _require_known(placeholders, known)
            if not placeholders:
                fixed[name] = filled_argument(parameter, written, {})
        try:
            skill.form.model_validate(fixed)
        except ValidationError as error:
            for fault in error.errors():
                if not fault["loc"] or fault["loc"][0] in fixed or fault["loc"][0] not in call.given:
                    raise ExpressionError(explained(fault)) from None
        typed = next((name for name in ("text", "value") if name in skill.parameters), "")
        if "secret" in skill.parameters and not ({typed, "secret"} & set(call.given) or is_recorded(call)):
            raise ExpressionError(f"`{typed}` is missing")

    def _routine(self, call: statements.RoutineCall, around: tuple[str, ...]) -> None:
        if call.routine in around:
            raise ExpressionError(f"the routine {quoted(call.routine)} would call itself; use `repeat`")
        if not self._routines:
            return
        try:
            routine = self._routines.load(call.routine)
            self.block(routine.all_steps, set(routine.parameters), (*around, call.routine))
        except BadInput as error:
            raise ExpressionError(str(error)) from None
        except PlanMistake as mistake:
            raise ExpressionError(f"in the routine {quoted(call.routine)}, {mistake}") from None
        if spare := set(call.values) - set(routine.parameters):
            offered = ", ".join(routine.parameters) or "none"
            raise ExpressionError(f"{quoted(call.routine)} has no parameter {quoted(min(spare))}; it has {offered}")


def _require_known(expressions: Iterable[Expression], known: set[str]) -> None:
    for expression in expressions:
        if unknown := expression.names - known:
            raise unknown_name(min(unknown), known)


def _refuse_marks(written: object) -> None:
    """A stored plan has a mark where a password stood. Only the run that made the mark knows the value."""
    for text in texts_in(written):
        marks = [one for one in HIDDEN_MARK.findall(text) if one not in secrecy().told]
        if mark := next(iter(marks), PRIVATE if text == PRIVATE else ""):
            raise ExpressionError(f"{mark} stands for a value that was not stored; write it in, or name a secret")
