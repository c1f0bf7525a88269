"""Moves text in and out of a program by keys, through the selection and the clipboard."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from desktop_agent.domain.actions import Press, Type
from desktop_agent.domain.desktop import Desktop
from desktop_agent.domain.elements import Role, State
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.execution.guard import Guard
from desktop_agent.execution.hands import Hands
from desktop_agent.execution.readback import focused_field
from desktop_agent.execution.sight import Sight
from desktop_agent.safety.program_kinds import Kind, ProgramKinds
from desktop_agent.safety.stop import Stop

_CATCH_UP_S = 5.0
_MOST_PRESSES = 500
_STILL_S = 0.08
"""LibreOffice answers a ping while it still has keys to work through."""
_NOTICE_S = 0.03
"""A program that is told of new contents asks for their formats, and until then pastes what it copied itself."""


class TextChannel:
    def __init__(self, desktop: Desktop, sight: Sight, hands: Hands, guard: Guard, stop: Stop) -> None:
        self._desktop = desktop
        self._sight = sight
        self._hands = hands
        self._guard = guard
        self._stop = stop
        self._kinds = ProgramKinds(desktop.launcher)
        self._is_stalled = False
        """Waiting for the clipboard's owner once in a run is enough."""

    @property
    def can_read(self) -> bool:
        return bool(self._desktop.selection or (self._desktop.clipboard and not self._is_stalled))

    def kind_of(self, scene: Scene) -> Kind:
        return self._kinds.of(scene.window) if scene.window else Kind.OTHER

    def press(self, scene: Scene, *chords: str, times: int = 1) -> None:
        """Returns once the program has taken the keys."""
        for keys in chords:
            for done in range(0, times, _MOST_PRESSES):
                press = Press(keys=keys, times=min(times - done, _MOST_PRESSES))
                self._hands.perform(press, (), self._guard.watching_focus(scene))
        if scene.window:
            self._desktop.windows.wait_until_idle(scene.window, _CATCH_UP_S)
        self._sight.forget()

    def type(self, scene: Scene, action: Type) -> None:
        self._hands.perform(action, (), self._guard.watching_focus(scene))
        self.press(scene)

    @contextmanager
    def clipboard(self, scene: Scene, text: str = "", is_in_a_document: bool = False) -> Iterator[bool]:
        """Whether `paste` and `copied` may be used within the block, for this text."""
        clipboard = self._desktop.clipboard
        is_a_terminal = self.kind_of(scene) is Kind.TERMINAL if is_in_a_document else self._may_be_a_terminal(scene)
        if not clipboard or self._is_stalled or is_a_terminal or secrecy().is_secret_in(text):
            yield False
            return
        with clipboard.borrowed() as is_ours:
            self._is_stalled = not is_ours
            yield is_ours

    def paste(self, scene: Scene, text: str, formats: Mapping[str, bytes] | None = None, keys: str = "ctrl+v") -> bool:
        """False when the program did not fetch it."""
        assert self._desktop.clipboard
        return self._desktop.clipboard.paste(text, formats or {}, lambda: self._press_once_noticed(scene, keys))

    def copied(self, scene: Scene, keys: str = "ctrl+c", patience_s: float = 0) -> str | None:
        assert self._desktop.clipboard
        return self._desktop.clipboard.text_after(lambda: self._press_once_noticed(scene, keys), patience_s)

    def formats(self, names: Sequence[str]) -> Mapping[str, bytes]:
        assert self._desktop.clipboard
        return self._desktop.clipboard.formats(names)

    def selected(self, scene: Scene, selecting: Callable[[], None], typed: str = "") -> str | None:
        """What `selecting` selects. `typed` is what it should be, so that no secret is copied."""

        def select() -> None:
            selecting()
            self._sight.settled(_STILL_S)

        if self._desktop.selection:
            return self._desktop.selection.text_after(select)
        select()
        if scene.window and secrecy().exposed.get(scene.window.id):
            return None
        with self.clipboard(scene, typed) as may_copy:
            return (self.copied(scene) or None) if may_copy else None

    def _press_once_noticed(self, scene: Scene, keys: str) -> None:
        self.press(scene)
        self._stop.check_stopped(_NOTICE_S)
        self.press(scene)
        self.press(scene, keys)

    def _may_be_a_terminal(self, scene: Scene) -> bool:
        """There a paste runs commands, and Ctrl+C ends one. An editor's terminal is never a large editable text."""
        if (kind := self.kind_of(scene)) is not Kind.WORKBENCH or (scene.window and scene.window.is_dialog):
            return kind is Kind.TERMINAL
        field = focused_field(scene)
        is_editable = field and field.role is Role.TEXT_AREA and State.READ_ONLY not in field.states
        return not (field and is_editable and field.box.area > scene.region.area / 4)
