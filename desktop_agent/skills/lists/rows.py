"""The skills that read a list into rows, and act in those that match."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from desktop_agent.domain.actions import Click
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.expectations import HasState
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.values import Cell, NotKnown, Row, Table
from desktop_agent.grounding.queries import named, page_part, pinned, same_row, select
from desktop_agent.skills.controls.dialogs import dialog_over, question_in
from desktop_agent.skills.controls.search import by_scrolling
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.lists import pages
from desktop_agent.skills.lists.markup import Found, Page
from desktop_agent.skills.lists.views import read_view
from desktop_agent.skills.programs.windows import belongs_to
from desktop_agent.skills.work import Doing, Work, setback

MOST_PAGES = 200
_WAS_CLICKED = "list was clicked"
Pages = Literal["all", "this"]


@dataclass(frozen=True)
class _Place:
    which: str
    pages: Pages
    next_page: str


@skill(
    says="Read the list[ {which}][, where {where}]",
    effect=Effect.READS,
    rehearses=True,
    gives="A table",
    proof="A page is copied exactly. A program's own list is proven only where it reports its cells",
    examples={"Get all the orders": {}, "Which invoices are unpaid?": {"where": "Status == 'Unpaid'"}},
)
def read_list(
    work: Work, where: Expression | None = None, which: str = "", pages: Pages = "all", next_page: str = ""
) -> Doing[Table]:
    """Read a table or a repeated list of a web page or a window into rows, across scrolling and pages.

    which: Words of its heading or of a column, if there are several.
    next_page: The words on the control that turns the page, unless they are the usual ones.
    """
    table = yield from _table(work, _Place(which, pages, next_page))
    yield from work.conclude(True, f"{len(table):,} rows were read.")
    return Table(table.heads, where.select(table)) if where else table


@skill(
    says="Press {button} in the rows where {where}",
    effect=Effect.CHANGES,
    rehearses=True,
    proof="The program's answer to each press, or each tick",
    undo="A click is the program's to act on",
    examples={"Flag the invoices over 100": {"button": "Flag", "where": "Amount > 100"}},
)
def click_in_rows(
    work: Work, button: str, where: Expression, which: str = "", pages: Pages = "all", next_page: str = ""
) -> Doing[None]:
    """Press a button or link, or tick a box, in each row of such a list that meets a condition.

    button: Its words; "tick" for the row's check box. If it leads to another page, the list is returned to.
    """
    table = yield from _table(work, place := _Place(which, pages, next_page))
    if not (rows := where.select(table)):
        raise GiveUp(f"None of the {len(table):,} rows has {where.in_words}, so I changed nothing.")
    keys = [_key_of(row, table) for row in rows]
    what = f"Press {quoted(button)} in the {len(rows):,} rows where {where.in_words}"
    if not work.intend(what, len(rows)):
        work.things[_WAS_CLICKED] = True
        return
    work.forget_things()
    others, is_proven = {str(cell) for row in table for cell in row.cells[:1]}, True
    work.note_unchanged()
    for done, key in enumerate(keys):
        control = yield from _control_in_row(work, key, button, place)
        work.note_unchanged()
        work.intend(f"Press {quoted(button)} in the rows of {', '.join(map(quoted, keys[: done + 1][-8:]))}", done + 1)
        work.note_undo(why_final="A click is the program's to act on")
        is_proven &= yield from _press(work, control, others, is_last=key is keys[-1])
    work.doubts |= not is_proven


def _table(work: Work, place: _Place) -> Doing[Table]:
    if work.view.is_dry_run or _WAS_CLICKED in work.things:
        raise NotKnown
    if (key := f"list {place}") not in work.things:
        work.doubts = False
        found = (yield from _all_pages(work, place)) if _is_a_browser(work) else (yield from read_view(work))
        work.note_read(key, (Table.of(found.heads, (list(map(Cell, row)) for row in found.rows)), work.doubts))
    known: tuple[Table, bool] = work.things[key]
    table, work.doubts = known
    return table


def _is_a_browser(work: Work) -> bool:
    return belongs_to(work, work.scene.window, "browser")


def _all_pages(work: Work, place: _Place) -> Doing[Found]:
    """It ends on the first page."""
    page = yield from _first_page(work, place)
    first, page = yield from pages.whole_list(work, page, place.which)
    rows, seen, returns = list(first.rows), {first.rows}, 0
    while place.pages == "all" and (words := pages.link_in(work, page, pages.NEXT, place.next_page)):
        if not (turned := (yield from pages.turn(work, words, page))):
            break
        found, page = yield from pages.whole_list(work, turned, place.which, first.heads)
        if found.rows in seen:
            break
        if len(seen) >= MOST_PAGES:
            raise GiveUp(f"The list has more than {MOST_PAGES} pages; narrow it with a filter first.")
        more = list(pages.aligned(found, first.heads))
        has_grown = more[: len(rows)] == rows  # As after "Load more".
        rows, returns = more if has_grown else rows + more, returns + (not has_grown)
        seen.add(found.rows)
    if place.next_page and len(seen) == 1 and not pages.link_in(work, page, pages.NEXT, place.next_page):
        raise GiveUp(f"The page has no {quoted(place.next_page)} to press; check `next_page`.")
    if returns and pages.link_in(work, page, pages.PREVIOUS):
        yield from _first_page(work, place)
    for _ in range(0 if pages.link_in(work, page, pages.PREVIOUS) else returns):
        yield from pages.go_back(work)
    yield from pages.go_to_top(work)
    return Found(first.heads, tuple(rows))


def _first_page(work: Work, place: _Place) -> Doing[Page]:
    if not (page := (yield from pages.copy_page(work))):
        raise GiveUp("The page cannot be copied, so I cannot read it exactly.")
    for _ in range(MOST_PAGES if place.pages == "all" else 0):
        words = pages.link_in(work, page, pages.PREVIOUS)
        if not words or not (earlier := (yield from pages.turn(work, words, page))):
            break
        page = earlier
    return page


def _key_of(row: Row, table: Table) -> str:
    """A cell that no other row has, by which the row is found on the screen."""
    for cell in sorted(map(str, row.cells), key=lambda text: not any(map(str.isalpha, text)) or len(text) > 40):
        if cell and not any(cell in other.cells for other in table if other is not row):
            return cell
    raise GiveUp(f"Row {row.number} has no cell of its own, so I cannot tell it from the others on the screen.")


def _control_in_row(work: Work, key: str, button: str, place: _Place) -> Doing[Element]:
    def look() -> Element | None:
        scene = page_part(work.scene)
        anchors = [one for one in named(scene, key) if " ".join(one.name.split()).casefold() == key.casefold()]
        return next(_controls_beside(scene, anchors[0].box, button), None) if anchors else None

    if control := work.view.wait_until(look, 1):
        return control
    page = (yield from pages.copy_page(work)) if _is_a_browser(work) and place.pages == "all" else None
    for _ in range(MOST_PAGES):  # Rows are taken in order, so this one is here or further on.
        is_here = not page or any(key in row for one in page.lists for row in one.rows)
        words = "" if is_here or not page else pages.link_in(work, page, pages.NEXT, place.next_page)
        if not (page and words and (page := (yield from pages.turn(work, words, page)))):
            break
    if control := look() or (yield from by_scrolling(work, look)):
        return control
    raise GiveUp(f"I cannot find {quoted(button)} in the row of {quoted(key)}.")


def _controls_beside(scene: Scene, anchor: Box, button: str) -> Iterator[Element]:
    """Level with the row's words; in a card, the first below them."""
    ticks: Sequence[Element] = (
        select(scene, lambda one: one.role is Role.CHECK_BOX) if button.casefold() == "tick" else ()
    )
    fitting = ticks or named(scene, button)
    fitting = [one for one in fitting if one.role in (Role.BUTTON, Role.LINK, Role.CHECK_BOX)] or fitting
    yield from (one for one in fitting if same_row(one.box, anchor))
    has_level_ones = any(
        same_row(one.box, other.box) and other.box.left == anchor.left
        for one in fitting
        for other in scene.known
        if other.box != one.box and other.name
    )
    below = [one for one in fitting if 0 < one.box.top - anchor.top < 6 * anchor.height and not has_level_ones]
    yield from sorted(below, key=lambda one: (one.box.top, abs(one.box.left - anchor.left)))[:1]


def _press(work: Work, control: Element, first_cells: set[str], is_last: bool) -> Doing[bool]:
    """Whether it was confirmed."""
    window, target = work.scene.window, pinned(control)
    if control.role is Role.CHECK_BOX and State.CHECKED in control.states:
        return (yield from work.check(HasState(target=target))).verdict is Verdict.CONFIRMED
    expect = HasState(target=target) if control.role is Role.CHECK_BOX else None
    step = yield from work.attempt(Move(Click(target=target), expect, proves=True))
    if not step.verdict.went_through:
        raise setback(step)
    if dialog_over(work, window):
        raise question_in(work.scene)
    is_on_the_list = bool(select(work.scene, lambda one: one.name in first_cells))
    if _is_a_browser(work) and not is_on_the_list and not is_last:
        yield from pages.go_back(work)
    return step.verdict is Verdict.CONFIRMED
