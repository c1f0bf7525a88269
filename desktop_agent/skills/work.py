"""What the skills share during one run."""

from collections import ChainMap
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from desktop_agent.domain.actions import Action, Ask, Press, WaitFor
from desktop_agent.domain.additions import Specialist
from desktop_agent.domain.elements import Element
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Delivered, Expectation
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.parts import MeaningModel
from desktop_agent.domain.plan import Change, SkillCall, Statement
from desktop_agent.domain.planners import GiveUp, Move, View
from desktop_agent.domain.policy import Deed
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.text_moves import Comparison, Copied, Copy, Paste
from desktop_agent.domain.wording import folded
from desktop_agent.skills.experience import Experience, Route

T = TypeVar("T")
Doing = Generator[Move, Step, T]

MANY = 30
"""A plan that changes more things than this is approved first."""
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


class Declined(GiveUp):
    """The call made no move, so its part of the task is still free."""


class Skipped(Exception):
    """Raised by a skill whose call was only for the case that it applies. It needs no proof."""


@dataclass
class Work:
    view: View
    meaning: MeaningModel
    experience: Experience
    subgoal: int = 0
    """The number of the call in hand, from 0."""
    following: Sequence[Statement] = ()
    """The rest of the call's block, as it is written."""
    values: Mapping[str, Any] = field(default_factory=dict)
    call: SkillCall | None = None
    """The call in hand, as it is written."""
    usual: Mapping[str, str] = field(default_factory=dict)
    """The values that the plan itself gives its parameters."""
    kept: dict[type, Any] = field(default_factory=dict)
    """What a family of skills keeps from call to call, by its class."""
    folder: Path | None = None
    """Where the plan's pictures lie."""
    changes: list[Change | None] = field(default_factory=list)
    """None for one that was taken back."""
    is_authored: bool = True
    """The person wrote or said the plan, so the programs in it are named by them. Not so for a model's."""
    is_an_undo: bool = False
    """The plan puts back what a run changed. Asking for that was the approval."""
    is_rehearsal: bool = False
    things: ChainMap[str, Any] = field(default_factory=ChainMap)
    """Tables, texts and folders that were read whole, by a key of the skill's choice. Other input empties it."""
    allowance: int | None = None
    """How many things the call changed when it was rehearsed."""
    first_change: int = 0
    answer: str | None = None
    """What a step showed by the way, as a calculator does after its = key."""
    is_in_clipboard: bool = False
    """The task itself has copied cells."""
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
    doubts: bool = False
    """No step can prove the subgoal. A guess that would change data needs `ask_first` instead."""
    has_proof: bool = False
    """A step has proved the subgoal, or seemed to."""
    open_route: Route = ()
    """The menus that a skill has left open."""
    pointed_at: dict[str, Element] = field(default_factory=dict)
    """What the person showed for the call in hand, by its phrase."""
    saved_file: Path | None = None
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

    def begin_call(
        self, unit: int, following: Sequence[Statement], values: Mapping[str, Any], is_last: bool, allowance: int | None
    ) -> None:
        self.subgoal, self.following, self.values, self.is_last = unit, following, values, is_last
        self.allowance, self.first_change = allowance, len(self.changes)
        self.call, self.doubts, self.has_proof = None, False, False
        clicks = [one.given.get("target") for one in following[:1] if isinstance(one, SkillCall) and one.do == "click"]
        self.next_click = "".join(one for one in clicks if isinstance(one, str))

    def note_open_ended_input(self) -> None:
        self.edits = [replace(edit, may_be_undone=True) for edit in self.edits]

    def for_a_rehearsal(self) -> "Work":
        return replace(self, is_rehearsal=True, things=self.things.new_child(), changes=[], edits=list(self.edits))

    def note_read(self, key: str, thing: T) -> T:
        """What a rehearsal really read serves the run too. What it only worked out goes into `things` itself."""
        self.things.maps[-1][key] = thing
        return thing

    def forget_things(self) -> None:
        self.things.maps[-1].clear()

    def intend(self, what: str, count: int = 1, deed: Deed | None = None) -> bool:
        """Call it before the first input that changes anything. `what` is an order, with its reach.

        False in a rehearsal. The skill then puts the state that it wants into `things`, and returns.
        """
        if not self.is_rehearsal and self.allowance is not None and count > self.allowance and (deed or count > MANY):
            raise GiveUp(f"It has changed since the plan was shown, and this is now more: {what}. Run it again.")
        self.changes.append(Change(what=what, count=count, deed=deed, why_final="It did not come to its end"))
        return not self.is_rehearsal

    def note_undo(self, *undo: SkillCall, finally_: Sequence[SkillCall] = (), why_final: str = "") -> None:
        """For the call's latest change: how to take it back, or why that cannot be done."""
        if len(self.changes) > self.first_change and (change := self.changes[-1]):
            facts = {"undo": undo, "finally_": tuple(finally_), "why_final": why_final}
            self.changes[-1] = change.model_copy(update=facts)

    def note_unchanged(self) -> None:
        """The call's latest change was not made after all, or the skill has taken it back."""
        if len(self.changes) > self.first_change:
            self.changes[-1] = None

    def copy(self, *formats: str, keys: str = "ctrl+c", patience_s: float = 0) -> Doing[Copied]:
        """What is selected, exactly. Its text is None if nothing was copied; `last_step` says why."""
        move = Copy(Press(keys=keys), Delivered(), formats=formats, patience_s=patience_s, is_probe=True)
        yield from self.attempt(move)
        return move.copied

    def paste(self, text: str, formats: Mapping[str, bytes] | None = None, keys: str = "ctrl+v") -> Doing[bool]:
        """Whether the program fetched it; `last_step` says why not. A secret is never pasted."""
        move = Paste(Press(keys=keys), Delivered(), text=text, formats=formats or {}, is_probe=True)
        return (yield from self.attempt(move)).verdict.went_through

    def conclude(self, is_right: bool, detail: str) -> Doing[None]:
        """The proof of a skill that has read its thing exactly. Gives up, with the detail, unless it is right."""
        if self.is_rehearsal and is_right:
            return
        yield from self.prove(Comparison(WaitFor(timeout_s=0), is_right=is_right, detail=detail))

    def shown(self, phrase: str) -> Element | None:
        return self.pointed_at.get(phrase)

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
