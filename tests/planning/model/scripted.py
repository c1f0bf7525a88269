"""The model planner on a still window. Its moves get set verdicts, and the real ledger weighs them."""

from dataclasses import dataclass, field

import numpy as np

from desktop_agent.domain.events import Planned, Step, WindowNote
from desktop_agent.domain.frames import Frame
from desktop_agent.domain.geometry import Rect
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import Approval, GiveUp, Move
from desktop_agent.domain.scenes import Reading, Scene
from desktop_agent.domain.targets import Candidate, Grounding
from desktop_agent.domain.windows import Window
from desktop_agent.execution.findings import Finding
from desktop_agent.execution.ledger import Ledger

AREA = Rect(0, 0, 600, 400)


def blank_scene(elements=(), window=None):
    frame = Frame(np.zeros((400, 600, 3), np.uint8), AREA)
    return Scene(frame, frame.bounds, lambda _: Reading(elements, 1), lambda: elements, window)


class OneWindow:
    can_be_shown = is_dry_run = False

    def __init__(self, home, elements, program="quill", is_dialog=False):
        self.home, self.elements = home, elements
        self.window = Window(1, "Notes", program, AREA, AREA, is_dialog=is_dialog)

    def look(self):
        return blank_scene(self.elements, self.window)

    def windows(self):
        return [self.window]

    def menu_paths(self):
        return ()

    def applications(self, name):
        return ()

    def wait_until(self, look, timeout_s):
        return look()

    def find(self, target, patience_s=0):
        found = [Candidate(one, 1, "text") for one in self.elements if one.name and one.name in str(target)]
        return Grounding("found" if found else "not_found", tuple(found))


@dataclass
class Played:
    moves: list = field(default_factory=list)
    outcome: Outcome | None = None
    reason: str = ""
    answer: str | None = None
    plan: tuple = ()
    approvals: list = field(default_factory=list)


def play(turns, judge=lambda move: Verdict.CONFIRMED, reply=None):
    played, ledger, step = Played(), Ledger(), None
    while True:
        try:
            turn, step = turns.send(step), None
        except StopIteration as end:
            played.outcome, played.reason = ledger.conclusion()
            played.answer = end.value and end.value.answer
            if played.outcome is Outcome.VERIFIED and end.value and end.value.when_verified:
                end.value.when_verified()
            return played
        except GiveUp as ending:
            played.outcome, played.reason = ending.outcome, ending.reason
            return played
        if not isinstance(turn, Move):
            ledger.hear(turn)
            played.plan = turn.subgoals if isinstance(turn, Planned) else played.plan
            played.approvals += [turn] * isinstance(turn, Approval)
        else:
            played.moves.append(turn)
            is_blind = turn.expect and turn.expect.kind == "delivered"
            step = Step(
                number=len(played.moves),
                subgoal=ledger.current,
                action=turn.action,
                description=turn.action.describe(),
                expected=turn.expect,
                verdict=Verdict.UNCONFIRMED if is_blind else judge(turn),
                value=reply if turn.action.kind in ("ask", "read") else None,
                window=WindowNote(title="Notes", program="quill", box=blank_scene().region),
            )
            ledger.enter(turn, step, Finding(step.verdict, step.detail))
