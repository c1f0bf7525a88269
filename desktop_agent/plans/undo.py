"""The plan that takes back what a run changed."""

from collections.abc import Sequence

from desktop_agent.domain.errors import AgentError
from desktop_agent.domain.plan import Change, Plan, SkillCall
from desktop_agent.domain.secrecy import HIDDEN_MARK, NAMED_MARK, PRIVATE
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.templates import escaped, texts_in
from desktop_agent.skills.forms.old_values import RESTORE

_MOST_NAMED = 12


class CannotUndo(AgentError):
    """Nothing of the run can be taken back. It says exactly why."""


def undo_plan(goal: str, changes: Sequence[Change]) -> Plan:
    """The latest change first. What must stay is named at the end. Raises CannotUndo."""
    changes = [_unless_sent(_as_stored(one), changes[at + 1 :]) for at, one in enumerate(changes)]
    undos = [call for change in reversed(changes) for call in change.undo]
    closing = [change.finally_ for change in changes]
    stays = [one for one in changes if not one.undo and not (one.finally_ and undos)]
    if not changes:
        raise CannotUndo("The run changed nothing, so there is nothing to take back.")
    if not undos:
        raise CannotUndo(f"Nothing was taken back. {_what_stays(stays)}")
    steps = [*undos, *(call for at, calls in enumerate(closing) if calls not in closing[:at] for call in calls)]
    if stays:
        reason = escaped(f"The rest was taken back. {_what_stays(stays)}")
        steps.append(SkillCall.model_validate({"do": "halt", "reason": reason, "is_a_remark": True}))
    return Plan(task=f"Undo {quoted(goal, 200)}", steps=tuple(steps))


def _as_stored(change: Change) -> Change:
    """A value may have turned out to be secret after it was noted, and its mark must not be put back for it."""
    texts = [text for call in change.undo for text in texts_in(call.given)]
    if any(HIDDEN_MARK.search(text) or NAMED_MARK.search(text) or PRIVATE in text for text in texts):
        return Change(what=change.what, why_final="What it would take is private, and was not stored")
    return change


def _unless_sent(change: Change, later: Sequence[Change]) -> Change:
    """An old value in the field would then only hide what the program has stored."""
    if any(call.do == RESTORE for call in change.undo) and not all(one.undo for one in later):
        return Change(what=change.what, why_final="A later step may have sent it")
    return change


def _what_stays(changes: Sequence[Change]) -> str:
    lines = [f"{one.what} ({(one.why_final or 'The file stays as it was saved').rstrip('.')})" for one in changes]
    more = [f"and {len(lines) - _MOST_NAMED} more"] * (len(lines) > _MOST_NAMED)
    return f"This cannot be taken back: {'; '.join([*lines[:_MOST_NAMED], *more])}."
