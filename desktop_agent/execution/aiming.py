"""Finds where an input is to go."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from desktop_agent.domain.actions import Drag, Hover, Scroll, Type
from desktop_agent.domain.coordinates import to_pixel, to_point
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.geometry import Pixel, Point
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import quoted
from desktop_agent.execution.findings import Attempt, Finding, Trace, not_located
from desktop_agent.execution.guard import Guard
from desktop_agent.execution.sight import Sight
from desktop_agent.execution.wheel import wheel_place
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.safety.aims import Aim
from desktop_agent.safety.stop import Stop

_MOST_RELOCATIONS = 3
_REDRAWN_SHARE = 0.25
_ENABLING_S = 2.0


@dataclass(frozen=True)
class Aimed:
    attempt: Attempt
    points: Sequence[Point]
    """Where the action's targets are."""
    aim: Aim

    @property
    def touched(self) -> Sequence[Point]:
        """With the place where a drag lets go."""
        if not isinstance(drag := self.aim.action, Drag):
            return self.points
        return [*self.points, Point(self.points[-1].x + drag.offset[0], self.points[-1].y + drag.offset[1])]


class Aiming:
    def __init__(self, sight: Sight, guard: Guard, stop: Stop) -> None:
        self._stop = stop
        self._sight = sight
        self._guard = guard
        self._before_menus: Scene | None = None

    def aim(self, move: Move, trace: Trace) -> Aimed | Finding:
        """A button is often enabled only a moment after the form is filled in, and reported so later still."""
        for _ in self._stop.polls(min(move.patience_s, _ENABLING_S)):
            aimed = self._aim_once(move, trace)
            if not (isinstance(aimed, Finding) and aimed.verdict is Verdict.REFUTED):
                break
            self._sight.forget()
        return aimed

    def _aim_once(self, move: Move, trace: Trace) -> Aimed | Finding:
        """Find the targets, again if they moved while they were being looked for."""
        action = move.action
        self._guard.bring_work_forward()
        for relocation in range(_MOST_RELOCATIONS):
            found: list[Element] = []
            trace.before, trace.grounding = self._sight.look(), None
            for target in reversed(action.targets):
                trace.before, trace.grounding = self._sight.locate(target, move.patience_s, move.grounder)
                if not trace.grounding.match:
                    return not_located(target, trace.grounding)
                found.insert(0, trace.grounding.match.element)
            scene = trace.before
            if not isinstance(move.expect, Delivered):
                scene.accessible  # noqa: B018  Read now: after the input it would describe the next screen.
            latest = self._sight.look()
            restless = changed_boxes(scene.frame, latest.frame, scene.region)
            same_layers = (latest.window, latest.popups) == (scene.window, scene.popups)
            has_moved = any(one.box.share_inside(moving) > 0.5 for one in found for moving in restless)
            # Only once, since a film never comes to rest.
            is_being_drawn = not relocation and any(box.area > _REDRAWN_SHARE * scene.region.area for box in restless)
            if same_layers and not has_moved and not is_being_drawn:
                break
            self._sight.settled()
        element = found[0] if found else None
        is_refused = element and State.DISABLED in element.states and element.source == "accessibility"
        if element and is_refused and not isinstance(action, Hover):
            return Finding(Verdict.REFUTED, f"{quoted(element.title)} is disabled.")
        pixels = [one.box.center for one in found]
        if isinstance(action, Scroll):
            if not (place := wheel_place(action, scene, element)):
                return Finding(Verdict.NOT_FOUND, "The wheel would change a control's value here; say what to scroll.")
            pixels = [place]
        if element and element.role is Role.SPIN_BOX and isinstance(action, Type):  # Its buttons fill the right.
            pixels = [Pixel(element.box.left + element.box.width // 4, pixels[0].y)]
        windows = frozenset(window.id for window in self._sight.windows())
        self._before_menus = self._before_menus if scene.popups else scene
        attempt = Attempt(action, scene, windows, element, restless=tuple(restless), before_menus=self._before_menus)
        aimed = Aimed(attempt, [to_point(pixel, scene.frame) for pixel in pixels], Aim(action, scene, element))
        return (
            replace(aimed, aim=replace(aimed.aim, onto=_dropped_on(aimed, found)))
            if isinstance(action, Drag)
            else aimed
        )


def _dropped_on(aimed: Aimed, found: Sequence[Element]) -> Element | None:
    if aimed.touched[-1] == aimed.points[-1]:
        return found[-1]
    scene = aimed.aim.scene
    end = to_pixel(aimed.touched[-1], scene.frame)
    under = [one for one in scene.known if one.name and one.box.grown(one.box.height // 2).contains(end)]
    return min(under, key=lambda one: one.box.area, default=None)
