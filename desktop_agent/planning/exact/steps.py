"""The steps of an exact sentence, as far as the window in front can tell what its clauses mean."""

from desktop_agent.domain.elements import Role
from desktop_agent.domain.plan import Later, Statement
from desktop_agent.grounding.queries import HOLDS_A_VALUE, controls, is_named, reported_or_seen
from desktop_agent.planning.exact.parser import Clause, exact_clauses
from desktop_agent.planning.window_kinds import FORMS, front_kind
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Effect
from desktop_agent.skills.work import Work


def exact_steps(task: str, work: Work) -> list[Statement] | None:
    """None unless all of it is exact. A clause that depends on a window which does not show yet is left for later."""
    if not (clauses := exact_clauses(task, work.view)):
        return None
    steps: list[Statement] = []
    is_in_view = True
    for clause in clauses:
        if not clause.depends_on_the_window:
            steps += clause.steps
        elif not is_in_view:
            steps.append(Later(later=clause.words))
        elif own := _in_this_window(clause, work):
            steps += own
        else:
            return None
        skills = [catalogue()[one.do] for one in clause.steps]
        is_in_view &= not any(one.is_open_ended or one.effect is Effect.NAVIGATES for one in skills)
    return steps


def _in_this_window(clause: Clause, work: Work) -> list[Statement]:
    kind = front_kind(work)
    if clause.in_a_sheet and kind == "sheet":
        return [*clause.in_a_sheet]
    if clause.fields and kind not in FORMS:
        fields = controls(work.scene, HOLDS_A_VALUE - {Role.TEXT_AREA})
        if not all(any(is_named(one, name) for one in fields) for name in clause.fields):
            return []
    shown = reported_or_seen(work.scene) if clause.loose_names else ()
    return [*clause.steps] if all(any(is_named(one, name) for one in shown) for name in clause.loose_names) else []
