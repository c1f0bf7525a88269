"""Gives a control its old value again."""

from typing import Annotated

from desktop_agent.domain.actions import Focus
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.values import is_same_value
from desktop_agent.domain.wording import folded, quoted
from desktop_agent.grounding.queries import HOLDS_A_VALUE
from desktop_agent.skills.definition import Effect, Mark, skill
from desktop_agent.skills.forms.fields import set_control
from desktop_agent.skills.forms.old_values import value_of
from desktop_agent.skills.forms.preferences import closing_settings, seek_control
from desktop_agent.skills.work import Doing, Work


@skill(
    says="Set {field} back to {before}",
    effect=Effect.CHANGES,
    proof="The field is left and read back",
    examples={},
    is_listed=False,
    is_an_undo=True,
)
def restore_field(
    work: Work,
    program: Annotated[str, Mark.HIDDEN],
    title: Annotated[str, Mark.HIDDEN],
    field: str,
    now: Annotated[str, Mark.HIDDEN],
    before: str,
) -> Doing[None]:
    """Take back the setting of a field, unless it has changed since."""
    if not any(one.program == program and one.title == title for one in work.view.windows()):
        raise GiveUp(f"The window {quoted(title)} is no longer open, so {quoted(field)} was not set back.")
    if not (window := work.scene.window) or (window.program, window.title) != (program, title):
        yield from work.must(Move(Focus(title=title, program=program), is_named=True))
    if not (found := (yield from seek_control(work, field, HOLDS_A_VALUE, in_settings=True))):
        raise GiveUp(f"I no longer see {quoted(field)}, so it was not set back.")

    def restore() -> Doing[None]:
        held = value_of(found.element)
        if held is None or not (is_same_value(now, held) or folded(now) == folded(held)):
            raise GiveUp(f"{quoted(field)} has changed since, so I left it as it is.")
        yield from set_control(work, found, before)

    yield from closing_settings(work, found, restore())
