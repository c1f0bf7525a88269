"""Input that loses work although no program asks: typing over a whole document, or closing a filled page."""

from rapidfuzz import fuzz

from desktop_agent.domain.actions import Click, Press, Type
from desktop_agent.domain.elements import TAKES_TYPING, Role, State
from desktop_agent.domain.policy import Deed, Risk
from desktop_agent.domain.vocabulary import says
from desktop_agent.domain.wording import quoted, squeezed
from desktop_agent.grounding.queries import document_text, page_part
from desktop_agent.safety.aims import Aim, Concern
from desktop_agent.safety.keyboard_focus import KeyboardFocus, reported_focus
from desktop_agent.skills.programs.calculator import is_calculator

_REMOVES_A_SELECTION = frozenset({"delete", "backspace", "enter", "space", "ctrl+x", "ctrl+v", "shift+insert"})
_LEAVES_A_PAGE = frozenset({"ctrl+w", "ctrl+f4", "ctrl+shift+w", "ctrl+q", "ctrl+shift+q", "alt+f4", "f5", "ctrl+r"})
_ONE_LINE = (Role.FIELD, Role.SPIN_BOX, Role.DROP_DOWN)
_LEAST_KEPT = 90
_MOST_COMPARED = 20_000


def concern_of_replacing(aim: Aim, focus: KeyboardFocus, own_text: str) -> Concern | None:
    """For an editor's main window. `own_text` is all that the run has typed there, which is no loss."""
    scene = aim.scene
    if not _replaces_all(aim, focus) or is_calculator(scene):
        return None
    if (field := aim.element if isinstance(aim.action, Type) else None) is None:
        field = reported_focus(scene) or focus.control
    if field and field.role in _ONE_LINE:
        return None
    is_a_sheet = any(one.role is Role.TABLE for one in scene.accessible)
    text, new = document_text(scene), aim.action.text if isinstance(aim.action, Type) else ""
    if field and field.source == "accessibility" and field.role is Role.TEXT_AREA and field.value == "" and not text:
        return None
    if not is_a_sheet and any(_is_kept(text, kept) for kept in (new, own_text)):
        return None
    start = f", which begins {quoted(text.strip(), 40)}" if text.strip() and not is_a_sheet else ""
    return Concern(Risk(Deed.DELETE, f"This removes all that the document holds{start}"))


def concern_of_leaving(aim: Aim) -> Concern | None:
    """For a browser."""
    action, scene = aim.action, aim.scene
    if isinstance(action, Click) and aim.element and says(aim.tooltip or aim.element.title, "leaves_a_page"):
        page = page_part(scene)
        if page.region.contains(aim.element.box.center) and not scene.popups:
            return None
    elif not (isinstance(action, Press) and action.keys in _LEAVES_A_PAGE):
        return None
    # A browser may report its bars and not its page.
    fields = [
        one for one in page_part(scene).elements if one.role in TAKES_TYPING and State.READ_ONLY not in one.states
    ]
    fields = [one for one in fields if (one.value or "").strip() not in ("", one.description)]
    filled = [one for one in fields if not says(f"{one.name} {one.label} {one.description}", "searches")]
    if not filled:
        return None
    return Concern(Risk(Deed.DISCARD, "This discards what is filled in on the page"), filled[0])


def _replaces_all(aim: Aim, focus: KeyboardFocus) -> bool:
    match action := aim.action:
        case Type() if aim.element:
            return action.replace and aim.element.role is Role.TEXT_AREA
        case Type():
            return focus.has_all_selected or (action.replace and not focus.may_be_in_a_bar)
        case Press():
            return focus.has_all_selected and (action.keys in _REMOVES_A_SELECTION or len(action.keys) == 1)
    return False


def _is_kept(text: str, within: str) -> bool:
    old, new = squeezed(text), squeezed(within)
    if old in new:
        return True
    return len(old) <= len(new) <= _MOST_COMPARED and fuzz.partial_ratio(old, new) >= _LEAST_KEPT
