"""Spreadsheet cells look alike; the box that names the current one tells them apart."""

from collections.abc import Sequence

from desktop_agent.domain.elements import TAKES_TYPING, Element, Role
from desktop_agent.domain.geometry import Pixel
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.queries import same_row
from desktop_agent.grounding.recorded.finding import spot
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.routines.demos.gestures import Clicking, Typing
from desktop_agent.routines.demos.takes import Take
from desktop_agent.skills.tables.cells import cell_in, name_box


def cell_clicked(takes: Sequence[Take], click: Clicking, element: Element | None) -> str | None:
    """`takes` begin with the click."""
    take = takes[0]
    in_grid = element is None or element.role is Role.TABLE or element.source != "accessibility"
    if not in_grid or click.button != "left" or click.count > 1 or take.before.popups or take.opened:
        return None
    box = name_box(take.before)
    if not box or box.role not in (*TAKES_TYPING, Role.DROP_DOWN):
        return None
    if take.pixel(click.point).y < box.box.bottom + box.box.height:
        return None
    # A slow program may show the new name only once the typing is under way.
    is_typed_in = len(takes) > 1 and isinstance(takes[1].gesture, Typing) and not takes[1].opened
    cell = _current_cell(takes[1] if is_typed_in else take, box)
    is_empty = element is None or element.role in (Role.TABLE, Role.TEXT_AREA)
    return cell if is_typed_in or is_empty or cell != (box.value or box.name) else None


def _current_cell(take: Take, box: Element) -> str | None:
    if not (after := take.after):
        return None
    if take.later.is_reported_afresh(take.window) and (now := name_box(after)) and now.source == "accessibility":
        return cell_in(now.value or now.name)
    read = take.hindsight.reader.read_line(after.frame.image, box.box.grown(-2))
    return cell_in(read.replace(" ", "").replace("l", "1"))


def cell_caption(take: Take) -> str:
    """What to call the cell that was typed in."""
    box, after = name_box(take.before), take.after
    if not box or not after:
        return ""
    changed = changed_boxes(take.before.frame, after.frame, take.before.region)
    first = min((one for one in changed if one.top > box.box.bottom), key=lambda one: one.top, default=None)
    return (first and row_caption(take.before, first.center)) or _current_cell(take, box) or ""


def row_caption(scene: Scene, pixel: Pixel) -> str:
    left = [one for one in scene.elements if one.role is Role.TEXT and one.box.right < pixel.x]
    words = [one for one in left if same_row(one.box.grown(3), spot(pixel).box) and any(map(str.isalpha, one.name))]
    return max(words, key=lambda one: one.box.right).name if words else ""
