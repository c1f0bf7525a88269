"""The clipboard of Windows, which keeps its contents by itself."""

import ctypes
import locale
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from desktop_agent.desktop.clipboard.store import SAVING_S
from desktop_agent.desktop.windows.api import win32
from desktop_agent.domain.cells import SYLK

Formats = Mapping[int, bytes]

_SYLK, _UNICODE_TEXT, _METAFILE = 4, 13, 14
_HANDLES = frozenset({2, 3, 9, *range(0x80, 0x8F), *range(0x200, 0x400)})
"""Formats that are no blocks of memory. Windows makes a bitmap, a palette and an old metafile from the others."""
_OF_THE_OWNER = ("DataObject", "Ole Private Data")
"""They point into the program that copied."""
_TRANSIENT = (
    "ExcludeClipboardContentFromMonitorProcessing",
    "CanIncludeInClipboardHistory",
    "CanUploadToCloudClipboard",
)
_WINDOWS_NAME = re.compile('windows_formatname="([^"]+)"')
"""LibreOffice's names on Linux carry those that it uses on Windows."""
_MOVEABLE, _MESSAGE_ONLY, _ABORT_IF_HUNG = 2, -3, 2
_ANSWER_MS = 1000


class WindowsStore:
    is_taken = True

    def __init__(self, api: Any) -> None:
        self._api = api

    def contents(self) -> Formats:
        api, deadline = self._api, time.monotonic() + SAVING_S
        # Asking a stalled owner for a format that it has only promised would block for half a minute.
        if (owner := api.GetClipboardOwner()) and not api.SendMessageTimeoutW(
            owner, 0, 0, 0, _ABORT_IF_HUNG, _ANSWER_MS, None
        ):
            raise TimeoutError
        skipped = _HANDLES | {*map(api.RegisterClipboardFormatW, _OF_THE_OWNER)}
        formats, number = {}, 0
        with self._opened():
            while number := api.EnumClipboardFormats(number):
                if time.monotonic() > deadline:
                    raise TimeoutError
                if number not in skipped and (data := self._read(number)):
                    formats[number] = data
        return formats

    def text(self) -> str | None:
        with self._opened():
            data = self._read(_UNICODE_TEXT)
        return None if data is None else data.decode("utf-16-le", "replace").partition("\0")[0].replace("\r\n", "\n")

    def data(self, name: str) -> bytes | None:
        if not (named := _WINDOWS_NAME.search(name)):
            return None
        with self._opened():
            return self._read(self._api.RegisterClipboardFormatW(named[1]))

    def transient(self, text: str, formats: Mapping[str, bytes]) -> Formats:
        offered = {self._api.RegisterClipboardFormatW(name): bytes(4) for name in _TRANSIENT}
        if text:
            offered[_UNICODE_TEXT] = f"{text}\0".replace("\n", "\r\n").encode("utf-16-le")
        for name, data in formats.items():
            if name == SYLK:
                with suppress(UnicodeEncodeError):  # SYLK has only the system's code page.
                    offered[_SYLK] = f"{data.decode()}\0".encode(locale.getencoding())
            elif named := _WINDOWS_NAME.search(name):
                offered[self._api.RegisterClipboardFormatW(named[1])] = data
        return offered

    def put(self, contents: Formats) -> None:
        with self._opened():
            self._api.EmptyClipboard()
            for number, data in contents.items():
                self._api.SetClipboardData(number, self._handle_for(number, data))

    def wait_until_replaced(self) -> None:
        pass

    @contextmanager
    def _opened(self) -> Iterator[None]:
        """The owner has to be a window. One that stayed would have to answer messages."""
        api, deadline = self._api, time.monotonic() + SAVING_S
        window = api.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, _MESSAGE_ONLY, None, None, None)
        try:
            while not api.OpenClipboard(window):
                if time.monotonic() > deadline:
                    raise TimeoutError
                time.sleep(0.01)
            try:
                yield
            finally:
                api.CloseClipboard()
        finally:
            api.DestroyWindow(window)

    def _read(self, number: int) -> bytes | None:
        api = self._api
        if not (handle := api.GetClipboardData(number)):
            return None
        if number == _METAFILE:
            bits = ctypes.create_string_buffer(api.GetEnhMetaFileBits(handle, 0, None))
            api.GetEnhMetaFileBits(handle, len(bits), bits)
            return bits.raw
        if not (address := api.GlobalLock(handle)):
            return None
        data = ctypes.string_at(address, api.GlobalSize(handle))
        api.GlobalUnlock(handle)
        return data

    def _handle_for(self, number: int, data: bytes) -> Any:
        api = self._api
        if number == _METAFILE:
            return api.SetEnhMetaFileBits(len(data), data)
        if not (address := api.GlobalLock(handle := api.GlobalAlloc(_MOVEABLE, len(data)))):
            raise OSError("There is no memory for the clipboard.")
        ctypes.memmove(address, data, len(data))
        api.GlobalUnlock(handle)
        return handle


def open_store() -> WindowsStore:
    return WindowsStore(win32())
