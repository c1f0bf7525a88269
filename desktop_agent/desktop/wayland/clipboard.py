"""Wayland's clipboard, through the data-control protocol. wl-copy could put back only one of its formats."""

import os
import select
import struct
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import partial

from desktop_agent.desktop.clipboard.store import SAVING_S, TRANSIENT_ON_LINUX
from desktop_agent.desktop.wayland.wire import Compositor, text_in
from desktop_agent.domain.errors import Unavailable

Formats = Mapping[str, bytes]

MANAGERS = ("ext_data_control_manager_v1", "zwlr_data_control_manager_v1")
_CREATE_SOURCE, _GET_DEVICE, _SET_SELECTION, _OFFER, _RECEIVE = 0, 1, 0, 0, 0
_DATA_OFFER, _SELECTION, _SEND = 0, 1, 0
_TEXT_FORMATS = ("text/plain;charset=utf-8", "text/plain", "UTF8_STRING")


class WaylandStore:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self.is_taken = False
        self._environment = environment
        self._server: threading.Thread | None = None

    def contents(self) -> Formats:
        deadline = time.monotonic() + SAVING_S
        with self._device() as device:
            return {name: device.receive(name, deadline) for name in device.formats}

    def text(self) -> str | None:
        with self._device() as device:
            name = next((one for one in _TEXT_FORMATS if one in device.formats), None)
            return name and device.receive(name, time.monotonic() + SAVING_S).decode(errors="replace")

    def data(self, name: str) -> bytes | None:
        with self._device() as device:
            return device.receive(name, time.monotonic() + SAVING_S * 5) if name in device.formats else None

    def transient(self, text: str, formats: Mapping[str, bytes]) -> Formats:
        named = {**dict.fromkeys(_TEXT_FORMATS, text.encode()), **formats, **TRANSIENT_ON_LINUX}
        return {name: value for name, value in named.items() if value}

    def put(self, contents: Formats) -> None:
        self.is_taken, is_set = False, threading.Event()
        self._server = threading.Thread(target=self._serve, args=(contents, is_set), daemon=True)
        self._server.start()
        if not is_set.wait(SAVING_S):
            raise TimeoutError

    def wait_until_replaced(self) -> None:
        if self._server:
            self._server.join()

    @contextmanager
    def _device(self) -> Iterator["_Device"]:
        try:
            with closing(Compositor(self._environment)) as compositor:
                yield _Device(compositor)
        except Unavailable as error:
            raise ConnectionError from error

    def _serve(self, formats: Formats, is_set: threading.Event) -> None:
        is_replaced = not formats

        def on_source(compositor: Compositor, opcode: int, body: bytes) -> None:
            nonlocal is_replaced
            if opcode == _SEND:  # On a thread, since a program may ask and never read.
                asked = (compositor.descriptors.popleft(), text_in(body), formats)
                threading.Thread(target=self._send, args=asked, daemon=True).start()
            else:
                is_replaced = True

        with suppress(OSError), self._device() as device:
            compositor = device.compositor
            device.offer(compositor.new_id(partial(on_source, compositor)) if formats else 0, formats)
            is_set.set()
            while not is_replaced:
                compositor.await_event()

    def _send(self, descriptor: int, name: str, formats: Formats) -> None:
        os.set_blocking(descriptor, True)
        with suppress(OSError), os.fdopen(descriptor, "wb") as pipe:
            pipe.write(formats.get(name, b""))
        self.is_taken |= name not in TRANSIENT_ON_LINUX


class _Device:
    def __init__(self, compositor: Compositor) -> None:
        self.compositor = compositor
        self._offers: dict[int, list[str]] = {0: []}
        self._selection = 0
        self._manager = compositor.bind_all(next(filter(compositor.offers, MANAGERS)))[0]
        seat = compositor.bind_all("wl_seat")[0]
        self._id = compositor.new_id(self._on_device)
        compositor.send(self._manager, _GET_DEVICE, self._id, seat)
        compositor.sync()

    @property
    def formats(self) -> list[str]:
        return self._offers[self._selection]

    def receive(self, name: str, deadline: float) -> bytes:
        ours, theirs = os.pipe()
        with os.fdopen(ours, "rb", buffering=0) as pipe:
            with os.fdopen(theirs, "wb"):
                self.compositor.send(self._selection, _RECEIVE, name, descriptors=[theirs])
            data = bytearray()
            while select.select([pipe], [], [], max(deadline - time.monotonic(), 0))[0]:
                if not (part := pipe.read(1 << 20)):
                    return bytes(data)
                data += part
        raise TimeoutError

    def offer(self, source: int, formats: Formats) -> None:
        """With the source 0 it empties the clipboard."""
        if source:
            self.compositor.send(self._manager, _CREATE_SOURCE, source)
        for name in formats:
            self.compositor.send(source, _OFFER, name)
        self.compositor.send(self._id, _SET_SELECTION, source)
        self.compositor.sync()

    def _on_device(self, opcode: int, body: bytes) -> None:
        if opcode == _DATA_OFFER:
            (offer,) = struct.unpack("=I", body)
            names = self._offers[offer] = []
            self.compositor.listen(offer, lambda _, name: names.append(text_in(name)))
        elif opcode == _SELECTION:
            (self._selection,) = struct.unpack("=I", body)


def open_store() -> WaylandStore:
    return WaylandStore(os.environ)
