"""Notices a run that is getting nowhere."""

from collections import Counter
from zlib import crc32

import cv2
from cv2.typing import MatLike

from desktop_agent.domain.errors import Halt
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.frames import crop
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import Move
from desktop_agent.domain.scenes import Scene

_MOST_VISITS = 3
_MOST_IDLE_STEPS = 4
_FINGERPRINT_SIDE = 96


class ProgressWatch:
    def __init__(self, max_steps: int, is_strict: bool = False) -> None:
        """Unless the limit `is_strict`, the steps of loops and of bulk work do not count."""
        self._is_strict = is_strict
        self._is_bulk = False
        self._counted = 0
        self._max_steps = max_steps
        self._visits: Counter[tuple[str, int]] = Counter()
        self._subgoal = 0
        self._idle_steps = 0

    def begin_call(self, is_bulk: bool) -> None:
        self._is_bulk, self._visits = is_bulk, Counter()

    def allow_step(self) -> None:
        self._counted += self._is_strict or not self._is_bulk
        if self._counted > self._max_steps:
            raise Halt(Outcome.STUCK, f"The task is not done after {self._max_steps} steps; raise --max-steps.")

    def note(self, move: Move, step: Step, scene: Scene) -> None:
        if step.subgoal != self._subgoal:
            self._subgoal, self._visits = step.subgoal, Counter()
        if not move.is_probe:
            self._idle_steps = self._idle_steps + 1 if step.verdict is Verdict.NO_EFFECT else 0
        if self._idle_steps >= _MOST_IDLE_STEPS:
            raise Halt(Outcome.STUCK, f"The last {self._idle_steps} steps had no visible effect.")
        if move.is_probe or isinstance(step.expected, Delivered):  # A search passes the same menus often.
            return
        visit = (step.action.model_dump_json(), _fingerprint(scene))
        self._visits[visit] += 1
        if self._visits[visit] > _MOST_VISITS:
            raise Halt(Outcome.STUCK, f"It is going in circles: {step.description} keeps leading to the same screen.")


def _fingerprint(scene: Scene) -> int:
    picture: MatLike = crop(scene.frame.image, scene.region)
    while min(picture.shape[:2]) >= 2 * _FINGERPRINT_SIDE:  # Halving is ten times as quick as any other ratio.
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    small = cv2.resize(picture, (_FINGERPRINT_SIDE, _FINGERPRINT_SIDE), interpolation=cv2.INTER_AREA)
    return crc32((small // 4).tobytes())
