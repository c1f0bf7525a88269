"""KDE's portals, simulated from their source: what they say of a stream, and the stop key over a real bus."""

import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from unittest.mock import Mock

import pytest
from jeepney import DBusAddress, HeaderFields, MessageType, message_bus, new_method_return, new_signal
from jeepney.io.blocking import open_dbus_connection

from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.app.worker.supervision import Supervision
from desktop_agent.desktop.wayland import remote
from desktop_agent.desktop.wayland.portal import Portal
from desktop_agent.desktop.wayland.stop_key import hearing_shortcut
from desktop_agent.desktop.wayland.streams import placed
from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.geometry import Rect
from tests.desktops import eventually

LAPTOP, WIDE = Rect(0, 0, 1440, 900), Rect(1440, 0, 3360, 1080)
PATH, SESSION = "/org/freedesktop/portal/desktop", "/org/freedesktop/portal/desktop/session/1/ours"


@pytest.mark.parametrize(
    ("details", "area"),
    [
        ({"size": (1920, 1080), "position": (1440, 0)}, WIDE),
        ({"size": (1920, 1080)}, WIDE),
        ({"size": (2880, 1800)}, LAPTOP),
        ({"size": (3360, 1080)}, LAPTOP.union(WIDE)),
    ],
)
def test_a_stream_without_a_position_is_placed_by_its_shape(details, area):
    assert [one.area for one in placed({7: details}, [LAPTOP, WIDE])] == [area]


def test_twin_monitors_without_positions_are_not_guessed_at():
    with pytest.raises(Unavailable, match="which monitor"):
        placed({7: {"size": (1920, 1080)}, 8: {"size": (1920, 1080)}}, [WIDE, WIDE.moved(1920, 0)])


@pytest.mark.parametrize(
    ("desktop", "more", "steps"), [("KDE", {}, 15), ("KDE", {"mapping-id": "a"}, 1), ("GNOME", {}, 1)]
)
def test_a_notch_is_sent_in_the_units_that_the_portal_takes(monkeypatch, desktop, more, steps):
    monkeypatch.setattr(remote, "Video", Mock())
    monkeypatch.setattr(remote, "monitors", lambda _: [WIDE])
    portal = Mock(start=lambda monitors: placed({7: {"size": (1920, 1080), **more}}, monitors))

    remote.RemoteDesktop(portal, {"XDG_CURRENT_DESKTOP": desktop}, ExitStack()).wheel(False, 1)

    portal.notify.assert_called_with("PointerAxisDiscrete", "ui", False, steps)


class StandIn:
    def __init__(self, bus, chosen):
        self.bus, self.chosen, self.calls = bus, chosen, {}

    def answer(self, call):
        member, sender = (call.header.fields[one] for one in (HeaderFields.member, HeaderFields.sender))
        self.calls[member] = call.body
        self.bus.send(new_method_return(call, *(("v", (("u", 1),)) if member == "Get" else ())))
        bound = [("stop", {"trigger_description": ("s", self.chosen)})]
        results = {
            "CreateSession": {"session_handle": ("s", SESSION)},
            "BindShortcuts": {"shortcuts": ("a(sa{sv})", bound)},
        }
        results |= {"SelectDevices": {}, "SelectSources": {}}
        results["Start"] = {"devices": ("u", 3), "streams": ("a(ua{sv})", [(7, {"size": ("(ii)", (1920, 1080))})])}
        if member in results:
            path = f"{PATH}/request/{sender[1:].replace('.', '_')}/{call.body[-1]['handle_token'][1]}"
            request = DBusAddress(path, interface="org.freedesktop.portal.Request")
            self.bus.send(new_signal(request, "Response", "ua{sv}", (0, results[member])))

    def press(self, session=SESSION):
        source = DBusAddress(PATH, interface="org.freedesktop.portal.GlobalShortcuts")
        self.bus.send(new_signal(source, "Activated", "osta{sv}", (session, "stop", 0, {})))


@contextmanager
def stand_in(environment, chosen):
    def serve():
        while not done.is_set():
            with suppress(TimeoutError):
                if (message := bus.receive(timeout=0.05)).header.message_type is MessageType.method_call:
                    portal.answer(message)

    with open_dbus_connection(environment["DBUS_SESSION_BUS_ADDRESS"]) as bus:
        bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.portal.Desktop"))
        portal, done = StandIn(bus, chosen), threading.Event()
        (thread := threading.Thread(target=serve)).start()
        try:
            yield portal
        finally:
            done.set()
            thread.join()


def test_the_stop_key_is_bound_and_heard(stage, monkeypatch):
    monkeypatch.setattr("desktop_agent.desktop.wayland.stop_key._ANSWER_TIMEOUT_S", 30)
    heard = []
    with (
        stand_in(stage.environment, "Meta+F9") as portal,
        hearing_shortcut(("ctrl", "shift", "f12"), stage.environment, lambda: heard.append(1)) as key,
    ):
        portal.press("/another/programs/session")
        portal.press()
        eventually(lambda: heard)

    assert (key, heard, next(iter(portal.calls))) == ("Meta+F9", [1], "Register")
    assert portal.calls["BindShortcuts"][1][0][1]["preferred_trigger"] == ("s", "CTRL+SHIFT+F12")


def test_a_shortcut_that_has_no_key_is_no_stop_key(stage, monkeypatch):
    monkeypatch.setattr("desktop_agent.desktop.wayland.stop_key._ANSWER_TIMEOUT_S", 30)
    with stand_in(stage.environment, ""), pytest.raises(Unavailable, match="No stop key was agreed"):
        ExitStack().enter_context(hearing_shortcut(("ctrl", "f12"), stage.environment, print))


def test_a_session_is_started_and_its_input_is_passed_on(stage, tmp_path):
    with stand_in(stage.environment, "") as theirs, closing(Portal(stage.environment, tmp_path / "token")) as portal:
        (stream,) = portal.start([LAPTOP, WIDE])
        portal.notify("PointerButton", "iu", 0x110, 1)

    assert (stream.node, stream.area, theirs.calls["NotifyPointerButton"]) == (7, WIDE, (SESSION, {}, 0x110, 1))


def test_a_run_on_wayland_is_stopped_by_the_shortcut(stage, monkeypatch):
    monkeypatch.setattr("desktop_agent.desktop.wayland.stop_key._ANSWER_TIMEOUT_S", 30)
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", stage.environment["DBUS_SESSION_BUS_ADDRESS"])
    monkeypatch.setenv("DESKTOP_AGENT_BACKEND", "wayland")
    events, stopped = [], threading.Event()
    supervision = Supervision(events.append, lambda window: False, stopped.set)

    with stand_in(stage.environment, "Meta+F9") as portal:
        supervision.begin(RunRequest(goal="Wait", dry_run=True))
        supervision.take(stage.desktop)
        portal.press()
        eventually(stopped.is_set)
        supervision.rest()

    assert [event.text.partition(". ")[0] for event in events] == ["The stop key is Meta+F9"]
