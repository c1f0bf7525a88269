"""A list in a program's own window: read as it shows, while it is scrolled from top to bottom."""

from collections.abc import Sequence

from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.queries import in_reading_order, pinned, same_row
from desktop_agent.skills.controls.search import scroll_once
from desktop_agent.skills.lists.markup import Found
from desktop_agent.skills.lists.pages import merged
from desktop_agent.skills.work import Doing, Work

_MOST_SCROLLS = 1000
_ROWS_TO_A_NOTCH = 4


def read_view(work: Work) -> Doing[Found]:
    """From pixels a cell may be misread, so that proves nothing."""
    tables = [one for one in work.scene.accessible if one.role is Role.TABLE]
    table = max(tables, key=lambda one: one.box.area, default=None)
    area, over = table.box if table else work.scene.region, pinned(table) if table else None
    while (yield from scroll_once(work, "up", 50, over)):
        pass
    lines = _lines(work.scene, area)
    width = max(map(len, lines), default=0)
    lines = lines if table else lines[next((at for at, line in enumerate(lines) if len(line) == width), 0) :]
    if not lines or (not table and width < 2):
        raise GiveUp("I see no table or list in this window.")
    work.doubts |= any(one.source != "accessibility" for line in lines for one in line)
    heads = lines[0] if width > 1 else []
    rows = _rows(lines[bool(heads) :], heads)
    for _ in range(_MOST_SCROLLS):
        if not (yield from scroll_once(work, "down", max(len(lines) // _ROWS_TO_A_NOTCH - 1, 1), over)):
            return Found(tuple(one.name for one in heads) or ("Name",), tuple(rows))
        top = heads[0].box.bottom - 2 if heads else area.top
        rows = merged(
            work, rows, _rows([line for line in _lines(work.scene, area) if line[0].box.bottom > top + 4], heads)
        )
    raise GiveUp(f"The list was still going on at {len(rows):,} rows; narrow it with a filter first.")


def _lines(scene: Scene, area: Box) -> list[list[Element]]:
    def inside(elements: Sequence[Element]) -> list[Element]:
        return [one for one in elements if one.name and one.role is not Role.TABLE and area.contains(one.box.center)]

    reported = inside(scene.accessible)
    lines: list[list[Element]] = []
    for cell in in_reading_order(
        reported if any(one.role is Role.ITEM for one in reported) else inside(scene.elements)
    ):
        if not lines or not same_row(lines[-1][0].box, cell.box):
            lines.append([])
        lines[-1].append(cell)
    return lines


def _rows(lines: Sequence[Sequence[Element]], heads: Sequence[Element]) -> list[tuple[str, ...]]:
    def column_of(cell: Element) -> int:
        overlaps = [min(cell.box.right, one.box.right) - max(cell.box.left, one.box.left) for one in heads]
        return overlaps.index(max(overlaps)) if heads else 0

    places = range(max(len(heads), 1))
    return [tuple(" ".join(one.name for one in line if column_of(one) == at) for at in places) for line in lines]
