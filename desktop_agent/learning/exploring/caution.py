"""The few things that exploring may press. Whatever is not named here is only pointed at."""

import re
from collections.abc import Sequence
from itertools import pairwise

from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.queries import in_reading_order, menu_bar, reported_or_seen, same_row, text_of
from desktop_agent.grounding.spelling import plain

_FIRST_MENUS = re.compile(r"file|datei|fichier|archivo|arquivo|bestand|plik|файл|文件|ファイル|파일")
_LAST_MENUS = re.compile(r"help|hilfe|aide|ayuda|ajuda|aiuto|pomoc|справка|帮助|ヘルプ|도움말")
_ONLY_SHOWS = re.compile(r"about(?: \w+){0,2}|preferences")
_ONLY_ASKS = re.compile(
    r"find|search|(?:find|search) (?:and|&) replace|replace|(?:file |document )?properties|options|settings"
    r"|configure(?: \w+)?|page (?:setup|style)|(?:select )?font|character|paragraph|cells"
)
_ACTS = re.compile(
    r"\b(?:ok|yes|no|apply|cancel|close|reset|defaults?|restore|revert|save|open|print|select|add|new|delete|remove"
    r"|clear|find|replace|import|export|install|update|send|run|start|stop|help|next|back|quit)\b"
)
_FEWEST_IN_A_BAR = 3


def surely_a_menu(scene: Scene) -> Element | None:
    """The one entry of the menu bar that is pressed. With its menu open, pointing opens the others."""
    bar = [one for one in menu_bar(scene) if State.DISABLED not in one.states]
    if bar and bar[0].source == "accessibility":
        return next((one for one in bar if one.role is Role.MENU or _is_usual(one)), None)
    if len(bar) < _FEWEST_IN_A_BAR or not scene.window:
        return None
    # A page or a document can show the same words, but not as the first thing in the window.
    inside = to_box(scene.window.area, scene.frame)
    if bar[0].box.top - inside.top > 2 * bar[0].box.height or bar[0].box.left - inside.left > 4 * bar[0].box.height:
        return None
    return next((one for one in bar if _is_usual(one)), None)


def _is_usual(entry: Element) -> bool:
    return bool(_FIRST_MENUS.fullmatch(plain(entry.name)) or _LAST_MENUS.fullmatch(plain(entry.name)))


def only_opens_a_dialog(entry: Element) -> bool:
    """An ellipsis alone is not enough: "Revert…" and "Quit…" may act without asking."""
    if State.DISABLED in entry.states or entry.role in (Role.CHECK_BOX, Role.RADIO):
        return False
    words = text_of(entry).strip()
    asks = words.endswith(("..", "…")) and _ONLY_ASKS.fullmatch(plain(words))
    return bool(asks or _ONLY_SHOWS.fullmatch(plain(words)))


def tabs_of(scene: Scene) -> Sequence[Element]:
    """A dialog's tabs. From pixels, a close row of plain words at its very top, none of which names an action."""
    if reported := [one for one in scene.accessible if one.role is Role.TAB and State.DISABLED not in one.states]:
        return reported
    if scene.accessible or not scene.window:
        return ()
    inside = to_box(scene.window.area, scene.frame)
    shown = in_reading_order([one for one in reported_or_seen(scene) if one.box.share_inside(inside) == 1 and one.name])
    row = [
        one for one in scene.elements if shown and same_row(one.box, shown[0].box) and one.box.area < inside.area / 8
    ]
    are_words = all(one.role in (Role.TEXT, Role.BUTTON) and not _ACTS.search(plain(one.name)) for one in row)
    are_words &= sum(one.role is Role.BUTTON for one in row) <= 1  # The chosen tab may have a frame.
    row.sort(key=lambda one: one.box.left)
    are_close = all(right.box.left - left.box.right < 6 * left.box.height for left, right in pairwise(row))
    return row if len(row) >= _FEWEST_IN_A_BAR and are_words and are_close else ()
