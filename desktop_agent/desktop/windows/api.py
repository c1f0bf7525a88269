"""The Win32 functions that are used, with their types, so that 64-bit handles are not cut short."""

import ctypes
import sys
from ctypes import POINTER, c_int, c_size_t, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LONG, LPARAM, LPWSTR, RECT, SHORT, UINT, WCHAR, WPARAM
from functools import cache
from types import SimpleNamespace
from typing import Any

from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.geometry import Rect

_SIGNATURES: dict[str, dict[str, tuple[Any, ...]]] = {
    "user32": {
        "ClientToScreen": (BOOL, HWND, c_void_p),
        "CloseClipboard": (BOOL,),
        "CreateWindowExW": (HWND, DWORD, LPWSTR, LPWSTR, DWORD, *[c_int] * 4, HWND, HANDLE, HANDLE, c_void_p),
        "DestroyWindow": (BOOL, HWND),
        "EmptyClipboard": (BOOL,),
        "EnumClipboardFormats": (UINT, UINT),
        "EnumDisplayMonitors": (BOOL, HANDLE, c_void_p, c_void_p, LPARAM),
        "EnumWindows": (BOOL, c_void_p, LPARAM),
        "FindWindowExW": (HWND, HWND, HWND, LPWSTR, LPWSTR),
        "GetClassNameW": (c_int, HWND, LPWSTR, c_int),
        "GetClientRect": (BOOL, HWND, POINTER(RECT)),
        "GetClipboardData": (HANDLE, UINT),
        "GetClipboardOwner": (HWND,),
        "GetForegroundWindow": (HWND,),
        "GetKeyboardLayout": (HANDLE, DWORD),
        "GetMenu": (HANDLE, HWND),
        "GetSystemMetrics": (c_int, c_int),
        "GetWindow": (HWND, HWND, UINT),
        "GetWindowLongW": (DWORD, HWND, c_int),
        "GetWindowRect": (BOOL, HWND, POINTER(RECT)),
        "GetWindowThreadProcessId": (DWORD, HWND, POINTER(DWORD)),
        "InternalGetWindowText": (c_int, HWND, LPWSTR, c_int),
        "IsIconic": (BOOL, HWND),
        "IsWindow": (BOOL, HWND),
        "IsWindowVisible": (BOOL, HWND),
        "MapVirtualKeyW": (UINT, UINT, UINT),
        "OpenClipboard": (BOOL, HWND),
        "PeekMessageW": (BOOL, c_void_p, HWND, UINT, UINT, UINT),
        "RegisterClipboardFormatW": (UINT, LPWSTR),
        "RegisterHotKey": (BOOL, HWND, c_int, UINT, UINT),
        "SendInput": (UINT, UINT, c_void_p, c_int),
        "SendMessageTimeoutW": (LPARAM, HWND, UINT, WPARAM, LPARAM, UINT, UINT, POINTER(c_size_t)),
        "SetClipboardData": (HANDLE, UINT, HANDLE),
        "SetForegroundWindow": (BOOL, HWND),
        "SetProcessDpiAwarenessContext": (BOOL, HANDLE),
        "SetWindowPos": (BOOL, HWND, HWND, *[c_int] * 4, UINT),
        "ShowWindowAsync": (BOOL, HWND, c_int),
        "UnregisterHotKey": (BOOL, HWND, c_int),
        "VkKeyScanExW": (SHORT, WCHAR, HANDLE),
    },
    "kernel32": {
        "CloseHandle": (BOOL, HANDLE),
        "GlobalAlloc": (HANDLE, UINT, c_size_t),
        "GlobalLock": (c_void_p, HANDLE),
        "GlobalSize": (c_size_t, HANDLE),
        "GlobalUnlock": (BOOL, HANDLE),
        "OpenProcess": (HANDLE, DWORD, BOOL, DWORD),
        "QueryFullProcessImageNameW": (BOOL, HANDLE, DWORD, LPWSTR, POINTER(DWORD)),
    },
    "gdi32": {"GetEnhMetaFileBits": (UINT, HANDLE, UINT, c_void_p), "SetEnhMetaFileBits": (HANDLE, UINT, c_void_p)},
    "dwmapi": {"DwmGetWindowAttribute": (LONG, HWND, DWORD, c_void_p, DWORD)},
    "shell32": {"ShellExecuteW": (c_void_p, HWND, LPWSTR, LPWSTR, LPWSTR, LPWSTR, c_int)},
    "ole32": {"CoCreateInstance": (LONG, c_void_p, c_void_p, DWORD, c_void_p, POINTER(c_void_p))},
}


@cache
def win32() -> SimpleNamespace:
    """Our own copies: the types of `ctypes.windll` are shared with pyautogui and pynput."""
    if sys.platform != "win32":
        raise Unavailable("The Windows back end needs Windows; unset DESKTOP_AGENT_BACKEND.")
    functions = SimpleNamespace()
    for library, signatures in _SIGNATURES.items():
        for name, (result, *arguments) in signatures.items():
            function = getattr(ctypes.WinDLL(library), name)
            function.restype, function.argtypes = result, arguments
            setattr(functions, name, function)
    return functions


def prototype(result: Any, *arguments: Any) -> Any:
    """The type of a callback or a COM method."""
    return getattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE)(result, *arguments)


def rect_of(rect: RECT) -> Rect:
    return Rect(rect.left, rect.top, rect.right, rect.bottom)
