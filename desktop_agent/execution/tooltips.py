"""A target chosen by its look or its meaning is a guess until the program itself names it."""

from desktop_agent.domain.actions import Click
from desktop_agent.domain.planners import Move
from desktop_agent.domain.targets import Grounding, Target
from desktop_agent.domain.wording import folded, quoted
from desktop_agent.safety.aims import Aim
from desktop_agent.safety.controls import is_pressed

_LITERAL_SOURCES = ("accessibility", "text", "shape", "memory", "person")
_SURE = 0.8
_EMPTY_WORDS = frozenset({"the", "a", "an", "icon", "button", "in", "on", "of", "to", "toolbar", "click"})


def is_a_guess(grounding: Grounding) -> bool:
    match = grounding.match
    return match is not None and (match.source not in _LITERAL_SOURCES or match.confidence < _SURE)


def tooltip_agrees(target: Target, tooltip: str) -> bool:
    wanted = set(folded(str(target)).split()) - _EMPTY_WORDS
    return bool(wanted) and wanted <= set(folded(tooltip).split())


def doubt_about_guess(move: Move, aim: Aim, grounding: Grounding | None) -> str:
    """A reason to ask before a likeness is pressed that nothing calls what the task calls it."""
    action, control = aim.action, aim.element
    if not (isinstance(action, Click) and control and grounding and is_a_guess(grounding)):
        return ""
    if move.grounder or move.mends or action.button != "left" or not is_pressed(control, aim.scene):
        return ""
    names = [name for name in (aim.tooltip, control.name, control.description) if folded(name)]
    said = set(folded(str(action.target)).split())
    if any(tooltip_agrees(action.target, name) or set(folded(name).split()) <= said for name in names):
        return ""
    return f"It is only a guess that {quoted(names[0]) if names else 'this picture'} is what is meant"
