"""Which program opens each kind of thing."""

import os
from dataclasses import replace
from pathlib import Path

from benchmarks.tasks.programs import EDITOR, FILES, SPREADSHEET, Program

_OFFICE = replace(SPREADSHEET, command=("soffice", "--norestore", "--nologo"))
_AS_ROOT = ("--no-sandbox",) * (hasattr(os, "geteuid") and os.geteuid() == 0)
_CHROMIUM = Program(
    (
        "env", "ACCESSIBILITY_ENABLED=1", "chromium", *_AS_ROOT, "--force-renderer-accessibility", "--no-first-run",
        "--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync",
        "--password-store=basic", "--test-type", "--start-maximized",
    ),
    "Chromium",
    leftovers=(".config/chromium",),
)  # fmt: skip
_FIREFOX_SETTINGS = {
    "browser.aboutwelcome.enabled": "false",
    "browser.shell.checkDefaultBrowser": "false",
    "browser.preonboarding.enabled": "false",
    "browser.sessionstore.resume_from_crash": "false",
    "browser.startup.homepage_override.mstone": '"ignore"',
    "datareporting.policy.dataSubmissionEnabled": "false",
    "network.captive-portal-service.enabled": "false",
    "network.connectivity-service.enabled": "false",
    "termsofuse.bypassNotification": "true",
    "toolkit.startup.max_resumed_crashes": "-1",
}
_FIREFOX = Program(
    ("sh", "-c", 'GNOME_ACCESSIBILITY=1 exec firefox-esr --profile ~/.firefox "$0"'),
    "Firefox",
    {".firefox/user.js": "".join(f'user_pref("{name}", {value});\n' for name, value in _FIREFOX_SETTINGS.items())},
    (".firefox/lock", ".firefox/.parentlock"),
)
_TRASH = (".local/share/Trash",)

DEVELOPED = {
    "table": _OFFICE, "document": _OFFICE, "slides": _OFFICE, "text": EDITOR, "files": FILES, "web": _CHROMIUM,
}  # fmt: skip
SECOND = {
    **DEVELOPED,
    "table": Program(("gnumeric", "--no-splash")),
    "text": Program(("geany", "--new-instance")),
    "files": Program(("thunar",), leftovers=_TRASH),
}
KEPT_OUT = {
    "table": Program(("calligrasheets",)),
    "document": Program(("abiword",)),
    "slides": Program(("calligrastage",)),
    "text": Program(("pluma",)),
    "files": Program(("caja", "--no-desktop"), leftovers=_TRASH),
    "web": _FIREFOX,
}
SETS = {"developed": DEVELOPED, "second": SECOND, "kept-out": KEPT_OUT}


def kind_of(name: str) -> str:
    kinds = {".xlsx": "table", ".odt": "document", ".odp": "slides", ".html": "web", "": "files"}
    return kinds.get(Path(name).suffix, "text")
