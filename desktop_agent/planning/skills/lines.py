"""Adding a line to a document beside another, and removing one."""

from dataclasses import replace
from itertools import pairwise

from desktop_agent.domain.actions import Click, Press, Type
from desktop_agent.domain.elements import Role
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.wording import quoted, squeezed
from desktop_agent.planning.reading.intents import InsertLine, RemoveLine
from desktop_agent.planning.seeing import document_text
from desktop_agent.planning.skills.pointing import bring_into_view
from desktop_agent.planning.work import Doing, Work


def insert_line(work: Work, intent: InsertLine) -> Doing[None]:
    lines = document_text(work.scene).splitlines()
    yield from _click_into(work, intent.beside)
    yield from work.tap("end" if intent.is_below else "home")
    yield from work.prove(Type(text=f"\n{intent.text}" if intent.is_below else f"{intent.text}\n"))
    # The keys go by lines on the screen, so a long line that is wrapped may have been cut in two.
    whole_line = next((line for line in lines if intent.beside in line), intent.beside)
    work.doubts |= not _stands_beside(replace(intent, beside=whole_line), document_text(work.scene))
    work.note_edit(adds=intent.text)


def remove_line(work: Work, intent: RemoveLine) -> Doing[None]:
    yield from _click_into(work, intent.text)
    yield from work.tap("end")
    yield from work.tap("shift+home")
    yield from work.prove(Press(keys="delete"))
    if intent.text in document_text(work.scene):
        yield from work.tap("ctrl+z")
        raise GiveUp(f"{quoted(intent.text)} was still in the document, so I undid the change; say which line.")
    yield from work.tap("delete")  # The line break.
    work.note_edit(removes=intent.text)


def _click_into(work: Work, words: str) -> Doing[None]:
    target = yield from bring_into_view(work, f'"{words}"', in_menus=False)
    match = work.view.find(target).match
    documents = [one.box for one in work.scene.accessible if one.role is Role.TEXT_AREA]
    # Among slides or files, the same keys would select and delete those.
    if match and work.scene.accessible and not any(box.contains(match.element.box.center) for box in documents):
        raise GiveUp(f"{quoted(words)} is not in a document's text here, so I changed nothing.")
    yield from work.must(Move(Click(target=target), Delivered()))


def _stands_beside(intent: InsertLine, document: str) -> bool:
    lines = [squeezed(line).strip("|") for line in document.splitlines()]
    pairs = pairwise(lines if intent.is_below else reversed(lines))
    return any(squeezed(intent.beside) in old and new == squeezed(intent.text) for old, new in pairs)
