"""The stop key, through the GlobalShortcuts portal. The compositor keeps it from the programs, and tells us of it."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress

from jeepney import MatchRule, message_bus, new_method_call

from desktop_agent.desktop.wayland.portal_bus import PortalBus, plain, portal_named
from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.windows import OWN_WINDOW_CLASS

_SHORTCUTS, _REGISTRY = portal_named("portal.GlobalShortcuts"), portal_named("host.portal.Registry")
_NAME = "stop"
_KEY_NAMES = {
    "ctrl": "CTRL", "alt": "ALT", "shift": "SHIFT", "super": "LOGO", "enter": "Return", "space": "space",
    "backspace": "BackSpace", "pageup": "Prior", "pagedown": "Next",
}  # fmt: skip
_ANSWER_TIMEOUT_S = 2.0
"""Where there is no portal, the bus tries for half a minute to start one."""
_POLL_S = 0.1
_NO_PORTAL = "This desktop has no GlobalShortcuts portal."
_REFUSED = "No stop key was agreed to; give Desktop Agent one in the system's settings for shortcuts."


@contextmanager
def hearing_shortcut(
    chord: Sequence[str], environment: Mapping[str, str], pressed: Callable[[], None]
) -> Iterator[str]:
    """Gives the key in the desktop's words, since the person may choose another. The desktop asks the first time."""
    with closing(PortalBus(environment, _REFUSED, _NO_PORTAL)) as bus:
        with suppress(Unavailable):  # Newer portals want this first, and older ones lack it.
            bus.call(new_method_call(_REGISTRY, "Register", "sa{sv}", (OWN_WINDOW_CLASS, {})), _ANSWER_TIMEOUT_S)
        bus.version_of(_SHORTCUTS, _ANSWER_TIMEOUT_S)
        rule = MatchRule(type="signal", interface=_SHORTCUTS.interface, member="Activated")
        bus.call(message_bus.AddMatch(rule))
        session, done = bus.create_session(_SHORTCUTS), threading.Event()
        with bus.connection.filter(rule, queue=deque()) as presses:
            key = _bind(bus, session, chord)

            def listen() -> None:
                with suppress(OSError):
                    while not done.is_set():
                        with suppress(TimeoutError):
                            signal = bus.connection.recv_until_filtered(presses, timeout=_POLL_S)
                            if signal.body[:2] == (session, _NAME):
                                pressed()

            thread = threading.Thread(target=listen, name="stop key", daemon=True)
            thread.start()
            try:
                yield key
            finally:
                done.set()
                thread.join()


def _bind(bus: PortalBus, session: str, chord: Sequence[str]) -> str:
    trigger = "+".join(_KEY_NAMES.get(key, key.capitalize() if len(key) > 1 else key) for key in chord)
    wanted = {"description": ("s", "Stop Desktop Agent"), "preferred_trigger": ("s", trigger)}
    bound = bus.request(_SHORTCUTS, "BindShortcuts", "oa(sa{sv})s", session, [(_NAME, wanted)], "")
    if not (key := plain(dict(bound.get("shortcuts", ())).get(_NAME, {})).get("trigger_description")):
        raise Unavailable(_REFUSED)
    return str(key)
