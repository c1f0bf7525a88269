"""The values that a run has entered and not yet committed, and which of them are in doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from desktop_agent.domain.actions import Click, Press, Type
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.expectations import Expectation, HasState, HasValue, OnDisk, TextArrives
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import folded, quoted, squeezed
from desktop_agent.execution.findings import Attempt, Finding
from desktop_agent.execution.readback import focused_field
from desktop_agent.perception.address_bar import address_bar, is_an_address
from desktop_agent.perception.changes import changed_boxes

_HOLDS_A_VALUE = TAKES_TYPING | {Role.DROP_DOWN, Role.CHECK_BOX, Role.SLIDER}


@dataclass(frozen=True)
class Entry:
    scene: Scene
    """Just after the value was entered."""
    control: Element | None
    value: str
    finding: Finding
    is_whole: bool = True
    """The control is to hold this and nothing else."""
    is_typed: bool = True

    @property
    def is_in_a_form(self) -> bool:
        """As opposed to a document."""
        if self.control:
            return self.control.role is not Role.TEXT_AREA or bool(self.control.label)
        return self.scene.window is not None and self.scene.window.is_dialog

    def is_in(self, scene: Scene) -> bool:
        return bool(scene.window and self.scene.window and scene.window.id == self.scene.window.id)

    def twin(self, scene: Scene) -> Element | None:
        """Its control in a later look."""
        if not (control := self.control) or not self.is_in(scene):
            return None
        if control.role is Role.TEXT:  # Only its place is known.
            return (
                control if scene.region == self.scene.region and _has_not_shifted(self.scene, scene, control) else None
            )
        return twin_of(control, scene.accessible if control.source == "accessibility" else scene.elements)


class Entries:
    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._open_list: Element | None = None

    def __iter__(self) -> Iterator[Entry]:
        return iter(list(self._entries))

    def in_form(self, scene: Scene) -> list[Entry]:
        return [one for one in self._entries if one.is_in(scene) and one.is_in_a_form]

    def doubts(self, scene: Scene) -> list[Entry]:
        return [one for one in self._entries if one.is_in(scene) and not one.finding.is_confirmed]

    def note(self, attempt: Attempt, expected: Expectation | None, finding: Finding, now: Scene) -> None:
        """Every step that was judged. Most enter no value."""
        action, element, open_list = attempt.action, attempt.element, self._open_list
        if isinstance(action, Click):
            self._open_list = element if element and element.role is Role.DROP_DOWN and now.popups else None
        scene = replace(now, window=attempt.before.window) if _has_left(attempt.before, now) else now
        if isinstance(action, Type) and isinstance(expected, TextArrives):
            control = element or (focused_field(now) if attempt.before.accessible else None)
            is_whole = action.replace and not set(action.text) & set("\t\n")
            self._add(Entry(scene, control, action.text, finding, is_whole))
        elif isinstance(expected, HasValue) and not isinstance(action, Type):
            self._add(Entry(scene, finding.control, expected.value, finding, is_whole=False, is_typed=False))
        elif isinstance(expected, HasState) and expected.state is State.CHECKED:
            self._add(Entry(scene, finding.control, "", finding, is_typed=False))
        elif isinstance(expected, OnDisk) and finding.is_confirmed:
            saved = [*expected.parts, expected.text or ""]
            self._entries = [one for one in self._entries if not any(one.value in text for text in saved if text)]
        elif isinstance(action, Press) and action.keys == "enter" and finding.verdict.went_through:
            self.drop([one for one in self._entries[-1:] if _is_in_the_address_bar(one)])  # The browser respells it.
        elif isinstance(action, Click) and element and finding.verdict.went_through and not now.popups:
            if open_list and attempt.before.popups:
                self._add(_choice(open_list, element, scene, finding))
            elif element.role is Role.CHECK_BOX and not attempt.before.popups:
                self._add(Entry(scene, element, "", finding, is_typed=False))

    def revise(self, entry: Entry, finding: Finding, scene: Scene) -> None:
        self._entries = [replace(one, finding=finding, scene=scene) if one is entry else one for one in self._entries]

    def drop(self, entries: Sequence[Entry]) -> None:
        self._entries = [one for one in self._entries if all(one is not gone for gone in entries)]

    def _add(self, entry: Entry) -> None:
        self.drop([one for one in self._entries if _replaces(entry, one)])
        if entry.control and entry.control.source == "accessibility":
            entry.scene.accessible  # noqa: B018  Read now: later it would describe another screen.
        self._entries.append(entry)


def twin_of(control: Element, elements: Sequence[Element]) -> Element | None:
    """By its label where that is unique, since a form can shift; else by its place."""
    is_reported = control.source == "accessibility"
    alike = [one for one in elements if one.role is control.role or (not is_reported and one.role in _HOLDS_A_VALUE)]
    if control.label and len(labelled := [one for one in alike if one.label == control.label]) == 1:
        return labelled[0]
    there = [one for one in alike if one.box.overlap(control.box) > 0.7]
    return next((one for one in there if not (one.label and control.label) or one.label == control.label), None)


def _is_in_the_address_bar(entry: Entry) -> bool:
    if not (entry.control and is_an_address(entry.value)):
        return False
    seen = entry.scene.accessible if entry.control.source == "accessibility" else entry.scene.elements
    return bool((bar := address_bar(entry.scene, seen)) and bar.contains(entry.control.box.center))


def _has_not_shifted(then: Scene, now: Scene, place: Element) -> bool:
    """By the label to its left."""
    return not changed_boxes(
        then.frame, now.frame, replace(place.box, left=then.region.left, right=place.box.left - 12)
    )


def _has_left(before: Scene, now: Scene) -> bool:
    return bool(before.window and (not now.window or now.window.id != before.window.id))


def _replaces(new: Entry, old: Entry) -> bool:
    if not old.is_in(new.scene):
        return False
    if new.control and old.control and _is_same_place(new.control.box, old.control.box):
        is_relabelled = new.control.label and old.control.label and new.control.label != old.control.label
        # Adding to a text does not mend what was typed wrongly before.
        return not is_relabelled and (new.is_whole or not new.is_typed or old.finding.is_confirmed)
    is_a_second_try = new.value == old.value and (not old.control or not new.control)
    return is_a_second_try and not old.finding.is_confirmed


def _is_same_place(one: Box, other: Box) -> bool:
    return one.share_inside(other) > 0.7 or other.share_inside(one) > 0.7


def _choice(drop_down: Element, item: Element, scene: Scene, finding: Finding) -> Entry:
    entry = Entry(scene, drop_down, item.name, finding, is_whole=False, is_typed=False)
    wanted = squeezed(folded(item.name))
    if not wanted or not (twin := entry.twin(scene)):
        return entry
    seen = (twin.value or "", twin.name)
    if any(wanted == squeezed(folded(text)) for text in seen):
        return entry
    shown = " ".join(word.text for word in scene.with_pixels(twin).words) or twin.value or twin.name
    held = squeezed(folded(shown))
    if held and (held in wanted or wanted in held):  # A long choice is cut short, and an arrow reads as a letter.
        return entry
    doubt = f"{quoted(drop_down.label or drop_down.title)} shows {quoted(shown)}, not {quoted(item.name)}."
    return replace(entry, finding=Finding(Verdict.UNCONFIRMED, doubt))
