"""Installed programs, from their freedesktop menu entries."""

import configparser
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from desktop_agent.desktop.menu import Entry, Menu
from desktop_agent.domain.windows import Application

_OUR_VARIABLES = ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR", "QT_PLUGIN_PATH", "PYTHONPATH", "PYTHONHOME")
"""Set for or by this process's libraries; they break other programs' own Qt or Python."""
_ACCESSIBILITY_ON = dict.fromkeys(
    ("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "GNOME_ACCESSIBILITY", "ACCESSIBILITY_ENABLED"), "1"
)
"""Qt, Firefox and Chromium report their controls only if told to, or while a screen reader runs."""
PAGES_FLAG = "--force-renderer-accessibility"
"""Without it Chromium reports its own bars, and not the page."""
_CHROMIUM = re.compile(r"(chromium|(google-)?chrome|brave|microsoft-edge|vivaldi|opera)(-browser)?(-stable|-beta)?")
_KINDS = {
    "WebBrowser": "browser", "TextEditor": "editor", "TerminalEmulator": "terminal", "Calculator": "calculator",
    "Spreadsheet": "spreadsheet", "FileManager": "file browser", "RasterGraphics": "image editor",
}  # fmt: skip


def is_chromium(program: str) -> bool:
    """Or a browser that is built on it."""
    return bool(_CHROMIUM.fullmatch(program.lower()))


class XdgLauncher(Menu):
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = {name: value for name, value in environment.items() if name not in _OUR_VARIABLES}
        self._home = Path(environment.get("HOME") or Path.home())

    def launch(self, application: Application) -> Callable[[], int | None]:
        needs_flag = any(map(is_chromium, application.window_classes)) and PAGES_FLAG not in application.command
        # Its own session, so that it outlives the run and a Ctrl+C in our terminal.
        return subprocess.Popen(
            [*application.command, *[PAGES_FLAG] * needs_flag],
            env={**_ACCESSIBILITY_ON, **self._environment},
            cwd=self._home if self._home.is_dir() else None,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ).poll

    def _read_entries(self) -> list[Entry]:
        # The first file of a name hides the later ones.
        files = {path.name: path for path in reversed(list(self._entry_files()))}
        return [entry for path in files.values() if (entry := self._read(path))]

    def _entry_files(self) -> Iterator[Path]:
        own = self._environment.get("XDG_DATA_HOME") or str(self._home / ".local/share")
        shared = self._environment.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
        for folder in [own, *shared.split(os.pathsep)]:
            yield from sorted(Path(folder, "applications").rglob("*.desktop"))

    def _read(self, path: Path) -> Entry | None:
        language = re.split(r"[_.]", self._environment.get("LANG", ""))[0]
        try:
            fields = _fields_of(path.read_bytes(), language)
            command = tuple(w.replace("%%", "%") for w in shlex.split(fields["Exec"]) if not re.match(r"%\w$", w))
            name = fields["Name"]
        except (OSError, ValueError, KeyError, configparser.Error):
            return None
        usable = command and shutil.which(command[0], path=self._environment.get("PATH"))
        if not usable or "true" in (fields.get("Hidden"), fields.get("Terminal")):
            return None
        program, short_id = Path(command[0]).name, path.stem.rsplit(".", 1)[-1]
        kinds = [fields.get("GenericName", ""), fields.get(f"GenericName[{language}]", "")]
        categories = fields.get("Categories", "").split(";")
        opens_folders = fields.get("MimeType", "").startswith("inode/directory")
        names = (
            [name, fields.get(f"Name[{language}]", "")],
            [short_id, path.stem],
            [program],
            kinds,
            [_KINDS[kind] for kind in categories if kind in _KINDS],
            [kind for kind in categories if re.fullmatch(r"([A-Z][a-z]+){2}", kind)],  # Such as WordProcessor.
            [name.removeprefix(f"{maker} ") for maker in name.split()[:1] if maker.lower() == program],
            ["file manager", "file browser"] * (opens_folders and not {"Development", "TextEditor"} & set(categories)),
        )
        classes = {fields.get("StartupWMClass", ""), short_id, path.stem, program, name}
        application = Application(name, command, frozenset(one.lower() for one in classes if one))
        return Entry(application, names, fields.get("NoDisplay") != "true")


@lru_cache(maxsize=512)
def _fields_of(entry_file: bytes, language: str) -> configparser.SectionProxy:
    """Every run reads the menu afresh, and parsing is most of that."""
    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
    text = entry_file.decode().replace("\r\n", "\n")
    # Translations are most of a file; dropping the others makes parsing ten times quicker.
    parser.read_string(re.sub(rf"(?m)^[\w-]+\[(?!{re.escape(language)}\]).*\n", "", text))
    return parser["Desktop Entry"]
