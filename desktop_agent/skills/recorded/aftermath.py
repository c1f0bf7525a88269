"""What is looked at after a recorded input, where the program may not do as it did in the demo."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from desktop_agent.domain.actions import Click, Press, WaitFor
from desktop_agent.domain.elements import State
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Titled, WindowCloses
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.targets import Target
from desktop_agent.domain.vocabulary import says
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.queries import button_among, editable, pinned
from desktop_agent.skills.recorded.calls import (
    RecordedCall,
)
from desktop_agent.skills.recorded.moves import (
    OVERWRITE_BUTTONS,
    patience_s_of,
)
from desktop_agent.skills.recorded.targets import Targets, WordsGrounder
from desktop_agent.skills.work import Doing, Work


def after_a_lost_enter(work: Work, done: Step, move: Move) -> Doing[Step]:
    """A busy file dialog enables its button a moment after the name is typed, and drops an earlier Enter."""
    if not (done.verdict is Verdict.REFUTED and isinstance(move.action, Press) and move.action.keys == "enter"):
        return done
    window = (scene := work.scene).window
    stayed = done.window and window and window.is_dialog and window.title == done.window.title
    names = ("Save",) if window and says(window.title, "saves") else ("Open",)
    if stayed and isinstance(move.expect, WindowCloses) and (button := button_among(scene, names)):
        return (yield from work.attempt(replace(move, action=Click(target=pinned(button)), grounder=None)))
    return done


def after_a_surprise(
    work: Work, done: Step, move: Move, following: Sequence[RecordedCall], can_do: Callable[[RecordedCall], bool]
) -> Doing[Step]:
    """A dialog that the demo did not have: the routine may allow for it, or it may ask about overwriting."""
    scene = work.scene
    if not (done.window and scene.window and scene.window.is_dialog and scene.window.title != done.window.title):
        return done
    if any(step.window and can_do(step) for step in following):
        if done.verdict.went_through or not following[0].optional:
            return done
        check = WaitFor(timeout_s=0)
        return (yield from work.attempt(replace(move, action=check, expect=Titled(words=scene.window.title))))
    is_question = done.window.is_dialog and not done.verdict.went_through and not editable(scene)
    if is_question and (button := button_among(scene, OVERWRITE_BUTTONS)):
        click = Click(target=pinned(button))
        return (yield from work.attempt(replace(move, action=click, grounder=None)))
    return done


def see_it_open(work: Work, targets: Targets, step: RecordedCall, done: Step) -> Doing[None]:
    """A busy program can take a double click for a single one, which only selects."""
    title = done.window.title if done.window else ""

    def has_opened() -> bool:
        return not (window := work.scene.window) or window.title != title

    if not work.view.wait_until(has_opened, patience_s_of(step)):
        found = targets.find(step.target, work.scene).match
        if found and State.SELECTED in found.element.states:
            yield from work.must(Move(Press(keys="enter"), proves=True, patience_s=patience_s_of(step)))


def await_words(work: Work, words: str, patience_s: float, vouched: tuple[int, ...]) -> Doing[Step]:
    wait = WaitFor(target=Target(name=words), timeout_s=patience_s)
    done = yield from work.attempt(Move(wait, proves=True, also_proves=vouched, grounder=WordsGrounder()))
    if done.verdict is not Verdict.CONFIRMED:
        outcome = Outcome.UNVERIFIED if work.is_last else Outcome.FAILED
        raise GiveUp(f"It was done, but {quoted(words)} did not show.", outcome)
    return done
