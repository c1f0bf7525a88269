"""As much of a Wayland client as a few requests need. A message is an object, an opcode and 32-bit words."""

import select
import socket
import struct
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.geometry import Rect

Handler = Callable[[int, bytes], None]
"""Gets an event's opcode and body."""

_DISPLAY, _SYNC, _GET_REGISTRY, _BIND = 1, 0, 1, 0
_ERROR, _DELETE_ID, _GLOBAL = 0, 1, 0
_GET_XDG_OUTPUT, _LOGICAL_POSITION, _LOGICAL_SIZE = 1, 0, 1
_HEADER = struct.Struct("=II")
_MOST_BYTES, _MOST_DESCRIPTORS = 4096, 28
_REPLY_TIMEOUT_S = 10.0
_GONE = "The Wayland compositor stopped answering; log in again, or use --private."


class Offer(NamedTuple):
    number: int
    interface: str


class Compositor:
    def __init__(self, environment: Mapping[str, str]) -> None:
        path = Path(environment.get("XDG_RUNTIME_DIR", ""), environment.get("WAYLAND_DISPLAY") or "wayland-0")
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.settimeout(_REPLY_TIMEOUT_S)
        self._incoming = bytearray()
        self.descriptors: deque[int] = deque()
        """Those that came with events, in order."""
        try:
            self._socket.connect(str(path))
        except OSError as error:
            self.close()
            raise Unavailable(
                f"The Wayland display {path.name} cannot be opened; check WAYLAND_DISPLAY, or use --private."
            ) from error
        self._ids = count(_DISPLAY + 1)
        self._free_ids: list[int] = []
        self._handlers: dict[int, Handler] = {_DISPLAY: self._on_display}
        self._offers: list[Offer] = []
        self._registry = self.new_id(self._on_registry)
        self.send(_DISPLAY, _GET_REGISTRY, self._registry)
        self.sync()

    def close(self) -> None:
        self._socket.close()

    def offers(self, interface: str) -> bool:
        return any(offer.interface == interface for offer in self._offers)

    def bind_all(self, interface: str) -> list[int]:
        """Version 1 of each object of this kind that the compositor offers."""
        objects = []
        for offer in self._offers:
            if offer.interface == interface:
                objects.append(self.new_id())
                self.send(self._registry, _BIND, offer.number, interface, 1, objects[-1])
        return objects

    def new_id(self, handler: Handler = lambda opcode, body: None) -> int:
        number = self._free_ids.pop() if self._free_ids else next(self._ids)
        self._handlers[number] = handler
        return number

    def send(self, target: int, opcode: int, *arguments: int | str, descriptors: Sequence[int] = ()) -> None:
        body = b"".join(map(_encoded, arguments))
        message = _HEADER.pack(target, (_HEADER.size + len(body)) << 16 | opcode) + body
        try:
            if descriptors:
                socket.send_fds(self._socket, [message], descriptors)
            else:
                self._socket.sendall(message)
        except OSError as error:
            raise Unavailable(_GONE) from error

    def sync(self) -> None:
        """Wait until the compositor has dealt with everything sent so far."""
        answers: list[int] = []
        self.send(_DISPLAY, _SYNC, self.new_id(lambda opcode, _: answers.append(opcode)))
        while not answers:
            self._dispatch()

    def listen(self, source: int, handler: Handler) -> None:
        """For an object that the compositor made."""
        self._handlers[source] = handler

    def await_event(self) -> None:
        """Handles the next one, however long it is in coming."""
        if not self._incoming:
            select.select([self._socket], [], [])
        self._dispatch()

    def _dispatch(self) -> None:
        try:
            source, word = _HEADER.unpack(self._read(_HEADER.size))
            body = self._read((word >> 16) - _HEADER.size)
        except OSError as error:
            raise Unavailable(_GONE) from error
        self._handlers[source](word & 0xFFFF, body)

    def _read(self, size: int) -> bytes:
        while len(self._incoming) < size:
            data, descriptors, _, _ = socket.recv_fds(self._socket, _MOST_BYTES, _MOST_DESCRIPTORS)
            if not data:
                raise ConnectionResetError
            self._incoming += data
            self.descriptors += descriptors
        data = bytes(self._incoming[:size])
        del self._incoming[:size]
        return data

    def _on_display(self, opcode: int, body: bytes) -> None:
        if opcode == _ERROR:
            raise Unavailable(f"The Wayland compositor refused a request ({text_in(body[8:])}); use --private.")
        if opcode == _DELETE_ID:
            self._free_ids += struct.unpack("=I", body)

    def _on_registry(self, opcode: int, body: bytes) -> None:
        if opcode == _GLOBAL:
            self._offers.append(Offer(struct.unpack_from("=I", body)[0], text_in(body[4:])))


def monitors(environment: Mapping[str, str]) -> list[Rect]:
    """In the compositor's points. Wayland has no primary monitor; the one nearest the origin comes first."""
    compositor = Compositor(environment)
    told: dict[int, dict[int, bytes]] = {}
    try:
        for manager in compositor.bind_all("zxdg_output_manager_v1")[:1]:
            for output in compositor.bind_all("wl_output"):
                told[output] = {}
                compositor.send(manager, _GET_XDG_OUTPUT, compositor.new_id(told[output].__setitem__), output)
        compositor.sync()
    finally:
        compositor.close()
    areas = {
        Rect(0, 0, *struct.unpack("=ii", one[_LOGICAL_SIZE])).moved(*struct.unpack("=ii", one[_LOGICAL_POSITION]))
        for one in told.values()
        if _LOGICAL_SIZE in one
    }
    if not areas:
        raise Unavailable("The Wayland compositor reports no monitor; switch one on, or use --private.")
    return sorted(areas, key=lambda area: (abs(area.left) + abs(area.top), area.left))


def _encoded(argument: int | str) -> bytes:
    if isinstance(argument, int):
        return struct.pack("=I", argument & 0xFFFFFFFF)
    text = argument.encode() + b"\0"
    return _encoded(len(text)) + text + bytes(-len(text) % 4)


def text_in(body: bytes) -> str:
    return body[4:].partition(b"\0")[0].decode(errors="replace")
