"""Keeps a worker's runs under the person's control: the stop key, pausing, and one agent to a desktop."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from desktop_agent.app.settings.settings_file import load_settings
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.desktop.backends import hearing_shortcut, open_listener
from desktop_agent.desktop.withheld_keys import withholding_key
from desktop_agent.domain.desktop import Desktop, Windows
from desktop_agent.domain.errors import AgentError, BadInput
from desktop_agent.domain.events import Event, Notice, RunEnded
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.keys import parse_stop_key
from desktop_agent.domain.listening import InputEvent, KeyPressed, ModifierPressed, Stir
from desktop_agent.domain.windows import Window
from desktop_agent.safety.desktop_lock import holding_desktop
from desktop_agent.safety.hold import Hold
from desktop_agent.safety.own_input import OwnInput

LINGER_S = 1.0
"""Listening and the lock outlast a run by this much, so that there is no gap between the rows of a table."""
_HOLDERS = {"replay": "a replay", "explore": "an exploration"}


class Supervision:
    """Lives as long as the worker. For each run: `begin`, `take` once the desktop is open, and `end`."""

    def __init__(
        self,
        announce: Callable[[Event], None],
        is_own: Callable[[Window], bool],
        on_stop_key: Callable[[], None],
        persons_desktop: Mapping[str, str] | None = None,
    ) -> None:
        """`persons_desktop` names where the person sits, when the worker's desktop is a private one."""
        self.hold = Hold(announce, is_own)
        self.is_active = False
        self._announce = announce
        self._on_stop_key = on_stop_key
        self._persons_desktop = persons_desktop
        self._own_input = OwnInput()
        self._own_input.before_typing, self._own_input.before_keys = self._withhold_shiftless, self._free_shiftless
        self._shiftless: ExitStack | None = None
        self._request = RunRequest(goal="")
        self._open = ExitStack()
        self._opened: set[str] = set()
        self._shortcut_key = ""
        self._told: set[str] = set()

    def begin(self, request: RunRequest) -> None:
        """Listens already while the run's parts are loading. What goes wrong here is reported by `take`."""
        heeds_input, self._request = False, request
        with suppress(AgentError):
            heeds_input = self._read_settings() and not request.dry_run
        self.hold.begin_run(heeds_input, request.can_ask, follows_another=self.is_active)
        self.is_active = True
        self._listen()

    def take(self, desktop: Desktop) -> Desktop:
        """The desktop through which the run must act. Raises Unavailable when another agent holds it."""
        self._read_settings()
        if not self._request.dry_run and "lock" not in self._opened:
            holder = _HOLDERS.get(self._request.planner or "", "a task")
            if self._open.enter_context(holding_desktop(holder)):
                let_go(desktop)
            self._opened.add("lock")
        if (problem := self._listen()) and problem not in self._told:
            self._told.add(problem)
            self._announce(Notice(text=problem))
        self.hold.receiver_of = partial(_receiver_of, desktop.windows)
        return self._own_input.through(desktop)

    def end(self, ending: RunEnded) -> None:
        self.hold.end_run()
        if not ending.outcome.went_through:  # No row of a table follows.
            self.hold.forget()

    def rest(self) -> None:
        """No run has followed: nothing is heard any more, and the desktop is free."""
        self._free_shiftless(self._shiftless_chord)
        self._open.close()
        self._opened.clear()
        self.hold.forget()
        self.is_active = False

    def _read_settings(self) -> bool:
        """Gives whether the person's input pauses a run."""
        settings = load_settings(Folders.default())
        try:
            self._own_input.stop_chord = parse_stop_key(settings.stop_key)
        except ValueError as error:
            raise BadInput(f'The setting stop_key cannot be "{settings.stop_key}": {error}.') from error
        return settings.pause_on_input

    def _listen(self) -> str:
        """Gives what the person should know if they cannot be heard."""
        try:
            if "here" not in self._opened:
                self._open.enter_context(open_listener().listening(self._hear, self._weigh))
                self._opened.add("here")
                self._withhold(None)
            if self._persons_desktop and "there" not in self._opened:
                self._open.enter_context(open_listener(self._persons_desktop).listening(self._hear_afar))
                self._opened.add("there")
                self._withhold(self._persons_desktop)
        except AgentError as error:
            if key := self._shortcut():
                return f"The stop key is {key}. Your own input does not pause a run on a Wayland desktop."
            if "here" in self._opened:
                return "The stop key cannot be heard on your own desktop; stop the run with Stop or Ctrl+C."
            return f"The stop key and pausing on input do not work here; stop the run with Stop or Ctrl+C. {error}"
        return ""

    def _shortcut(self) -> str:
        """The stop key as a shortcut of the person's desktop, in its words. It is asked for once."""
        if "shortcut" not in self._opened and (chord := self._own_input.stop_chord):
            self._opened.add("shortcut")
            self._shortcut_key = ""
            with suppress(AgentError):
                hearing = hearing_shortcut(chord, self._on_stop_key, self._persons_desktop)
                self._shortcut_key = self._open.enter_context(hearing)
        return self._shortcut_key

    def _withhold(self, environment: Mapping[str, str] | None) -> None:
        if chord := self._own_input.stop_chord:
            self._open.enter_context(withholding_key(chord, environment))

    @property
    def _shiftless_chord(self) -> list[str]:
        return [key for key in self._own_input.stop_chord if key != "shift"]

    def _withhold_shiftless(self) -> None:
        """Typing a capital lets go of the person's Shift, so the stop key can arrive as another command."""
        if "shift" in self._own_input.stop_chord and not self._shiftless:
            self._shiftless = ExitStack()
            self._shiftless.enter_context(withholding_key(self._shiftless_chord))

    def _free_shiftless(self, keys: Sequence[str]) -> None:
        """The run itself may want that command."""
        if self._shiftless and set(keys) == set(self._shiftless_chord):
            self._shiftless.close()
            self._shiftless = None

    def _hear(self, event: InputEvent) -> None:
        if self._own_input.is_stop_key(event):
            self._on_stop_key()
        else:
            self._weigh(event)

    def _hear_afar(self, event: InputEvent) -> None:
        if self._own_input.is_stop_key(event):
            self._on_stop_key()

    def _weigh(self, event: InputEvent | Stir) -> None:
        if self._own_input.is_persons(event):
            self.hold.notice(event)


@contextmanager
def hearing_stop_key(environment: Mapping[str, str], on_stop_key: Callable[[], None]) -> Iterator[None]:
    """For the client: a worker whose interpreter hangs hears nothing. The worker reports what keeps it from hearing."""
    keys = OwnInput()
    with ExitStack() as stack:
        with suppress(AgentError, ValueError):
            keys.stop_chord = parse_stop_key(load_settings(Folders.default()).stop_key)
            listener = open_listener(environment)
            stack.enter_context(listener.listening(lambda event: on_stop_key() if keys.is_stop_key(event) else None))
        yield


def let_go(desktop: Desktop) -> None:
    """After an agent was killed: no key or button stays down, and the keymap is put back."""
    desktop.keyboard.let_go()
    desktop.pointer.let_go()


def _receiver_of(windows: Windows, event: InputEvent | Stir) -> Window | None:
    shown = (one for one in windows.stacked() if not one.minimized)
    if isinstance(event, KeyPressed | ModifierPressed):
        focused_id = windows.focused_id()
        return next((one for one in shown if one.id == focused_id), None)
    return next((one for one in shown if one.outer.contains(event.point)), None)
