"""Turns what happened in a move into the Step that is stored."""

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from desktop_agent.domain.actions import Ask
from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.elements import Element, State
from desktop_agent.domain.events import Match, Step, Timings, WindowNote
from desktop_agent.domain.frames import Image
from desktop_agent.domain.planners import Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.sensitive import SECRET_WORD
from desktop_agent.domain.told_passwords import notice_password_fields
from desktop_agent.execution.findings import Finding, Trace
from desktop_agent.execution.passwords import holds_a_secret
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.perception.privacy import shareable_elements, shareable_picture

KeepFrame = Callable[[Image], str]
"""Stores a picture and gives its name."""

_LONGEST_STORED_VALUE = 500
_MOST_STORED_CHANGES = 20


def record_step(number: int, subgoal: int, move: Move, trace: Trace, finding: Finding, keep: KeepFrame) -> Step:
    before, after = trace.before, trace.after or trace.before
    found = trace.grounding.match if trace.grounding else None
    match = None
    if found and trace.grounding:
        match = Match(
            element=_slim(found.element),
            confidence=round(found.confidence, 3),
            source=found.source,
            model_version=trace.grounding.model_version,
        )
    spans = [round(end - start, 3) for start, end in pairwise([*trace.marks, time.monotonic()])]
    action, detail, window = move.action.describe(), finding.detail, _note(before)
    if holds_a_secret(move.action) and trace.input_began:  # What was read back may be a part of it, or a misreading.
        detail = f"Typing the secret was {finding.verdict.replace('_', ' ')}."
    if window and window.is_private and finding.value:
        secrecy().withhold(finding.value)
    if isinstance(move.action, Ask) and finding.value and not move.action.choices and SECRET_WORD.search(action):
        secrecy().hide(finding.value)
    notice_password_fields(before.known)
    elements = before.known
    for element in (*elements, *after.known):
        secrecy().notice(f"{element.name}\n{element.value or ''}")
    if secrecy().may_show:  # Only what has been read can be blanked.
        _ = before.elements, after.elements
    return Step(
        number=number,
        subgoal=subgoal,
        action=move.action,
        description=f"Check that {move.expect}" if action == "Check" and move.expect else action,
        expected=trace.expected,
        verdict=finding.verdict,
        detail=detail,
        value=finding.value,
        window=window,
        match=match,
        tooltip=trace.tooltip,
        before=keep(shareable_picture(before)),
        after=keep(shareable_picture(after)),
        changed=tuple(changed_boxes(before.frame, after.frame)[:_MOST_STORED_CHANGES]),
        elements=tuple(map(_slim, shareable_elements(elements, before))),
        scale=before.scale if before.pixels_were_read else None,
        timings=Timings(
            plan_s=round(trace.plan_s, 3), **dict(zip(("locate_s", "act_s", "verify_s"), spans, strict=False))
        ),
    )


def _slim(element: Element) -> Element:
    value = None if State.PASSWORD in element.states else element.value
    return replace(element, words=(), value=value and secrecy().redact(value)[:_LONGEST_STORED_VALUE])


def _note(scene: Scene) -> WindowNote | None:
    if not (window := scene.window):
        return None
    facts = {"is_dialog": window.is_dialog, "is_private": secrecy().is_private(window)}
    return WindowNote(title=window.title, program=window.program, box=to_box(window.area, scene.frame), **facts)
