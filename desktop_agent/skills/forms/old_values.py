"""What a control held before it was set, so that a run can be undone."""

from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.skills.controls.lookup import Found
from desktop_agent.skills.definition import call
from desktop_agent.skills.work import Doing, Work

RESTORE = "restore_field"
UNDO = "Only a value that the program reported can be put back, and only until the form may have been sent"
NOT_KNOWN = "Its old value is not known"
_LONGEST = 2000


def value_of(control: Element) -> str | None:
    """None unless the program reports it."""
    if control.source != "accessibility" or State.PASSWORD in control.states or control.role is Role.RADIO:
        return None
    if control.role is Role.CHECK_BOX:
        return "yes" if State.CHECKED in control.states else "no"
    if control.role is Role.DROP_DOWN and not control.value:
        return control.name if control.label and control.name not in ("", control.label) else None
    return control.value if control.role is not Role.TEXT_AREA else None  # A long text is reported only in part.


def keeping_old_value(work: Work, found: Found, new: str, setting: Doing[None]) -> Doing[None]:
    """One call may set several controls, and can be taken back only if each can."""
    noted = (one for one in work.changes[work.first_change :] if one and one.why_final != UNDO)
    earlier = next(noted, None)
    control, window = found.element, found.settings_of or work.scene.window
    old, label = value_of(control), control.label or control.name
    work.note_undo(why_final="It did not come to its end")
    yield from setting
    old = None if secrecy().is_secret_in(old or "") else old
    if window and label and old is not None and len(old + new) <= _LONGEST and (not earlier or earlier.undo):
        undo = call(RESTORE, program=window.program, title=window.title, field=label, now=new, before=old)
        work.note_undo(undo, *(earlier.undo if earlier else ()))
    else:
        work.note_undo(why_final=NOT_KNOWN)
