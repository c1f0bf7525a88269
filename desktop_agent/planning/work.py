"""What the skills share during one task."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from desktop_agent.domain.actions import Action, Ask, Press, WaitFor
from desktop_agent.domain.additions import Specialist
from desktop_agent.domain.elements import Element
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Delivered, Expectation
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.parts import MeaningModel
from desktop_agent.domain.planners import GiveUp, Move, View
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import folded
from desktop_agent.planning.experience import Experience, Route
from desktop_agent.planning.reading.intents import Aside

T = TypeVar("T")
Doing = Generator[Move, Step, T]

UNPROVEN = Move(WaitFor(timeout_s=0), Delivered(), proves=True)
"""Leaves the subgoal unconfirmed, whatever was found before."""


@dataclass(frozen=True)
class Edit:
    """A change to a document, which its saved file can confirm."""

    subgoal: int | None
    """The subgoal that the file then proves; None when that rests on a guess."""
    window_id: int
    adds: str = ""
    removes: str = ""
    leaves: str | None = None
    """The whole text afterwards, if that is known."""
    may_be_undone: bool = False
    """The task has clicked or pressed something since, which may have changed it on purpose."""


@dataclass
class Work:
    view: View
    meaning: MeaningModel
    experience: Experience
    subgoal: int = 0
    carried: str | None = None
    """What was read last: the "it" of later clauses."""
    is_carried_a_guess: bool = False
    is_in_clipboard: bool = False
    subject: Target | None = None
    """What was found or acted on last."""
    answer: str | None = None
    edits: list[Edit] = field(default_factory=list)
    filled: list[Element] = field(default_factory=list)
    """The fields that this task has filled in, with what it typed as their values."""
    calculator_keys: list[tuple[int, str]] = field(default_factory=list)
    """The keys clicked since the last =, each with its subgoal."""
    last_step: Step | None = None
    is_last: bool = False
    next_click: str = ""
    """What the next subgoal clicks, if it is a click."""
    picks_suggestions: bool = True
    """A replay has a step of its own for that, where the field needs it."""
    vouches_for: tuple[int, ...] = ()
    """Earlier subgoals that this one's proof is evidence for too."""
    row: str = ""
    """The item that was just found, which the next click is about."""
    doubts: bool = False
    """No step can prove the subgoal. A guess that would change data needs `ask_first` instead."""
    agreed: set[str] = field(default_factory=set)
    """The guessed steps that the person has said yes to in this task, as they were shown."""
    has_proof: bool = False
    """A step has proved the subgoal, or seemed to."""
    expected_window_id: int | None = None
    """A dialog other than this one is a surprise. None when the last subgoal may have asked for any."""
    open_route: Route = ()
    """The menus that a skill has left open."""
    pointed_at: dict[tuple[int, str], Element] = field(default_factory=dict)
    """What the person showed, by subgoal and phrase."""
    made_folder: Path | None = None
    """The "it" of "move the file into it"."""
    saved_file: Path | None = None
    restraints: list[Aside] = field(default_factory=list)
    hung: list[Specialist] = field(default_factory=list)
    """They are not waited for a second time."""

    @property
    def scene(self) -> Scene:
        return self.view.look()

    @property
    def next_is_a_click(self) -> bool:
        return bool(self.next_click)

    @property
    def program(self) -> str:
        window = self.scene.window
        return window.program if window else ""

    def shown(self, phrase: str) -> Element | None:
        return self.pointed_at.get((self.subgoal, phrase))

    def attempt(self, move: Move | Action) -> Doing[Step]:
        move = move if isinstance(move, Move) else Move(move)
        move = replace(move, proves=False) if self.doubts else move
        move = replace(move, also_proves=move.also_proves + self.vouches_for) if move.proves else move
        self.last_step = yield move
        if move.proves:
            self.has_proof = self.last_step.verdict is Verdict.CONFIRMED
        return self.last_step

    def withdraw_proof(self) -> Doing[None]:
        """For a doubt that came after a proof, which would otherwise stand."""
        if self.has_proof:
            self.has_proof = False
            yield UNPROVEN

    def must(self, move: Move | Action) -> Doing[Step]:
        """Like `attempt`, and gives up unless the step went through."""
        step = yield from self.attempt(move)
        if not step.verdict.went_through:
            raise setback(step)
        return step

    def prove(self, move: Move | Action, expect: Expectation | None = None) -> Doing[Step]:
        """The step whose effect is the evidence for the subgoal."""
        move = move if isinstance(move, Move) else Move(move, expect)
        return (yield from self.must(replace(move, proves=True)))

    def check(self, expect: Expectation, also_proves: tuple[int, ...] = ()) -> Doing[Step]:
        return (yield from self.prove(Move(WaitFor(), expect, also_proves=also_proves)))

    def ask_first(self, doubt: str) -> Doing[None]:
        """Before a guess changes anything. Gives up unless the person says yes."""
        step = yield from self.attempt(Ask(question=f"{doubt} Go on?", choices=("yes", "no")))
        if folded(step.value or "") not in ("y", "yes"):
            raise GiveUp(f"{doubt} You said no; say it another way.", Outcome.NEEDS_ANSWER)

    def tap(self, keys: str, times: int = 1) -> Doing[Step]:
        """Press keys that need have no visible effect."""
        return (yield from self.must(Move(Press(keys=keys, times=times), Delivered())))

    def note_answer(self, value: str | None) -> None:
        """A result, which is then the "it" of later clauses."""
        if value is not None:
            self.carried = self.answer = value
            self.is_in_clipboard = False

    def note_edit(
        self, adds: str = "", removes: str = "", leaves: str | None = None, is_proved_by_file: bool = True
    ) -> None:
        if window := self.scene.window:
            subgoal = self.subgoal if is_proved_by_file and not self.doubts else None
            self.edits.append(Edit(subgoal, window.id, adds, removes, leaves))

    def path(self, written: str) -> Path:
        """Relative paths stay relative."""
        return self.view.home / written[2:] if written == "~" or written.startswith("~/") else Path(written)


def setback(step: Step) -> GiveUp:
    return GiveUp(step.detail, Outcome.STUCK if step.verdict is Verdict.NO_EFFECT else Outcome.FAILED)
