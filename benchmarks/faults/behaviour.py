"""What the faulty form does, whichever toolkit draws it. Debian's own Python runs this too, so it needs no library."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol


class Widgets(Protocol):
    def values(self) -> list[str]: ...
    def put(self, index: int, text: str) -> None: ...
    def say(self, text: str) -> None: ...
    def box(self, text: str) -> None: ...
    def grey(self, is_grey: bool) -> None: ...
    def add_row(self, text: str) -> None: ...
    def later(self, seconds: float, then: Callable[[], None]) -> None: ...


def read_case(folder: Path) -> dict[str, Any]:
    case: dict[str, Any] = json.loads((folder / "case.json").read_text())
    return case


def clock() -> str:
    return time.strftime("%H:%M:%S")


class Form:
    """form.html does the same in a browser."""

    def __init__(self, folder: Path, widgets: Widgets) -> None:
        self._folder, self._widgets, self._case = folder, widgets, read_case(folder)

    def typed(self, index: int) -> None:
        case = self._case
        if case["fault"] == "dialog" and index == case["field"] and len(self._widgets.values()[index]) == 3:
            self._widgets.later(0, lambda: self._widgets.box(case["notice"]))
            self._case = case | {"fault": "early"}

    def left(self, index: int) -> None:
        case, text = self._case, self._widgets.values()[index]
        if case["fault"] == "altered_on_leaving" and index == case["field"] and text and not text.endswith(" Abbey"):
            self._widgets.put(index, text + " Abbey")

    def save(self) -> None:
        case, widgets, values = self._case, self._widgets, self._widgets.values()
        fault = case["fault_of_refused"] if values[0] in case["refused"] else case["fault"]
        if fault == "dead":
            return
        if fault == "late_emptied":
            self._empty()
        if fault == "taken_back":
            self._acknowledge(values)
            widgets.later(case["delay_s"], lambda: self._answer("early", values))
            return
        is_late = fault.startswith("late")
        if fault != "late_unannounced" and (is_late or case["work_s"]):
            widgets.grey(True)
            if case["progress"]:
                widgets.say(case["progress"])
        widgets.later(case["delay_s"] if is_late else case["work_s"], lambda: self._answer(fault, values))

    def _answer(self, fault: str, values: list[str]) -> None:
        case, widgets = self._case, self._widgets
        widgets.grey(False)
        if case["progress"]:
            widgets.say("")
        complain = widgets.box if case["complains_in_a_box"] else widgets.say
        if fault == "early" or fault.startswith("late"):
            return complain(case["refusal"].replace("{}", values[0]))
        try:
            with Path("/dev/full" if fault == "full_disk" else self._folder / "received.jsonl").open("a") as file:
                file.write(json.dumps(values) + "\n")
        except OSError as error:
            return complain(str(error))
        return self._acknowledge(values)

    def _acknowledge(self, values: list[str]) -> None:
        case, widgets = self._case, self._widgets
        if case["style"] != "keeps":
            self._empty()
        if case["style"] == "lists":
            widgets.add_row(", ".join(values))
        elif case["style"] != "silent":
            (widgets.box if case["style"] == "box" else widgets.say)(case["success"].replace("{}", values[0]))

    def _empty(self) -> None:
        for index in range(len(self._case["labels"])):
            self._widgets.put(index, "")
