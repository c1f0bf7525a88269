"""Makes a routine of a stored run: the steps that mattered, without the searches and the failed tries."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from desktop_agent.domain.actions import Call, Click, Drag, Hover, Press, Read, Scroll, Type, WaitFor
from desktop_agent.domain.descriptions import NO_TARGET, Description, Reaction
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Delivered, HasValue, MenuOpens, OnDisk, WindowCloses, WindowOpens
from desktop_agent.domain.frames import Frame
from desktop_agent.domain.geometry import Pixel, Rect
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.scenes import Reading, Scene
from desktop_agent.domain.secrecy import HIDDEN_MARK, NAMED_MARK, PRIVATE
from desktop_agent.domain.targets import Target
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.recorded.describing import Describer
from desktop_agent.grounding.recorded.finding import TICKS
from desktop_agent.perception.merging import merge
from desktop_agent.perception.pixels.reader import PixelReader
from desktop_agent.routines.drafting import Draft, answers_overwrite
from desktop_agent.routines.from_plan import label_of, routine_from_plan
from desktop_agent.routines.names import new_name
from desktop_agent.skills.recorded.calls import RecordedCall
from desktop_agent.skills.recorded.windows import description_of
from desktop_agent.skills.tables.cells import cell_in
from desktop_agent.trajectories.store import Run

_IMPLICIT = ("launch", "focus", "ask")
"""A replay finds its windows by itself, and an answer shows up in what was typed."""


def routine_from_run(run: Run) -> tuple[Plan, dict[str, bytes]]:
    """The routine and its pictures. Raises BadInput unless the run succeeded."""
    if run.outcome not in (Outcome.VERIFIED, Outcome.UNVERIFIED):
        raise BadInput(f"The run {run.start.id} is {run.outcome}; only a run that succeeded can become a routine.")
    if private := next((step for step in run.steps if step.window and step.window.is_private), None):
        raise BadInput(
            f"Step {private.number} of the run was in a private window, of which nothing is stored; "
            "take the program off `private_windows` and run the task again."
        )
    if run.plan_file:
        return routine_from_plan(run, run.plan_file)
    reader, draft = _StepReader(run), Draft()
    written: list[tuple[RecordedCall, Step]] = []
    for step, in_menu in steps_that_mattered(run.steps):
        if not (made := reader.read(step, in_menu)):
            continue
        if written and answers_overwrite(made, written[-1][0]):
            written[-1] = (written[-1][0].model_copy(update={"expect": "window_closes"}), written[-1][1])
        else:
            written.append((made, step))
    task = run.start.goal if run.start.planner not in ("demo", "replay") else ""
    for made, step in written:
        if made.do == "read" or (made.do == "call" and step.value is not None):
            label = made.name if made.do == "call" else label_of(step)
            made = made.model_copy(update={"into": new_name(label, [*draft.parameters, *draft.read], "value")})
        if made.do == "type" and isinstance(step.action, Type) and made.secret:
            task = task.replace(step.action.text, f"[secret {made.secret}]") if step.action.text else task
        draft.add(made, label_of(step))
        if step.value and (name := made.into):
            draft.read[name] = step.value
    return draft.routine(task), reader.describer.encoded_pictures()


def steps_that_mattered(all_steps: Sequence[Step]) -> Iterator[tuple[Step, bool]]:
    """Each with whether it was in an open menu."""
    for _, group in groupby(_with_open_menus(all_steps), key=lambda pair: pair[0].subgoal):
        subgoal = [pair for pair in group if _had_effect(pair[0]) and pair[0].action.kind not in _IMPLICIT]
        # A replay scrolls to its targets by itself, so only scrolling that was asked for is kept.
        subgoal = [pair for pair in subgoal if pair[0].action.kind != "scroll"] or subgoal
        yield from _without_menu_searches(subgoal)


def _with_open_menus(all_steps: Sequence[Step]) -> Iterator[tuple[Step, bool]]:
    in_menu = False
    for step in all_steps:
        yield step, in_menu
        if _had_effect(step) and step.action.kind != "scroll":
            in_menu = _opens_a_menu(step)


def _had_effect(step: Step) -> bool:
    return step.verdict.went_through or (step.verdict is Verdict.REFUTED and step.detail.endswith("opened instead."))


def _without_menu_searches(subgoal: Sequence[tuple[Step, bool]]) -> Iterator[tuple[Step, bool]]:
    opened: list[tuple[Step, bool]] = []
    was_searching = False
    for step, in_menu in subgoal:
        is_escape = isinstance(step.action, Press) and step.action.keys == "escape"
        if is_escape and (opened or was_searching):
            opened, was_searching = [], True
        elif _opens_a_menu(step):
            opened.append((step, in_menu))
        else:
            yield from (*opened, (step, in_menu))
            opened, was_searching = [], False
    yield from opened


def _opens_a_menu(step: Step) -> bool:
    return isinstance(step.expected, MenuOpens) or step.detail == "A menu opened."


def _effect(step: Step) -> Reaction:
    element = step.match.element if step.match else None
    if _opens_a_menu(step):
        return "menu"
    if isinstance(step.expected, WindowOpens) or step.detail.endswith("opened instead."):
        return "window_opens"
    if isinstance(step.expected, WindowCloses):
        return "window_closes"
    if isinstance(step.action, Click) and element and element.role in TICKS:
        return "unchecked" if State.CHECKED in element.states and element.role is Role.CHECK_BOX else "checked"
    return "nothing" if isinstance(step.expected, Delivered) or step.verdict is Verdict.UNCONFIRMED else "change"


class _StepReader:
    def __init__(self, run: Run) -> None:
        self.describer = Describer()
        self._run = run
        self._reader = PixelReader()
        self._secrets: dict[str, str] = {}

    def read(self, step: Step, in_menu: bool) -> RecordedCall | None:
        made, note = self._bare(step, in_menu), step.window
        if not made or not note or made.do in ("check_file", "call"):
            return made
        return made.model_copy(update={"window": description_of(note)})

    def _bare(self, step: Step, in_menu: bool) -> RecordedCall | None:
        expect = _effect(step)
        match action := step.action:
            case Click():
                manner = action.model_dump(include={"button", "count", "modifiers"})
                return RecordedCall(do="click", target=self._target(step, in_menu), expect=expect, **manner)
            case Hover():
                return RecordedCall(do="hover", target=self._target(step, in_menu), expect=expect)
            case Drag():
                return RecordedCall(
                    do="drag", target=self._target(step, in_menu), onto=self._drop(step, action), expect=expect
                )
            case Scroll():
                return RecordedCall(do="scroll", direction=action.direction, notches=action.notches)
            case Press():
                return RecordedCall(do="press", keys=action.keys, times=action.times, expect=expect)
            case Type():
                return self._typing(step, action)
            case Read():
                return RecordedCall(do="read", target=self._target(step, in_menu, by_words=False), into="value")
            case Call():
                return RecordedCall(do="call", name=action.name, arguments=action.arguments)
            case WaitFor():
                return self._check(step)
        raise BadInput(f"Step {step.number} of the run is {quoted(action.kind)}, which a routine cannot hold.")

    def _typing(self, step: Step, action: Type) -> RecordedCall:
        is_jump = isinstance(step.expected, HasValue) and action.text.endswith("\n")
        if is_jump and (cell := cell_in(action.text.strip())):
            return RecordedCall(do="go_to_cell", cell=cell)
        text, target = self._as_in_goal(action.text), self._target(step, False) if action.target else NO_TARGET
        in_document = any(one.role is Role.TEXT_AREA and State.FOCUSED in one.states for one in step.elements)
        manner = {"replace": action.replace, "is_path": text != action.text, "multiline": in_document}
        secret = action.secret or self._secret_for(text, step)
        return RecordedCall(do="type", text="" if secret else text, secret=secret, target=target, **manner)

    def _secret_for(self, text: str, step: Step) -> str:
        """A password that was told is named after its field."""
        if named := NAMED_MARK.fullmatch(text):
            return named[1]
        if HIDDEN_MARK.fullmatch(text):
            return self._secrets.setdefault(text, new_name(label_of(step), self._secrets.values(), "password"))
        if HIDDEN_MARK.search(text) or NAMED_MARK.search(text) or PRIVATE in text:
            raise BadInput(f"Step {step.number} of the run typed words that were not stored; record it as a demo.")
        return ""

    def _check(self, step: Step) -> RecordedCall | None:
        if not isinstance(on_disk := step.expected, OnDisk) or step.verdict is not Verdict.CONFIRMED:
            return None
        return RecordedCall(
            do="check_file", path=self._as_in_goal(on_disk.path), holds=on_disk.parts, gone=on_disk.entry == "gone"
        )

    def _as_in_goal(self, text: str) -> str:
        """The task said ~/notes.txt where the run typed the whole path."""
        path = Path(text)
        shortened = (f"~/{path.relative_to(folder)}" for folder in path.parents if path.is_absolute())
        return next((short for short in shortened if short in self._run.start.goal), text)

    def _target(self, step: Step, in_menu: bool, by_words: bool = True) -> Description:
        if not step.match:
            raise BadInput(f"Step {step.number} of the run has no target that a routine could find again.")
        scene, element = self._scene(step, in_menu), step.match.element
        described = self.describer.element(scene, element, by_words=by_words)
        # Such as "the new document icon", which the grounding model can fall back on.
        asked_for = step.tooltip or step.action.targets[0].phrase
        return described if described.has_words or not by_words else described.model_copy(update={"tooltip": asked_for})

    def _drop(self, step: Step, action: Drag) -> Description:
        onto: Target | None = action.onto
        if onto and not onto.seen_at:
            return Description(name=onto.name or onto.phrase, label=onto.label, role=onto.role)
        start: Element | None = step.match.element if step.match else None
        middle = (onto.seen_at if onto and onto.seen_at else start.box if start else step.changed[0]).center
        end = Pixel(middle.x + action.offset[0], middle.y + action.offset[1])
        return self.describer.place(self._scene(step, False), end, exact=True)

    def _scene(self, step: Step, in_menu: bool) -> Scene:
        try:
            frame = Frame.of_image(self._run.image(step.before or ""))
        except OSError as error:
            raise BadInput(f"The picture of step {step.number} is evicted or lost; run the task again.") from error
        # Where the menu was is not stored; the entry's own surroundings stand in for it.
        popups = (step.match.element.box.grown(4),) if in_menu and step.match else ()
        box = step.window.box if step.window else frame.bounds
        region = (box.union(popups[0]) if popups else box).intersection(frame.bounds)
        area = Rect(*box.as_list())
        reported = [one for one in step.elements if one.source == "accessibility"]

        def read_all(_: Scene) -> Reading:
            seen = self._reader.read(frame.image, region)
            return replace(seen, elements=merge(reported, seen.elements))

        return Scene(frame, region, read_all, lambda: reported, Window(0, "", "", area, area), popups)
