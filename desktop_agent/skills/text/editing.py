"""Turns a document's text into another by keys alone, so that nothing hangs on the editor's own commands."""

import re
import unicodedata
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Annotated

from desktop_agent.domain.actions import Click, Press, Type
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.expectations import Delivered, HasValue
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.text_moves import DocumentCheck, DocumentEntry
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import squeezed
from desktop_agent.grounding.queries import document_text, menu_bar, pinned, reported_document
from desktop_agent.skills.definition import Effect, Mark, skill
from desktop_agent.skills.documents.save_dialog import file_of
from desktop_agent.skills.tables.cells import name_box
from desktop_agent.skills.work import Doing, Work

LONGEST_TEXT = 20_000
MOST_CHANGES = 30
_LARGEST_FILE_BYTES = 300_000
_MOST_PRESSES = 500
_MOST_TOKENS_COMPARED = 3000
_LEAST_AGREEMENT = 0.9
_MARKUP = ("<", "{\\rtf")
_UNSAVED = re.compile(r"[*•●]|modified", re.IGNORECASE)
_SELECT_ALL = Press(keys="ctrl+a")

Change = tuple[int, int, str]


def known_text(work: Work) -> str | None:
    """The whole text, if it can be edited by keys."""
    text = whole_text(work)
    if not text or len(text) > LONGEST_TEXT:
        return None
    # Pixels do not tell where the caret is, so every arrow key has to move it by exactly one character.
    return text if reported_document(work.scene) or all(map(takes_one_press, set(text))) else None


def whole_text(work: Work) -> str | None:
    """All of the document, exactly: as the program reports it, or else from its file while the two agree."""
    scene = work.scene
    if not scene.window or scene.window.is_dialog or not menu_bar(scene) or name_box(scene):
        return None
    if any(one.role is Role.TEXT_AREA for one in scene.accessible):
        return area.value if (area := reported_document(scene)) else None
    return _text_behind_pixels(work, scene)


def is_unsaved(work: Work, window: Window) -> bool:
    return any(edit.window_id == window.id for edit in work.edits) or bool(_UNSAVED.search(window.title))


def _text_behind_pixels(work: Work, scene: Scene) -> str | None:
    edits = [edit for edit in work.edits if scene.window and edit.window_id == scene.window.id]
    text = edits[-1].leaves if edits and not edits[-1].may_be_undone else None
    if scene.window and not is_unsaved(work, scene.window) and (path := file_of(work, scene.window)):
        with suppress(OSError, UnicodeError):
            is_small = path.is_absolute() and path.is_file() and path.stat().st_size <= _LARGEST_FILE_BYTES
            text = path.read_text(encoding="utf-8-sig") if is_small else None
    return text if text and _is_on_show(text, scene) else None


def takes_one_press(letter: str) -> bool:
    is_plain = unicodedata.category(letter)[0] not in "MC" and unicodedata.bidirectional(letter) not in ("R", "AL")
    return letter in "\n\t" or (is_plain and ord(letter) <= 0xFFFF)


def _is_on_show(text: str, scene: Scene) -> bool:
    whole, rows = squeezed(text), [squeezed(row) for row in document_text(scene).splitlines()]
    if whole.startswith(_MARKUP) and not any(mark in row for row in rows for mark in _MARKUP):
        return False  # A word processor shows the words of such a file, and not its text.
    blocks = (
        SequenceMatcher(None, row, whole, autojunk=False).get_matching_blocks() for row in rows if row not in whole
    )
    found = sum(len(row) for row in rows if row in whole) + sum(
        one.size for row in blocks for one in row if one.size > 1
    )
    return found >= _LEAST_AGREEMENT * sum(map(len, rows)) > 0


@skill(
    says="Change the text to {new}",
    effect=Effect.CHANGES,
    proof="It is read back",
    undo="It is the editor's to undo",
    examples={},
    is_listed=False,
)
def rewrite_text(work: Work, old: Annotated[str, Mark.HIDDEN], new: str) -> Doing[None]:
    """Turn the document from the one text into the other."""
    changes, area = changes_between(old, new), reported_document(work.scene)
    if len(changes) > MOST_CHANGES:
        raise GiveUp(f"That is {len(changes)} changes, and I make at most {MOST_CHANGES}; ask for fewer at a time.")
    if area and State.FOCUSED not in area.states:
        yield from work.must(Move(Click(target=pinned(area)), Delivered()))
    if not area:  # The keys count their way through this text, and Undo has to lead back to it.
        before = yield from work.must(DocumentCheck(_SELECT_ALL, Delivered(), holds=old))
        if before.verdict is not Verdict.CONFIRMED:
            yield from work.ask_first("I cannot read this document back, so I could not check the change.")
    yield from work.tap("ctrl+home")
    at = 0
    for start, end, put in changes:
        yield from _press(work, "right", old[at:start])
        yield from _press(work, "shift+right", old[start:end])
        yield from work.must(DocumentEntry(Type(text=put), Delivered())) if put else work.tap("backspace")
        at = end
    work.note_edit(leaves=new)
    most_undos = min(2 * len(changes) + sum(len(put) for *_, put in changes), 2 * MOST_CHANGES)
    if area:
        yield from _confirm_or_undo(work, old, new, most_undos)
    elif before.verdict is Verdict.CONFIRMED:
        check = DocumentCheck(_SELECT_ALL, Delivered(), holds=new, otherwise=old, most_undos=most_undos)
        if (after := (yield from work.prove(check))).verdict is not Verdict.CONFIRMED:
            raise GiveUp(f"{after.detail} Check it before you save.")


def changes_between(old: str, new: str) -> list[Change]:
    """In order, each as the part of the old text that goes and what comes in its place."""
    before, after = (re.findall(r"\w+|\W", text) for text in (old, new))
    if len(before) > _MOST_TOKENS_COMPARED:
        before, after = (text.splitlines(keepends=True) for text in (old, new))
    changes: list[Change] = []
    for kind, first, last, new_first, new_last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        start, end, typed = (
            len("".join(before[:first])),
            len("".join(before[:last])),
            "".join(after[new_first:new_last]),
        )
        if kind != "equal" and changes and len(kept := old[changes[-1][1] : start]) < 2:
            changes[-1] = (changes[-1][0], end, changes[-1][2] + kept + typed)
        elif kind != "equal":
            changes.append((start, end, typed))
    return changes


def _press(work: Work, keys: str, across: str) -> Doing[None]:
    count = sum(not unicodedata.combining(letter) for letter in across)
    for done in range(0, count, _MOST_PRESSES):
        yield from work.tap(keys, min(count - done, _MOST_PRESSES))


def _confirm_or_undo(work: Work, old: str, new: str, most_undos: int) -> Doing[None]:
    def area_holding(text: str) -> Element | None:
        areas = [one for one in work.scene.accessible if one.role is Role.TEXT_AREA]
        return next((one for one in areas if (one.value or "") == text), None)

    if area := work.view.wait_until(lambda: area_holding(new), 10):
        yield from work.check(HasValue(target=pinned(area), value=new))
        return
    for _ in range(most_undos):
        if work.view.wait_until(lambda: area_holding(old), 0.3):
            raise GiveUp("The text did not come out as it should, so I undid the change; make it by hand.")
        yield from work.tap("ctrl+z")
    raise GiveUp("The text did not come out as it should, and Undo did not bring it back; check it before you save.")
