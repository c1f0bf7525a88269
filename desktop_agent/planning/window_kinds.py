"""What kind of thing a window holds."""

from typing import Literal

from desktop_agent.domain.windows import Window
from desktop_agent.grounding.queries import menu_bar, reported_document
from desktop_agent.skills.programs.calculator import is_calculator
from desktop_agent.skills.programs.windows import belongs_to
from desktop_agent.skills.tables.cells import name_box
from desktop_agent.skills.work import Work

Kind = Literal["sheet", "text", "document", "slides", "files", "calculator", "page", "window", "none"]
FORMS = ("page", "window")
_PROGRAMS: dict[str, Kind] = {
    "word processor": "document", "presentation": "slides", "spreadsheet": "sheet", "file manager": "files",
    "browser": "page", "text editor": "text", "calculator": "calculator",
}  # fmt: skip


def kind_of(window: Window, work: Work) -> Kind:
    """By its program alone."""
    kinds = (kind for program, kind in _PROGRAMS.items() if belongs_to(work, window, program))
    return "window" if window.is_dialog else next(kinds, "window")


def front_kind(work: Work) -> Kind:
    """A program that the menus do not list is told by its looks."""
    scene = work.scene
    if not scene.window:
        return "none"
    if (kind := kind_of(scene.window, work)) != "window" or scene.window.is_dialog:
        return kind
    if name_box(scene):
        return "sheet"
    if is_calculator(scene):
        return "calculator"
    area = reported_document(scene)
    return "text" if area and area.box.area > scene.region.area / 2 and menu_bar(scene) else "window"
