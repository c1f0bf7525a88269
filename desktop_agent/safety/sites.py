"""The web sites that a run may type in: the one it began on, and those that the task names."""

import re

from rapidfuzz import fuzz

from desktop_agent.domain.actions import Press, Type
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import folded
from desktop_agent.safety.aims import Aim
from desktop_agent.safety.keyboard_focus import KeyboardFocus

_ADDRESS = re.compile(r"(?:https?://)?(?:[^\s/@]*@)?((?:[\w-]+\.)+[\w-]{2,}|(?:\d+\.){3}\d+)(?::\d+)?(?:[/?#]\S*)?")
_LEAST_LIKENESS_OF_A_REREADING = 85


class Sites:
    """A page could else lead a planner to another site, and have it type there what it has read."""

    def __init__(self, task: str) -> None:
        self._words = set(folded(task).split())
        self._admitted = {host.removeprefix("www.") for host in _ADDRESS.findall(task.lower())}
        self._has_begun = False

    def admit(self, host: str) -> None:
        self._admitted.add(host)

    def foreign_host(self, aim: Aim, focus: KeyboardFocus, typed: str) -> str:
        """For input to a browser. `typed` is what the field that has the keyboard will hold."""
        action, scene = aim.action, aim.scene
        bar = next((one for one in scene.known if _is_an_address_bar(one, scene)), None)
        shown = _host_of(bar.value or "") if bar and "@" not in (bar.value or "").partition("?")[0] else ""
        field = aim.element or focus.control
        is_in_the_bar = (focus.bar == "ctrl+l" and not aim.element) or bool(field and _is_an_address_bar(field, scene))
        if not self._has_begun and (bar or is_in_the_bar):
            self._has_begun = True
            self.admit("" if is_in_the_bar and focus.typed else shown)
        keys = action.keys if isinstance(action, Press) else ""
        if is_in_the_bar:
            host = _host_of(typed.partition("\n")[0]) if "\n" in typed or keys.endswith("enter") else ""
        else:
            host = shown if isinstance(action, Type) or keys == "ctrl+v" else ""
        is_read = not is_in_the_bar and bar is not None and bar.source != "accessibility"
        return "" if not host or self._has(host) or (is_read and self._has_one_like(host)) else host

    def _has(self, host: str) -> bool:
        *_, name, ending = host.split(".")
        is_named = name in self._words and ending in ("com", "org")
        return is_named or any(host == one or host.endswith(f".{one}") for one in self._admitted)

    def _has_one_like(self, host: str) -> bool:
        return any(fuzz.ratio(host, one) >= _LEAST_LIKENESS_OF_A_REREADING for one in self._admitted)


def _is_an_address_bar(element: Element, scene: Scene) -> bool:
    box, region = element.box, scene.region
    return element.role is Role.FIELD and box.top < region.top + region.height / 5 and box.width > region.width / 3


def _host_of(address: str) -> str:
    found = _ADDRESS.fullmatch(address.strip().lower())
    return found[1].removeprefix("www.") if found else ""
