"""Reads the open document whole, by selecting and copying it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from desktop_agent.domain.actions import Click, Press
from desktop_agent.domain.elements import Role, State
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.text_moves import Copied, Copy, Keys
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.values import NotKnown
from desktop_agent.grounding.queries import editable, pinned, reported_document
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.documents.names import file_of, is_unsaved
from desktop_agent.skills.programs.windows import belongs_to
from desktop_agent.skills.slides.pane import click_at, read_deck
from desktop_agent.skills.text.document import Document, Kind, Line
from desktop_agent.skills.text.html_formats import with_formats
from desktop_agent.skills.text.odf import EMBEDDED, read_package
from desktop_agent.skills.work import Doing, Work, setback

LONGEST_TEXT = 10_000_000
_HTML = "text/html"
RICH_FORMATS = (EMBEDDED, _HTML, "text/rtf")
TO_THE_START: Keys = (("ctrl+home", 3),)
"""In a table the first presses go to the start of the cell and of the table."""
ALL: Keys = (*TO_THE_START, ("ctrl+shift+end", 3))
"""Ctrl+A is another command in some languages, and takes only the cell in a table."""
_OTHER_THINGS = {"spreadsheet": "a table", "file manager": "a folder", "browser": "a page"}
_BUSY_S = 5.0


def key_of(work: Work) -> str:
    return f"document {window.id if (window := work.scene.window) else ''}"


def the_document(work: Work) -> Doing[Document]:
    """As the plan has left it so far."""
    if (known := work.things.get(key_of(work))) is not None:
        return known  # type: ignore[no-any-return]
    window = work.scene.window
    if window and window.is_dialog and not work.view.is_dry_run and not editable(work.scene):
        yield from dialogs.leave(work)  # A tip or a notice.
        window = work.scene.window
    if not window or window.is_dialog:
        raise GiveUp("No document is in front; open one, or close the dialog over it.")
    for kind, thing in _OTHER_THINGS.items():
        if belongs_to(work, window, kind) and not belongs_to(work, window, "word processor"):
            raise GiveUp(f"{quoted(window.title)} shows {thing}, and this step is for a text or for slides.")
    if not work.view.is_dry_run:
        return (yield from read_again(work, is_first=True))
    if (text := text_without_input(work, window)) is None:
        raise NotKnown
    return Document.of(text)


def read_again(work: Work, is_first: bool = False, may_be_empty: bool = True) -> Doing[Document]:
    window = work.scene.window
    if belongs_to(work, window, "presentation") and not belongs_to(work, window, "word processor"):
        return work.note_read(key_of(work), (yield from read_deck(work)))
    copied = yield from _copy_all(work, is_sure=not is_first, patience_s=0 if may_be_empty else _BUSY_S)
    if is_first and "\n" not in (copied.text or ""):  # That may have been a search bar, or a terminal.
        yield from _enter_text(work)
        copied = yield from _copy_all(work, is_sure=True, patience_s=1.5)
    if copied.text is None and not copied.formats:
        is_a_processor = belongs_to(work, window, "word processor")
        if is_first and not (is_a_processor or belongs_to(work, window, "text editor") or _has_a_text_area(work)):
            raise GiveUp("I find no text here that can be selected and copied; open the document first.")
        empty = Document((Line(""),), Kind.OUTLINED) if is_a_processor else Document(())
        return work.note_read(key_of(work), empty)
    if len(copied.text or "") > LONGEST_TEXT:
        raise GiveUp(f"The document has over {LONGEST_TEXT:,} characters, which is more than I work on; split it.")
    document = _document_of(work, copied)
    if document.lines and document.lines[0].is_in_a_cell:
        document = yield from _beyond_first_table(work)
    return work.note_read(key_of(work), document)


def _beyond_first_table(work: Work) -> Doing[Document]:
    """A selection that starts in a table stays there. Select All does not, and adds an empty line before it."""
    document = _document_of(work, (yield from _copy_all(work, True, _BUSY_S, (*TO_THE_START, ("ctrl+a", 3)))))
    if document.kind is not Kind.OUTLINED:
        raise GiveUp("I cannot select all of a document that starts with a table; put an empty line before that.")
    return replace(document, lines=document.lines[0 if document.lines[0].is_in_a_cell else 1 :])


def _copy_all(work: Work, is_sure: bool, patience_s: float, keys: Keys = ALL) -> Doing[Copied]:
    move = Copy(
        Press(keys="ctrl+c"), Delivered(), selecting=keys, leaving=TO_THE_START, formats=RICH_FORMATS,
        wants_one_format=True, is_in_a_document=is_sure, patience_s=patience_s, is_probe=True,
    )  # fmt: skip
    if (step := (yield from work.attempt(move))).verdict is Verdict.NOT_FOUND and is_sure:
        raise setback(step)
    return move.copied


def _enter_text(work: Work) -> Doing[None]:
    if (area := reported_document(work.scene)) and area.box.area > work.scene.region.area / 8:
        if State.FOCUSED not in area.states:
            yield from work.must(Move(Click(target=pinned(area)), Delivered(), is_probe=True))
        return
    yield from click_at(work, 0.6, 0.45)  # Side panes are on the left, and terminals below.
    yield from work.tap("escape")  # The click may have selected a picture.


def _has_a_text_area(work: Work) -> bool:
    return any(one.role is Role.TEXT_AREA for one in work.scene.accessible)


def _document_of(work: Work, copied: Copied) -> Document:
    text, window = copied.text or "", work.scene.window
    if EMBEDDED in copied.formats:
        if not (document := read_package(copied.formats[EMBEDDED])):
            raise GiveUp("What is open here is neither a text nor slides.")
        return document
    # Some editors offer their text as HTML too, with the colours of its syntax.
    if not copied.formats or (
        belongs_to(work, window, "text editor") and not belongs_to(work, window, "word processor")
    ):
        return Document.of(text)
    plain = Document.of(text, Kind.FORMATTED)
    return with_formats(plain, html) if (html := copied.formats.get(_HTML, b"").strip(b"\0 \n")) else plain


def text_without_input(work: Work, window: Window) -> str | None:
    if not belongs_to(work, window, "text editor") or belongs_to(work, window, "word processor"):
        return None
    if area := reported_document(work.scene):
        return area.value
    path = None if is_unsaved(work, window) else file_of(work, window)
    return text.replace("\r\n", "\n") if path and (text := file_text(path)) is not None else None


def file_text(path: Path) -> str | None:
    """With its own line endings. None unless it is UTF-8."""
    with suppress(OSError, UnicodeError):
        if path.is_absolute() and path.stat().st_size <= LONGEST_TEXT:
            return path.read_bytes().decode("utf-8-sig")
    return None
