"""Saving a document. The file on disk is the evidence, for the typing too."""

import os
import re
from pathlib import Path

from desktop_agent.domain.actions import Ask, Click, Press, Type
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.expectations import Delivered, OnDisk, WindowCloses, WindowOpens
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import squeezed
from desktop_agent.grounding.queries import controls, document_text, menu_bar, page_part, pinned
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.definition import call
from desktop_agent.skills.files.places import existing_path
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.work import Doing, Edit, Work, setback

_FILE_IN_TITLE = re.compile(r"(?:^|[-—–] )[*•]?\s*([~/]?[^*—–]*?\.[A-Za-z]\w{0,4})(?= [-—–*\[(]|\s*\*?$| {2})")
_DIALOG_PATIENCE_S = 15


def save(work: Work, written: str) -> Doing[None]:
    scene = work.scene
    if not (window := scene.window):
        raise GiveUp("There is no document to save; name the program to open.")
    if not written and not menu_bar(scene) and (button := _form_button(scene)):
        yield from work.prove(Click(target=pinned(button)))
        return
    content = content_of(work, window)
    if written:
        path = destination(work, written)
        yield from _open_save_as(work, window)
        yield from name_the_file(work, window, path)
    else:
        path = yield from _save_in_place(work, window)
    work.saved_file = path
    if not written:
        work.note_undo(finally_=[call("save")])
    edits = [
        edit
        for edit in work.edits
        if edit.window_id == window.id and (edit.adds or edit.removes or edit.leaves is not None)
    ]
    is_whole = content.text is not None
    proved = [edit.subgoal for edit in edits if edit.subgoal is not None and (is_whole or not edit.leaves)]
    work.edits = [edit for edit in work.edits if edit.window_id != window.id]
    yield from work.check(content.model_copy(update={"path": str(path)}), also_proves=tuple(proved))


def _stands(edit: Edit, scene: Scene) -> bool:
    if not edit.may_be_undone or edit.leaves is not None:
        return not edit.may_be_undone
    shown = squeezed(document_text(scene))
    return squeezed(edit.adds) in shown and not (edit.removes and squeezed(edit.removes) in shown)


def _form_button(scene: Scene) -> Element | None:
    buttons = [one for one in controls(page_part(scene), [Role.BUTTON]) if re.match(r"save\b(?! as)", one.name, re.I)]
    return buttons[0] if len(buttons) == 1 else None


def content_of(work: Work, window: Window) -> OnDisk:
    """What the file must hold: all of the text, where the program reports it. Edits that were undone are dropped."""
    work.edits = [edit for edit in work.edits if edit.window_id != window.id or _stands(edit, work.scene)]
    edits = [edit for edit in work.edits if edit.window_id == window.id]
    if edits and edits[-1].leaves is not None:
        return OnDisk(path="", text=edits[-1].leaves)
    removed = [edit.removes for edit in edits if edit.removes]
    parts = tuple(edit.adds for edit in edits if edit.adds and not any(old in edit.adds for old in removed))
    areas = [one for one in work.scene.accessible if one.role is Role.TEXT_AREA and State.READ_ONLY not in one.states]
    texts = [one.value for one in areas if one.value]
    whole = texts[0] if len(texts) == 1 and edits and all(part in texts[0] for part in parts) else None
    lacks = tuple(old for old in removed if not any(old in edit.adds for edit in edits))
    return OnDisk(path="", text=whole, parts=parts, lacks=lacks)


def destination(work: Work, written: str) -> Path:
    path = work.path(written)
    if len(path.parts) > 1 and not path.is_absolute():
        path = (existing_path(work, f"{path.parent}/") or work.view.home / path.parent) / path.name
    if path.is_absolute() and not os.path.isdir(path.parent):  # noqa: PTH112  Path.is_dir raises on an overlong name.
        raise GiveUp(f"The folder {path.parent} does not exist, so nothing was saved; make it or choose another.")
    if os.path.isdir(path) and path.is_absolute():  # noqa: PTH112
        raise GiveUp(f"{path} is a folder; add a name for the file.")
    return path


def _open_save_as(work: Work, window: Window) -> Doing[None]:
    if window.is_dialog and re.search(r"\bsave\b", window.title, re.IGNORECASE):
        return
    route = yield from navigation.route_to(work, "Save As", likely=["File"])
    opener = (
        Click(target=pinned((yield from navigation.reach_entry(work, route)))) if route else Press(keys="ctrl+shift+s")
    )
    yield from work.must(Move(opener, WindowOpens(), patience_s=_DIALOG_PATIENCE_S))


def name_the_file(work: Work, window: Window, path: Path) -> Doing[None]:
    document = None if window.is_dialog else window
    if document and _FILE_IN_TITLE.search(document.title):
        # The old name is selected without its suffix, and a program may have taken Ctrl+A away from its fields.
        yield from work.tap("shift+end")
    step = yield from work.attempt(Type(text=str(path), replace=True))
    if not step.verdict.went_through and (fields := controls(work.scene, [Role.FIELD])):
        step = yield from work.attempt(Type(text=str(path), target=pinned(fields[0]), replace=True))
    if not step.verdict.went_through:
        raise setback(step)
    step = yield from work.attempt(Move(Press(keys="enter"), WindowCloses(), is_probe=True))
    has_complained = step.verdict is Verdict.REFUTED and step.detail.startswith("The program says")
    if has_complained and not dialogs.keep_format_button(work.scene):
        raise setback(step)
    if step.window and (now := work.scene.window) and now.title == step.window.title and now.is_dialog:
        # Enter went to a list of completions.
        yield from dialogs.confirm(work, ("Save", "Export"), WindowCloses())
    yield from dialogs.answer_follow_ups(work, document)


def _save_in_place(work: Work, window: Window) -> Doing[Path]:
    path = file_of(work, window)
    yield from work.must(Move(Press(keys="ctrl+s"), Delivered() if path else None))
    if path:
        work.view.wait_until(lambda: dialogs.dialog_over(work, window), 0 if path.suffix == ".txt" else 1)
        yield from dialogs.answer_follow_ups(work, window)
        return path
    if not work.view.wait_until(lambda: dialogs.dialog_over(work, window), 3):
        return Path(window.title.split(" - ")[0].strip("* "))
    reply = yield from work.attempt(Ask(question="The document has no name yet. What should it be saved as?"))
    path = destination(work, reply.value or "")
    yield from name_the_file(work, window, path)
    return path


def file_of(work: Work, window: Window) -> Path | None:
    """The file that the title names."""
    found = _FILE_IN_TITLE.search(window.title)
    return (existing_path(work, found[1].strip()) or work.path(found[1].strip())) if found else None
