"""Gets to the window that a step was shown in."""

import re

from rapidfuzz import fuzz

from desktop_agent.domain.actions import Ask, Focus, Launch, WaitFor
from desktop_agent.domain.descriptions import WindowDescription
from desktop_agent.domain.events import WindowNote
from desktop_agent.domain.expectations import Titled
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import folded, quoted
from desktop_agent.skills.work import Doing, Work

_SAME_DIALOG = 70
_CLEARLY_BETTER = 15
_SWITCH_AFTER_S = 1.0
_FILE_NAME = re.compile(r"[\w-]+\.[A-Za-z]\w{0,4}(?![\w.])")


def description_of(window: Window | WindowNote) -> WindowDescription:
    return WindowDescription(
        program=window.program or "unnamed", title=window.title.strip("*• "), dialog=window.is_dialog
    )


def fits(wanted: WindowDescription, window: Window | None) -> bool:
    """A main window's title follows its document, so only a dialog's title has to agree."""
    if not window or not _is_of_program(wanted, window) or window.is_dialog != wanted.dialog:
        return False
    return not (wanted.dialog and wanted.title) or _likeness(wanted, window) >= _SAME_DIALOG


def is_in(work: Work, wanted: WindowDescription | None) -> bool:
    return wanted is None or fits(wanted, work.scene.window)


def reach(work: Work, wanted: WindowDescription, patience_s: float, may_stay: bool) -> Doing[None]:
    """Starts or focuses the program, or waits for its dialog. `may_stay` keeps a window whose title has changed."""
    view = work.view
    if may_stay and is_in(work, wanted):
        return
    if not wanted.dialog and not _is_open(work, wanted):
        yield from _start(work, wanted, patience_s)
    current = work.scene.window
    if current and _is_of_program(wanted, current) and not is_in(work, wanted):
        # A dialog may be about to open or to close.
        view.wait_until(lambda: is_in(work, wanted), patience_s if wanted.dialog else _SWITCH_AFTER_S)
    best, current = view.wait_until(lambda: _best_window(work, wanted), 0), work.scene.window
    if best and not (current and best.id == current.id):
        yield from work.attempt(Move(Focus(title=best.title, program=best.program), is_probe=True, is_named=True))
    if not view.wait_until(lambda: is_in(work, wanted), patience_s if best or not wanted.dialog else 0):
        # The check keeps a picture of what is there instead.
        yield from work.attempt(Move(WaitFor(timeout_s=0), Titled(words=wanted.title or wanted.program)))
        front = work.scene.window
        instead = f"{quoted(front.title)} is in front instead" if front else "no window is open"
        raise GiveUp(f"The window {quoted(wanted.title or wanted.program)} did not come up; {instead}.")


def require_the_document(work: Work, wanted: WindowDescription, began_in: Window | None) -> Doing[None]:
    """Typing with no target must not fall into a file that only happens to be open.

    A demo in one file may be replayed in another that the person has in front. One in a new document needs a new one.
    """
    window = work.scene.window
    if not window or window.is_dialog or not wanted.title or not (file := _FILE_NAME.search(window.title)):
        return
    shown_in = _FILE_NAME.search(wanted.title)
    if shown_in and (shown_in[0] == file[0] or (began_in and began_in.id == window.id)):
        return
    question = f"The demo typed into {quoted(wanted.title)}, but {quoted(window.title)} is open. Type into that?"
    if (yield from work.attempt(Ask(question=question, choices=("yes", "no")))).value != "yes":
        raise GiveUp("Nothing was typed; open the right document and replay it again.", Outcome.STOPPED)


def _start(work: Work, wanted: WindowDescription, patience_s: float) -> Doing[None]:
    """A program with no menu entry can only be waited for: a script may be about to open it again."""
    if work.view.applications(wanted.program):
        yield from work.must(Move(Launch(program=wanted.program), is_named=True))
    elif not work.view.wait_until(lambda: _is_open(work, wanted), patience_s):
        raise GiveUp(f"{quoted(wanted.program)} is not open and has no menu entry to start it from; open it first.")


def _is_open(work: Work, wanted: WindowDescription) -> bool:
    return any(_is_of_program(wanted, one) for one in work.view.windows())


def _best_window(work: Work, wanted: WindowDescription) -> Window | None:
    """The current one, unless another's title is clearly nearer."""
    current = work.scene.window

    def merit(window: Window) -> float:
        return _likeness(wanted, window) + _CLEARLY_BETTER * bool(current and window.id == current.id)

    return max((one for one in work.view.windows() if fits(wanted, one)), key=merit, default=None)


def _is_of_program(wanted: WindowDescription, window: Window) -> bool:
    return folded(window.program or "unnamed") == folded(wanted.program)


def _likeness(wanted: WindowDescription, window: Window) -> float:
    return fuzz.ratio(folded(wanted.title), folded(window.title))
