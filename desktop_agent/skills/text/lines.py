"""Adding a line to a document beside another, and removing one."""

from itertools import pairwise

from desktop_agent.domain.actions import Click, Press, Type
from desktop_agent.domain.elements import Role
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.wording import quoted, squeezed
from desktop_agent.grounding.queries import document_text
from desktop_agent.skills.controls.pointer import bring_into_view
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.work import Doing, Work


@skill(
    says="Put {text} beside {beside}",
    effect=Effect.CHANGES,
    proof="It is read back",
    undo="It is the editor's to undo",
    examples={},
    is_listed=False,
)
def insert_line(work: Work, text: str, beside: str, is_below: bool) -> Doing[None]:
    """Add a line."""
    lines = document_text(work.scene).splitlines()
    yield from _click_into(work, beside)
    yield from work.tap("end" if is_below else "home")
    yield from work.prove(Type(text=f"\n{text}" if is_below else f"{text}\n"))
    # The keys go by lines on the screen, so a long line that is wrapped may have been cut in two.
    whole_line = next((line for line in lines if beside in line), beside)
    work.doubts |= not _stands_beside(text, whole_line, is_below, document_text(work.scene))
    work.note_edit(adds=text)


@skill(
    says="Remove the line with {text}",
    effect=Effect.CHANGES,
    proof="It is read back",
    undo="It is the editor's to undo",
    examples={},
    is_listed=False,
)
def remove_line(work: Work, text: str) -> Doing[None]:
    """Remove a line."""
    yield from _click_into(work, text)
    yield from work.tap("end")
    yield from work.tap("shift+home")
    yield from work.prove(Press(keys="delete"))
    if text in document_text(work.scene):
        yield from work.tap("ctrl+z")
        raise GiveUp(f"{quoted(text)} was still in the document, so I undid the change; say which line.")
    yield from work.tap("delete")  # The line break.
    work.note_edit(removes=text)


def _click_into(work: Work, words: str) -> Doing[None]:
    target = yield from bring_into_view(work, f'"{words}"', in_menus=False)
    match = work.view.find(target).match
    documents = [one.box for one in work.scene.accessible if one.role is Role.TEXT_AREA]
    # Among slides or files, the same keys would select and delete those.
    if match and work.scene.accessible and not any(box.contains(match.element.box.center) for box in documents):
        raise GiveUp(f"{quoted(words)} is not in a document's text here, so I changed nothing.")
    yield from work.must(Move(Click(target=target), Delivered()))


def _stands_beside(text: str, beside: str, is_below: bool, document: str) -> bool:
    lines = [squeezed(line).strip("|") for line in document.splitlines()]
    pairs = pairwise(lines if is_below else reversed(lines))
    return any(squeezed(beside) in old and new == squeezed(text) for old, new in pairs)
