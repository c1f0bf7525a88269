"""The moves of a replay, in windows that never change."""

from dataclasses import replace

import pytest

from desktop_agent.domain.elements import Role
from desktop_agent.domain.events import Step, WindowNote
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.routines.replaying import Turn, replay_moves
from desktop_agent.skills.experience import Experience
from desktop_agent.skills.recorded.calls import RecordedCall
from desktop_agent.skills.recorded.windows import description_of, reach
from desktop_agent.skills.work import Work
from tests.planning.still_view import StillView, element


def after_a_lost_enter(folder, title):
    view = StillView(folder, ("quill", title, [element(Role.FIELD, 0, 40), element(Role.BUTTON, 0, 90, "Save")]))
    view.windows()[0] = replace(view.windows()[0], is_dialog=True)
    routine = Plan(steps=(RecordedCall(do="press", keys="enter", expect="window_closes").as_call(),))
    moves = replay_moves(routine, Turn({}), Work(view, None, Experience(folder)))
    enter = next(one for one in moves if isinstance(one, Move)).action
    window = WindowNote(title=title, program="quill", box=Box(0, 0, 9, 9), is_dialog=True)
    moves.send(Step(number=1, subgoal=0, action=enter, description="", verdict=Verdict.REFUTED, window=window))
    return next(one for one in moves if isinstance(one, Move))


def test_save_is_clicked_when_its_dialog_lost_the_enter(tmp_path):
    assert after_a_lost_enter(tmp_path, "Save As").action.target.name == "Save"


def test_no_other_dialog_is_confirmed_twice(tmp_path):
    with pytest.raises(GiveUp):
        after_a_lost_enter(tmp_path, "New contact")


def reach_a_form_with_no_menu_entry(folder, comes_back):
    view = StillView(folder, ("survey", "Contact", []))
    form = view.windows().pop()

    def wait_until(look, timeout_s):
        if comes_back and timeout_s and not view.windows():
            view.windows().append(form)
        return look()

    view.wait_until = wait_until
    return list(reach(Work(view, None, Experience(folder)), description_of(form), 5, may_stay=False))


def test_a_program_with_no_menu_entry_is_waited_for(tmp_path):
    assert reach_a_form_with_no_menu_entry(tmp_path, comes_back=True) == []
    with pytest.raises(GiveUp, match="is not open and has no menu entry"):
        reach_a_form_with_no_menu_entry(tmp_path, comes_back=False)
