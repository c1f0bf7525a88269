"""A plugin's planner or grounder function, as the part that the loop takes."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial

from desktop_agent.domain.additions import Additions, call_with, naming_faults
from desktop_agent.domain.errors import AgentError
from desktop_agent.domain.events import Planned, SubgoalStarted
from desktop_agent.domain.planners import Finish, GiveUp, Move, Moves, View
from desktop_agent.domain.plugin_thread import PluginThread
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Grounding, Target
from desktop_agent.skills.plugins.lent_view import LentView, lent_scene

_IF_SLOW = "; raise model_timeout_s if it needs more"


@dataclass(frozen=True)
class PluginPlanner:
    """It holds a name and no function, since a part outlives a run and the plugin may have been loaded again."""

    name: str
    model: str | None
    limit_s: float

    def work(self, goal: str, view: View) -> Moves:
        added = Additions.loaded.planners[self.name]
        step = None
        with PluginThread(added.plugin, self.limit_s) as thread:
            with naming_faults(added.plugin):
                moves = call_with(added.part, {"model": self.model}, goal, LentView(view, thread))
                thread.tidying.enter_context(closing(moves))
            try:
                while True:
                    with naming_faults(added.plugin, _IF_SLOW):
                        turn = thread.call(partial(moves.send, step) if step else partial(next, moves))
                        if not isinstance(turn, Move | Planned | SubgoalStarted):
                            kind = type(turn).__name__
                            raise TypeError(f"a planner yields Move, Planned or SubgoalStarted, not {kind}")
                    step = yield turn
            except StopIteration as end:
                answer = end.value
        return answer if isinstance(answer, Finish) else Finish(None if answer is None else str(answer))


@dataclass(frozen=True)
class PluginGrounder:
    name: str
    model: str | None
    limit_s: float

    def locate(self, target: Target, scene: Scene) -> Grounding:
        added = Additions.loaded.grounders[self.name]
        try:
            with PluginThread(added.plugin, self.limit_s) as thread, naming_faults(added.plugin, _IF_SLOW):
                lent = lent_scene(scene, thread)
                answer = thread.call(lambda: call_with(added.part, {"model": self.model}, target, lent))
                if not isinstance(answer, Grounding) or (answer.status == "found" and not answer.candidates):
                    raise TypeError("a grounder returns a Grounding, with a candidate if it found one")
        except GiveUp as fault:  # A planner would take that for a miss, and `locate` has no loop to catch it.
            raise AgentError(fault.reason) from fault
        return answer
