"""Opening and closing programs, files, folders and addresses."""

import os
import re
from pathlib import Path
from typing import Annotated

from desktop_agent.domain.actions import Action, Click, Focus, Launch, Press, Read, Type
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.expectations import Delivered, Titled, WindowCloses, WindowOpens
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.targets import Target
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import folded, quoted, squeezed
from desktop_agent.grounding.key_words import has_words
from desktop_agent.grounding.queries import is_named, menu_bar, named, pinned, select
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.controls.pointer import bring_into_view, labels_in
from desktop_agent.skills.definition import Effect, Mark, skill
from desktop_agent.skills.files.places import bare_name, enter_folder, existing_path, shown_folder
from desktop_agent.skills.programs.windows import belongs_to, switch_to
from desktop_agent.skills.work import Doing, Work, setback

_ADDRESS = re.compile(r"[a-z]+://\S+|www\.\S+|(?:localhost|[\d.]+):\d+\S*|[\w.-]+\.(?:com|org|net|edu|gov|io)(?:/\S*)?")
_CHOOSING = ("Open", "Select", "Choose")
_PAGE_PATIENCE_S = 10


@skill(
    says="Open {thing}[ in {program}]",
    effect=Effect.NAVIGATES,
    is_open_ended=True,
    proof="The window's title; for a form's file dialog, the file's name in the form",
    examples={
        "Open ~/notes.txt in Kate": {"thing": "~/notes.txt", "program": "Kate"},
        "Go to example.org": {"thing": "example.org"},
    },
)
def open_(work: Work, thing: str, program: Annotated[str, Mark.FIXED] = "") -> Doing[None]:
    """Open a file, a folder, a web address, or a tab or item on show. In a file dialog, choose that file."""
    name = bare_name(thing)
    if window := _window_titled(work, name, program):
        yield from work.prove(Focus(title=window.title, program=window.program))
        return
    if program:
        yield from switch_to(work, program)
    if _ADDRESS.fullmatch(name):
        yield from _open_address(work, name)
    elif (path := existing_path(work, name)) and path.is_dir():
        yield from enter_folder(work, path, proves=True)
    elif path:
        yield from open_file(work, path)
    elif name.startswith("~/") or Path(name).is_absolute():
        raise GiveUp(f"There is no {name}; check the path.")
    else:
        yield from _open_control(work, thing)


def _window_titled(work: Work, name: str, program: str) -> Window | None:
    words = folded(Path(name).name) if "://" not in name else ""
    windows = [one for one in work.view.windows() if not program or belongs_to(work, one, program)]
    is_a_file = bool(re.search(r"\.[A-Za-z]\w{0,4}$", name))
    for window in windows:
        parts = [folded(part) for part in re.split(r" [-—–] |/", window.title)]
        is_other = window != work.scene.window
        is_named = words and (words in parts[:1] or (is_a_file and words in parts))
        if is_named and (is_a_file or is_other) and not _shows_a_namesake(work, window, name):
            return window
    return None


def _shows_a_namesake(work: Work, window: Window, name: str) -> bool:
    """Whether the title starts with the path of another file of that name."""
    wanted = work.path(name)
    titled = re.match(rf"\*?(~?/(?:.*?/)?{re.escape(wanted.name)})(?: |$)", window.title)
    if not titled or not wanted.is_absolute():
        return False
    return os.path.realpath(work.path(titled[1])) != os.path.realpath(wanted)


def _open_address(work: Work, address: str) -> Doing[None]:
    yield from switch_to(work, "browser")
    yield from work.tap("ctrl+l")
    yield from work.must(Move(Type(text=address, replace=True), Delivered()))
    earlier = work.scene.window
    yield from work.must(Press(keys="enter"))

    def page_title() -> str | None:
        """A page that is loading, or could not be loaded, is titled with its address."""
        window, host = work.scene.window, address.split("://")[-1].split("/")[0].split(":")[0]
        is_new = window and earlier and window.title != earlier.title
        return window.title if window and is_new and not has_words(window.title, host) else None

    if title := work.view.wait_until(page_title, _PAGE_PATIENCE_S):
        yield from work.check(Titled(words=title))


def open_file(work: Work, path: Path) -> Doing[None]:
    if not work.scene.window or shown_folder(work):
        yield from _open_from_folder(work, path)
        return
    window = work.scene.window
    is_choosing = window.is_dialog and any(named(work.scene, name) for name in _CHOOSING)
    if not is_choosing:
        yield from work.must(Move(Press(keys="ctrl+o"), WindowOpens(), patience_s=10))
    typed = yield from work.attempt(Move(Type(text=str(path)), patience_s=0.5, is_probe=True))
    if typed.verdict is not Verdict.CONFIRMED:  # GTK drops the keys that come while its location bar slides in.
        yield from work.must(Move(Type(text=str(path), replace=True), Delivered()))
    if is_choosing:
        yield from _hand_over(work, path, window)
        return
    yield from work.attempt(Move(Press(keys="enter"), WindowCloses()))
    if dialogs.dialog_over(work, window):  # Import options, say.
        yield from dialogs.confirm(work, ("Open",), WindowCloses())
    yield from work.check(Titled(words=path.stem))


def _hand_over(work: Work, path: Path, dialog: Window) -> Doing[None]:
    """A browser makes Enter cancel its file dialog, and elsewhere a list of completions can take a click."""
    if work.scene.popups:
        yield from work.tap("escape")
    buttons = [one for one in work.scene.elements if any(is_named(one, name) for name in _CHOOSING)]
    ways: list[Action] = [Press(keys="enter")]
    if buttons:
        click = Click(target=Target(seen_at=max(buttons, key=lambda one: one.box.top).box))
        ways.insert(0 if belongs_to(work, dialog, "browser") else 1, click)
    for way in ways:
        step = yield from work.attempt(Move(way, WindowCloses()))
        if step.verdict.went_through or not (now := work.scene.window) or now.id != dialog.id:
            break
    if not step.verdict.went_through:
        raise setback(step)
    if shown := work.view.wait_until(lambda: _showing_name(work, path), _PAGE_PATIENCE_S):
        yield from work.prove(Read(target=pinned(shown)))
    elif (window := work.scene.window) and has_words(window.title, path.stem):
        yield from work.check(Titled(words=path.stem))
    elif not work.is_last:
        yield from work.ask_first(f"The dialog has closed, but nothing shows {quoted(path.name)}. I would go on.")


def _showing_name(work: Work, path: Path) -> Element | None:
    """A form shows the file that was chosen for it, in a label, a button or a field."""
    name = squeezed(folded(path.name))
    return next(iter(select(work.scene, lambda one: name in squeezed(folded(f"{one.name} {one.value or ''}")))), None)


def _open_from_folder(work: Work, path: Path) -> Doing[None]:
    yield from enter_folder(work, path.parent)
    target = yield from bring_into_view(work, f'"{path.name}"', in_menus=False)
    yield from work.attempt(Move(Click(target=target, count=2), Delivered()))
    yield from work.prove(Move(Focus(title=path.stem), patience_s=30))


def _open_control(work: Work, phrase: str) -> Doing[None]:
    labels = labels_in(phrase)
    looks_like_a_program = (
        phrase == labels[-1] and not work.last_step and not any(named(work.scene, one) for one in labels)
    )
    if not work.scene.window:
        yield from work.prove(Launch(program=phrase))
        return
    try:
        target = yield from bring_into_view(work, phrase)
    except GiveUp as reason:
        if looks_like_a_program:
            raise GiveUp(f"No installed program is called {quoted(phrase)}, and {reason.reason}") from reason
        raise
    match = work.view.find(target).match
    in_folder = shown_folder(work) and not work.scene.popups
    is_item = match and (match.element.role is Role.ITEM or (in_folder and match.element.role is Role.TEXT))
    is_menu = match and match.element in menu_bar(work.scene)
    yield from work.prove(Click(target=target, count=2 if is_item and not is_menu else 1))


@skill(
    says=lambda given: (
        f"Close the dialog {given['unasked']}, which nobody asked for"
        if "unasked" in given
        else f"Close {given.get('thing', 'the window')}"
    ),
    effect=Effect.NAVIGATES,
    is_open_ended=True,
    proof="It is gone",
    examples={"Close the dialog": {"thing": "dialog"}},
)
def close(work: Work, thing: str = "", unasked: Annotated[str, Mark.HIDDEN] = "") -> Doing[None]:
    """Close a program, a "dialog", a "tab" or a document; by default the window. A question is left to the person."""
    if thing and work.view.applications(thing):
        if not any(belongs_to(work, one, thing) for one in work.view.windows()):
            raise GiveUp(f"{quoted(thing)} is not open.")
        yield from switch_to(work, thing)
    elif work.scene.popups:
        yield from work.prove(Press(keys="escape"))
        return
    elif not re.fullmatch(r"|(?:\w+ )?(?:window|program|app|application)", thing, re.IGNORECASE):
        yield from _close_part(work, thing)
        return
    if not (window := work.scene.window):
        raise GiveUp("There is no window to close.")
    step = yield from work.attempt(Move(Press(keys="alt+f4"), WindowCloses(), proves=True))
    if not step.verdict.went_through:
        raise dialogs.question_in(work.scene) if dialogs.dialog_over(work, window) else GiveUp(step.detail)


def _close_part(work: Work, thing: str) -> Doing[None]:
    """A dialog, a tab or a document."""
    window = work.scene.window
    if window and window.is_dialog:
        yield from dialogs.leave(work, proves=True)
    elif re.search(r"\b(tab|file|document)$", thing) or (window and folded(thing) in folded(window.title)):
        yield from work.prove(Press(keys="ctrl+w"))
        if dialogs.dialog_over(work, window):
            raise dialogs.question_in(work.scene)
    else:
        target = yield from bring_into_view(work, "the close button", in_menus=False)
        yield from work.prove(Click(target=target))
