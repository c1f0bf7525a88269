"""The built-in planner: one subgoal for each clause, and a skill for each kind of subgoal."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Any

from desktop_agent.domain.events import Planned, Step, SubgoalStarted
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.parts import MeaningModel
from desktop_agent.domain.planners import Finish, GiveUp, Move, Moves, View
from desktop_agent.planning.added.claims import AskSpecialist, CallFunction, read_plainly, read_with_plugins
from desktop_agent.planning.added.skills import Declined, ask_specialist, call_function
from desktop_agent.planning.experience import Experience
from desktop_agent.planning.guesses import settle_guess
from desktop_agent.planning.reading import intents
from desktop_agent.planning.restraints import note_aside, refuse_what_is_ruled_out
from desktop_agent.planning.revising import revised
from desktop_agent.planning.shown import ask_to_be_shown
from desktop_agent.planning.skills import (
    answering,
    calculating,
    cells,
    choosing,
    commands,
    copies,
    editing,
    files,
    lines,
    opening,
    pointing,
    programs,
    replacing,
    setting,
)
from desktop_agent.planning.work import Doing, Work

_SKILLS: dict[type[intents.Intent], Callable[[Work, Any], Doing[None]]] = {
    intents.UseProgram: programs.use_program,
    intents.GoTo: programs.go_to,
    intents.InsertLine: lines.insert_line,
    intents.RemoveLine: lines.remove_line,
    intents.Open: opening.open_thing,
    intents.Close: opening.close_thing,
    intents.PointAt: pointing.point_at,
    intents.PressKeys: pointing.press_keys,
    intents.ScrollView: pointing.scroll_view,
    intents.DragThing: pointing.drag_thing,
    intents.Wait: pointing.wait,
    intents.Enter: setting.enter,
    intents.Choose: choosing.choose,
    intents.ChooseMentioned: choosing.choose_mentioned,
    intents.Tick: choosing.tick,
    intents.Complete: choosing.complete,
    intents.Save: copies.save_document,
    intents.Find: answering.find,
    intents.Calculate: calculating.calculate,
    intents.TakeRoot: calculating.take_root,
    intents.ReplaceText: replacing.replace_text,
    intents.RewriteText: editing.rewrite_text,
    intents.FileChange: files.change_file,
    intents.Command: commands.run_command,
    intents.ChangeCell: cells.change_cell,
    intents.ShowSheet: cells.show_sheet,
    intents.Aside: note_aside,
    CallFunction: call_function,
    AskSpecialist: ask_specialist,
}


_MAY_DO_ANYTHING = (
    intents.PointAt, intents.PressKeys, intents.Choose, intents.Open, intents.Command, intents.Wait, intents.Close,
    intents.DragThing, intents.GoTo, CallFunction, AskSpecialist,
)  # fmt: skip


@dataclass(frozen=True)
class Impasse:
    """A subgoal that the built-in planner has given up on."""

    goal: str
    subgoals: tuple[str, ...]
    index: int
    reason: str
    carried: str | None
    """The value that was read last."""


Rescue = Callable[[Impasse, View], Generator[Move, Step, str | None]]
"""Reaches that one subgoal another way and gives what it read, if anything, or raises GiveUp."""


class BuiltinPlanner:
    def __init__(self, meaning: MeaningModel, experience: Experience, rescue: Rescue | None = None) -> None:
        self._meaning = meaning
        self._experience = experience
        self._rescue = rescue

    def work(self, goal: str, view: View) -> Moves:
        """Raises GiveUp before any event when the task as a whole cannot be read."""
        work = Work(view, self._meaning, self._experience)
        plan = read_with_plugins(goal, work)
        yield _announced(plan)
        while work.subgoal < len(plan):
            try:
                yield from _reach_next(work, plan)
            except GiveUp as impasse:
                # A plugin's action may have done a part of its work, so no other way is tried.
                if isinstance(plan[work.subgoal], CallFunction):
                    raise
                if not self._rescue:
                    if (yield from ask_to_be_shown(work, plan, impasse)) == "pointed":
                        continue
                elif impasse.outcome not in (Outcome.FAILED, Outcome.STUCK):
                    raise
                else:
                    yield SubgoalStarted(index=work.subgoal)
                    where = Impasse(goal, _announced(plan).subgoals, work.subgoal, impasse.reason, work.carried)
                    work.note_answer((yield from self._rescue(where, view)))
            work.subgoal += 1
        return Finish(work.answer)


def _reach_next(work: Work, plan: list[intents.Intent]) -> Generator[Move | Planned | SubgoalStarted, Step, None]:
    index = work.subgoal
    while True:
        work.next_click = "".join(one.phrase for one in plan[index + 1 : index + 2] if isinstance(one, intents.PointAt))
        work.is_last = index == len(plan) - 1
        if (steps := revised(work, plan[index])) == [plan[index]]:
            break
        plan[index : index + 1] = steps
        yield _announced(plan)
    refuse_what_is_ruled_out(work, plan[index])
    yield SubgoalStarted(index=index)
    yield from settle_guess(work, plan)
    work.doubts = plan[index].is_a_guess or plan[index].is_unprovable
    work.has_proof, window = False, work.scene.window
    if isinstance(plan[index], _MAY_DO_ANYTHING):
        work.expected_window_id = None
        work.edits = [replace(edit, may_be_undone=True) for edit in work.edits]
    else:
        work.expected_window_id = window.id if window else 0
    try:
        yield from _SKILLS[type(plan[index])](work, plan[index])
    except Declined:
        plan[index : index + 1] = read_plainly(plan[index].words, work)
        yield _announced(plan)
        yield from _reach_next(work, plan)
    if work.doubts:
        yield from work.withdraw_proof()


def _announced(plan: list[intents.Intent]) -> Planned:
    return Planned(subgoals=tuple(intent.words for intent in plan))
