"""Saving a document. The file on disk is the evidence, for the typing too."""

import re
from pathlib import Path

from desktop_agent.domain.actions import Ask, Click, Press, Type
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.expectations import Delivered, OnDisk, WindowCloses, WindowOpens
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.vocabulary import says
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import digest_of, squeezed
from desktop_agent.grounding.queries import controls, document_text, menu_bar, page_part, pinned
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.definition import call
from desktop_agent.skills.documents.commands import save_as_route
from desktop_agent.skills.documents.names import beside_document, file_of, is_unsaved, name_in
from desktop_agent.skills.documents.written import WRITING_S, await_file, is_whole, note_written, stamp_of
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.programs.windows import belongs_to
from desktop_agent.skills.text.document import Kind
from desktop_agent.skills.text.reader import file_text, the_document
from desktop_agent.skills.work import Doing, Edit, Work, setback

_LONGEST_STORED = 2000
_IDLE_S = 3
_DIALOG_PATIENCE_S = 15


def save(work: Work, written: str) -> Doing[None]:
    scene = work.scene
    if not (window := scene.window):
        raise GiveUp("There is no document to save; name the program to open.")
    if not written and not menu_bar(scene) and (button := _form_button(scene)):
        yield from work.prove(Click(target=pinned(button)))
        return
    content = content_of(work, window)
    path = beside_document(work, window, written) if written else (yield from _save_in_place(work, window))
    if path is None:
        yield from work.conclude(True, "The file holds the document's text already.")
        return
    if written:
        yield from _open_save_as(work, window)
        yield from name_the_file(work, window, path)
    edits = [
        edit
        for edit in work.edits
        if edit.window_id == window.id and (edit.adds or edit.removes or edit.leaves is not None)
    ]
    is_compared = content.text is not None or bool(content.digest)
    proved = [edit.subgoal for edit in edits if edit.subgoal is not None and (is_compared or not edit.leaves)]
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
        return _holding(edits[-1].leaves)
    removed = [edit.removes for edit in edits if edit.removes]
    parts = tuple(edit.adds for edit in edits if edit.adds and not any(old in edit.adds for old in removed))
    areas = [one for one in work.scene.accessible if one.role is Role.TEXT_AREA and State.READ_ONLY not in one.states]
    texts = [one.value for one in areas if one.value]
    whole = texts[0] if len(texts) == 1 and edits and all(part in texts[0] for part in parts) else None
    lacks = tuple(old for old in removed if not any(old in edit.adds for edit in edits))
    return (OnDisk(path="") if whole is None else _holding(whole)).model_copy(update={"parts": parts, "lacks": lacks})


def _holding(text: str) -> OnDisk:
    """The check is stored with the run, and a long text should not be."""
    return OnDisk(path="", text=text) if len(text) <= _LONGEST_STORED else OnDisk(path="", digest=digest_of(text))


def _open_save_as(work: Work, window: Window) -> Doing[None]:
    if window.is_dialog and says(window.title, "saves"):
        return
    route = yield from save_as_route(work)
    opener = (
        Click(target=pinned((yield from navigation.reach_entry(work, route)))) if route else Press(keys="ctrl+shift+s")
    )
    yield from work.must(Move(opener, WindowOpens(), patience_s=_DIALOG_PATIENCE_S))


def name_the_file(work: Work, window: Window, path: Path) -> Doing[None]:
    document, earlier = None if window.is_dialog else window, stamp_of(path)
    if document and name_in(document.title):
        # The old name is selected without its suffix, and a program may have taken Ctrl+A away from its fields.
        yield from work.tap("shift+end")
    step = yield from work.attempt(Type(text=str(path), replace=True))
    if not step.verdict.went_through and (fields := controls(work.scene, [Role.FIELD])):
        step = yield from work.attempt(Type(text=str(path), target=pinned(fields[0]), replace=True))
    if not step.verdict.went_through:
        raise setback(step)
    chooser = work.scene.window
    step = yield from work.attempt(Move(Press(keys="enter"), WindowCloses(), is_probe=True))
    has_complained = step.verdict is Verdict.REFUTED and step.detail.startswith("The program says")
    if has_complained and not dialogs.keep_format_button(work.scene):
        raise setback(step)
    if chooser and (now := work.scene.window) and now.id == chooser.id and now.is_dialog:
        # Enter went to a list of completions.
        yield from dialogs.confirm(work, ("Save", "Export"), WindowCloses())
    if not path.is_absolute():
        yield from dialogs.answer_follow_ups(work, document)
    elif not (yield from await_file(work, document, path, earlier, WRITING_S)):
        is_other = stamp_of(path) not in (earlier, None) and not is_whole(path)
        raise GiveUp(
            f"{path} is not of the kind that its name says; delete it." if is_other else f"{path} was not written."
        )
    note_written(work, path, earlier)


def _save_in_place(work: Work, window: Window) -> Doing[Path | None]:
    """None if the program saw no need to write."""
    path, is_an_editor = file_of(work, window), belongs_to(work, window, "text editor")
    patience_s = _IDLE_S if is_an_editor and not is_unsaved(work, window) else WRITING_S
    earlier = stamp_of(path) if path else None
    yield from work.must(Move(Press(keys="ctrl+s"), Delivered() if path else None))
    if not path and work.view.wait_until(lambda: bool(dialogs.dialog_over(work, window)) or None, 3):
        reply = yield from work.attempt(Ask(question="The document has no name yet. What should it be saved as?"))
        yield from name_the_file(work, window, path := beside_document(work, window, reply.value or ""))
        return path
    work.saved_file = path = path or Path(window.title.split(" - ")[0].strip("* "))
    work.note_undo(finally_=[call("focus", title=name_in(window.title), program=window.program), call("save")])
    if not path.is_absolute():
        work.view.wait_until(lambda: dialogs.dialog_over(work, window), 0 if path.suffix == ".txt" else 2)
        yield from dialogs.answer_follow_ups(work, window, is_in_place=True)
    elif not (yield from await_file(work, window, path, earlier, patience_s, is_in_place=True)):
        if (saved := file_text(path)) is not None and is_an_editor:
            document = yield from the_document(work)
            if document.kind is Kind.PLAIN and saved.replace("\r\n", "\n") in (document.text, f"{document.text}\n"):
                return None
        raise GiveUp(f"{path} was not written.")
    return path
