"""The person's word on a run: it was right, it was wrong, or a step should have used another control."""

from typing import Literal

from desktop_agent.app.learning.recollections import approve_readings, forget_plans_for
from desktop_agent.domain.elements import Element
from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.events import Step
from desktop_agent.domain.examples import Example
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.frames import Image, bounds_of
from desktop_agent.domain.geometry import Pixel
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.memory_names import names_the_thing_itself
from desktop_agent.grounding.pointing import control_at
from desktop_agent.learning.example_store import ExampleStore
from desktop_agent.learning.feedback import Correction, Feedback, read_feedback, write_feedback
from desktop_agent.learning.harvest import LONGEST_PHRASE
from desktop_agent.perception.pixels.reader import PixelReader
from desktop_agent.trajectories.store import RUNNING, Run, RunStore


def judge_run(folders: Folders, run_id: str, judgement: Literal["approved", "wrong"]) -> tuple[str, list[Example]]:
    """The run's full id, and its examples as they now stand."""
    run = _ended_run(folders, run_id)
    if judgement == "approved":
        approve_readings(folders, run.start.goal)
    else:
        forget_plans_for(folders, [run.start.goal])
    return _keep(folders, run, read_feedback(run.folder).model_copy(update={"judgement": judgement}))


def correct_step(
    folders: Folders, run_id: str, number: int, at: Pixel, phrase: str | None = None
) -> tuple[str, list[Example]]:
    """`at` is a pixel of the right control, in the frame before the step. `phrase` is by default the step's own."""
    run = _ended_run(folders, run_id)
    step = next((one for one in run.steps if one.number == number and one.before and one.window), None)
    if not step or not step.before:
        raise BadInput(f"The run has no step {number} in a window; `desktop-agent runs show {run_id}` lists its steps.")
    phrase = _phrase_for(step, phrase)
    try:
        image = run.image(step.before)
    except OSError as error:
        raise BadInput(f"The frame before step {number} is gone or damaged, so it cannot be corrected.") from error
    element, scale = _control_at(at, step, image)
    feedback = read_feedback(run.folder)
    others = [one for one in feedback.corrections if one.step != number]
    feedback.corrections = [*others, Correction(step=number, phrase=phrase, element=element, scale=scale)]
    return _keep(folders, run, feedback)


def _phrase_for(step: Step, phrase: str | None) -> str:
    target = Target(phrase=phrase) if phrase is not None else next(iter(step.action.targets), None)
    if not target or not names_the_thing_itself(target) or len(str(target)) > LONGEST_PHRASE:
        said = f"{quoted(target)} does not name one control for good" if target else "That step has no target"
        raise BadInput(f"{said}; say what the control is called with --phrase, without an ordinal or a place.")
    return str(target)


def _control_at(at: Pixel, step: Step, image: Image) -> tuple[Element, float]:
    assert step.window
    if not bounds_of(image).contains(at):
        raise BadInput(f"{at.x},{at.y} is outside the frame, which has {image.shape[1]} x {image.shape[0]} pixels.")
    reading = PixelReader().read(image, step.window.box if step.window.box.contains(at) else None)
    if element := control_at(at, (*reading.elements, *step.elements), reading.scale):
        return element, reading.scale
    raise BadInput(f"I see no control at {at.x},{at.y} in the frame before step {step.number}; give its middle.")


def _ended_run(folders: Folders, run_id: str) -> Run:
    run = RunStore(folders.runs).load(run_id)
    if run.outcome == RUNNING:
        raise BadInput(f"The run {run.start.id} is still going; wait for its end, or stop it.")
    return run


def _keep(folders: Folders, run: Run, feedback: Feedback) -> tuple[str, list[Example]]:
    store = ExampleStore(folders)
    try:
        write_feedback(run.folder, feedback)
        store.harvest(run)
    except OSError as error:
        raise Unavailable(f"The feedback cannot be stored ({error.strerror}); free space and try again.") from error
    return run.start.id, [one for one in store.of(run.start.id) if one.phrase]
