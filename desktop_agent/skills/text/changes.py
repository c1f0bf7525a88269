"""Carries a change through: shows it, makes it, reads the document again, and takes it back if it is not as wanted."""

from collections.abc import Callable
from typing import Annotated, Protocol

from desktop_agent.domain.actions import Focus, WaitFor
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.policy import Deed
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.text_moves import Comparison
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.values import NotKnown
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.definition import Effect, Mark, call, skill
from desktop_agent.skills.documents.names import name_in
from desktop_agent.skills.text.document import Document, Kind
from desktop_agent.skills.text.reader import key_of, read_again, the_document
from desktop_agent.skills.text.revisions import Revision
from desktop_agent.skills.text.writer import Writer, strokes_for
from desktop_agent.skills.work import Doing, Work

MOST_PLACES = 1000
PROOF = "The whole document is read again, with its formatting"
UNDO = "By the program's Undo, while the document is open and has not been changed since"
_MOST_UNDOS_FOR_AN_EDIT = 3


class Editor(Protocol):
    edits: int


def revise(work: Work, document: Document, revision: Revision, what: str, left_out: str = "") -> Doing[None]:
    """`what` is the order, with its reach. `left_out` says what of it cannot be done."""
    if is_as_wanted := not document.first_misfit(revision.wanted) and not revision.strokes:
        yield from work.conclude(is_as_wanted, "The document is as wanted already.")
        return
    strokes = strokes_for(work, document, revision)
    if strokes and len(strokes) > MOST_PLACES:
        raise GiveUp(
            f"That is {len(strokes):,} places, which must each be changed by itself here, and I change at most "
            f"{MOST_PLACES:,} in one step; do it a section at a time."
        )
    moved = (document.lines[one.source].text for one in strokes or () if one.source is not None)
    if any(map(secrecy().is_secret_in, moved)):
        raise GiveUp("A paragraph with an IBAN, a card number or a key is not pasted; move that one by hand.")
    writer = Writer(work, document)
    writing = writer.write_whole(revision.wanted.text) if strokes is None else writer.revise(strokes, revision.wanted)
    deed = Deed.DELETE if document.text.strip() and not revision.wanted.text.strip() else None
    yield from carry_out(work, document, revision.wanted, what, writer, writing, deed=deed, left_out=left_out)


def carry_out(
    work: Work,
    document: Document,
    wanted: Document,
    what: str,
    editor: Editor,
    editing: Doing[None],
    *,
    deed: Deed | None = None,
    left_out: str = "",
    misfit: Callable[[Document], str] | None = None,
) -> Doing[None]:
    if not work.intend(what, 1, deed):
        work.things[key_of(work)] = wanted
        return
    window, misfit = work.scene.window, misfit or (lambda found: found.first_misfit(wanted))
    assert window
    try:
        yield from editing
        found = yield from read_again(work, may_be_empty=not wanted.text)
        if misfit(found):  # The program may still have been busy.
            found = yield from read_again(work, may_be_empty=not wanted.text)
        fault = misfit(found) and f"The document did not come out as it should: {misfit(found)}."
    except GiveUp as failure:
        yield from dialogs.leave_all_over(work, window)
        fault, found = failure.reason, (yield from read_again(work, is_first=True))
    if fault:
        if found.digest == document.digest and editor.edits and document.kind is Kind.FORMATTED:
            raise GiveUp(f"{fault} I see no change, but this program does not tell all; check it before you save.")
        if found.digest == document.digest or not editor.edits:
            work.note_unchanged()
            raise GiveUp(f"{fault} Nothing was changed; is the document read-only?")
        if not (yield from _undo_until(work, document.digest, 1, editor.edits)):
            raise GiveUp(f"{fault} Undo did not bring it back; check it before you save.")
        work.note_unchanged()
        raise GiveUp(f"{fault} I undid the change.")
    facts = {"program": window.program, "title": name_in(window.title), "edits": editor.edits}
    work.note_undo(call("undo_edit", **facts, now=f"#{found.digest}", before=f"#{document.digest}"))
    _note_for_saving(work, found)
    detail = left_out or "The whole document was read back, and is as wanted."
    yield from work.prove(Comparison(WaitFor(timeout_s=0), is_right=True, detail=detail, is_partial=bool(left_out)))


def _note_for_saving(work: Work, document: Document) -> None:
    """What earlier steps put in or took out may no longer be so."""
    window = work.scene.window
    work.edits = [
        edit
        for edit in work.edits
        if not window
        or edit.window_id != window.id
        or (edit.adds in document.text and not (edit.removes and edit.removes in document.text) and edit.leaves is None)
    ]
    work.note_edit(leaves=document.text if document.kind is Kind.PLAIN else None, is_proved_by_file=False)


def _undo_until(work: Work, digest: str, least: int, edits: int) -> Doing[bool]:
    """If that state is not met, all is done again: the person's own edits come before ours."""
    start, presses = (yield from the_document(work)).digest, 0
    for times in (least, *[1] * (_MOST_UNDOS_FOR_AN_EDIT * edits + 2 - least)):
        yield from work.tap("ctrl+z", times)
        presses += times
        if (yield from read_again(work)).digest == digest:
            return True
    for keys in ("ctrl+shift+z", "ctrl+y"):
        if (yield from read_again(work)).digest != start:
            yield from work.tap(keys, presses)
    yield from read_again(work)
    return False


@skill(
    says="Undo the change to the document[ {title}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo="By the program's Redo",
    examples={},
    rehearses=True,
    is_listed=False,
    is_an_undo=True,
)
def undo_edit(
    work: Work,
    program: Annotated[str, Mark.HIDDEN],
    now: Annotated[str, Mark.HIDDEN],
    before: Annotated[str, Mark.HIDDEN],
    edits: Annotated[int, Mark.HIDDEN],
    title: str = "",
) -> Doing[None]:
    """Take back a change to a text or to slides."""
    window = work.scene.window
    if not (window and window.program == program and title in window.title):
        others = [one for one in work.view.windows() if one.program == program and not one.is_dialog]
        named = [one for one in others if title in one.title]
        if len(named or others) != 1:  # It may have been saved under another name. The digest tells.
            raise GiveUp(f"{quoted(title or program)} is no longer open, so its Undo cannot be used.")
        if work.is_rehearsal:
            raise NotKnown
        yield from work.must(Move(Focus(title=(named or others)[0].title, program=program), is_named=True))
    if f"#{(yield from the_document(work)).digest}" != now:
        raise GiveUp("The document has been changed since, so I left it as it is; use the program's own Undo.")
    if work.is_rehearsal:
        raise NotKnown  # Only a digest of the earlier document is kept.
    work.intend("Undo the change to the document")
    if not (yield from _undo_until(work, before.removeprefix("#"), max(edits // 2, 1), edits)):
        work.note_unchanged()
        raise GiveUp("The program's Undo does not lead back there; it may have been opened anew since.")
    work.note_undo(why_final="It is the program's to redo")
    _note_for_saving(work, (yield from the_document(work)))
    yield from work.conclude(True, "The document is as it was.")
