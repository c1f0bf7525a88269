"""Completing, confirming and leaving dialogs."""

import re
from collections.abc import Sequence

from desktop_agent.domain.actions import Click, Press
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Expectation, WindowCloses
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.vocabulary import says
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.queries import all_words, button_among, pinned, reported_or_seen, same_row
from desktop_agent.skills.work import Doing, Work

CONFIRMING = ("OK", "Apply", "Done", "Submit", "Save", "Create", "Go", "Jump to", "Continue", "Select", "Yes")
LEAVING = ("Close", "Cancel")
_KEEP_FORMAT = re.compile(r"^(?:use|keep) .*format", re.IGNORECASE)
_OWN_FORMAT = re.compile(r"(?<![A-Z])[O0]DF|\b(?i:default)\b")
_EXPORT = re.compile(r"e(?:x|ks|s)port|[эе]кспорт|导出|匯出|エクスポート|내보내|dışa", re.IGNORECASE)
_OPTIONS = re.compile(r"op[tcç]|settings|einstellungen", re.IGNORECASE)
_LONGEST_LABEL = 45
_MOST_FOLLOW_UPS = 4


def dialog_over(work: Work, window: Window | None) -> Window | None:
    """The dialog that is being worked in, if it came up over this window."""
    current = work.scene.window
    return current if current and current.is_dialog and (not window or current.id != window.id) else None


def confirm(
    work: Work, names: Sequence[str] = (), expect: Expectation | None = None, proves: bool = False
) -> Doing[Step]:
    """Press the first of these buttons that there is, or else the usual one, or else Enter."""
    button = button_among(work.scene, [*names, *CONFIRMING])
    action = Click(target=pinned(button)) if button else Press(keys="enter")
    return (yield from work.attempt(Move(action, expect, proves=proves)))


def leave(work: Work, proves: bool = False) -> Doing[Step]:
    """Close the dialog without agreeing to anything."""
    step = yield from work.attempt(Move(Press(keys="escape"), WindowCloses(), proves=proves, patience_s=2))
    if not step.verdict.went_through and (
        button := button_among(work.scene, LEAVING) or button_saying(work.scene, "closes")
    ):
        step = yield from work.must(Move(Click(target=pinned(button)), WindowCloses(), proves=proves))
    return step


def leave_all_over(work: Work, window: Window | None) -> Doing[None]:
    for _ in range(_MOST_FOLLOW_UPS):
        if dialog_over(work, window):
            yield from leave(work)


def answer_follow_ups(work: Work, window: Window | None, is_in_place: bool = False) -> Doing[None]:
    """The questions that saving raises. Any other is put to the person.

    A document that is saved in place overwrites something only if someone else has changed its file.
    """
    for _ in range(_MOST_FOLLOW_UPS):
        if not (dialog := dialog_over(work, window)):
            return
        scene = work.scene
        words = all_words(scene)
        if says(words, "warnings", "overwrite") or says(words, "deeds", "overwrite"):
            button = button_saying(scene, "deeds", "overwrite") or button_saying(scene, "agrees")
            if is_in_place or not button:
                raise question_in(scene)
            yield from work.must(Move(Click(target=pinned(button)), WindowCloses()))
        elif keep := keep_format_button(scene):
            yield from work.attempt(Move(Click(target=pinned(keep)), WindowCloses()))
        elif names_an_export(dialog.title) or _OPTIONS.search(dialog.title):
            yield from confirm(work, ("Export",), WindowCloses())
        elif work.view.wait_until(lambda: not dialog_over(work, window), 2):
            return
        else:
            raise question_in(scene)


def names_an_export(words: str) -> bool:
    return bool(_EXPORT.search(words))


def button_saying(scene: Scene, *place: str) -> Element | None:
    """One whose label is in that list of words.yaml, in any language."""
    labels = [one.name for one in reported_or_seen(scene) if len(one.name.split()) <= 2 and says(one.name, *place)]
    return button_among(scene, [one for one in reversed(labels) if not one.endswith(("?", "？"))])


def keep_format_button(scene: Scene) -> Element | None:
    """The file's extension has named the format, so the offer of the program's own is passed over."""
    labels = [
        one for one in reported_or_seen(scene) if 3 < len(one.name) < _LONGEST_LABEL and one.role is not Role.CHECK_BOX
    ]
    own = max((one for one in labels if _OWN_FORMAT.search(one.name)), key=lambda one: one.box.top, default=None)
    others = [one for one in labels if not _OWN_FORMAT.search(one.name)]
    beside = [one for one in others if own and one.role is own.role and same_row(one.box, own.box)]
    return next((one for one in others if _KEEP_FORMAT.match(one.name)), beside[0] if len(beside) == 1 else None)


def is_a_notice(scene: Scene) -> bool:
    """It has an OK, and leaves no choice."""
    has_a_choice = button_saying(scene, "cancels") or button_saying(scene, "declines") or "?" in all_words(scene)
    return bool(button_among(scene, ("OK",))) and not has_a_choice


def question_in(scene: Scene) -> GiveUp:
    words = " ".join(one.name for one in reported_or_seen(scene) if one.role is Role.TEXT)
    title = scene.window.title if scene.window else ""
    return GiveUp(f"The program asks {quoted(words or title, 200)}; answer it and try again.", Outcome.NEEDS_ANSWER)
