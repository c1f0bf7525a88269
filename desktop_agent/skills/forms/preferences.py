"""Looking for a control in a program's settings."""

from collections.abc import Collection
from dataclasses import replace

from desktop_agent.domain.actions import Click
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.expectations import Delivered, WindowCloses, WindowOpens
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import folded
from desktop_agent.grounding.key_words import key_words, likeness
from desktop_agent.grounding.queries import button_among, controls, menu_bar, named, pinned
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.controls.lookup import Found, by_grounder, by_meaning, find_control
from desktop_agent.skills.controls.search import await_loading, reveal
from desktop_agent.skills.experience import Lesson
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.menus.command_fit import SURE
from desktop_agent.skills.work import Doing, Work

_COMMANDS = ("Preferences", "Settings", "Options")
_GOOD_FIT = 0.55


def seek_control(work: Work, phrase: str, roles: Collection[Role], in_settings: bool) -> Doing[Found | None]:
    """On show, then out of view, then in the program's settings, which are left open."""

    def look() -> Found | None:
        return find_control(work, phrase, roles)

    window = work.scene.window
    if found := look():
        return found
    if in_settings and window and not window.is_dialog and menu_bar(work.scene):
        return (yield from find_setting(work, phrase, roles)) or by_grounder(work, phrase, roles)
    found = (yield from reveal(work, phrase, look)) or by_meaning(work, phrase, roles)
    return found or await_loading(work, look) or by_grounder(work, phrase, roles)


def open_section(work: Work, name: str, phrase: str, roles: Collection[Role]) -> Doing[None]:
    """In "under Advanced, set ...", the section may be shut."""
    if name and not find_control(work, phrase, roles) and len(heads := named(work.scene, name)) == 1:
        yield from work.attempt(Move(Click(target=pinned(heads[0])), patience_s=2, is_probe=True))


def find_setting(work: Work, words: str, roles: Collection[Role]) -> Doing[Found | None]:
    """The settings come up in a window, or as a page with a Cancel button. They stay open only if it is found."""
    window, program, had_cancel = work.scene.window, work.program, bool(_button(work, "Cancel"))
    route = navigation.sure_entry(
        (yield from navigation.search_menus(work, _fit_settings, likely=["Edit", "Settings", "Tools"]))
    )
    if not window or not route:
        return None
    step = yield from navigation.choose_route(work, route, WindowOpens())
    if not step.verdict.went_through and (had_cancel or not _button(work, "Cancel")):
        return None
    found = yield from reveal(work, words, lambda: find_control(work, words, roles) or _described(work, words, roles))
    if not found:
        yield from _leave_settings(work, window)
        return None
    work.experience.learn(program, Lesson(request=f"set {folded(words)}", route=route, worked=True))
    return replace(found, settings_of=window)


def is_known_setting(work: Work, words: str, scope: str) -> bool:
    """Whether the task or experience says so, which spares a search of the menus."""
    lessons = work.experience.of(work.program).lessons
    return bool(key_words(scope) & key_words(" ".join(_COMMANDS))) or any(
        lesson.request == f"set {folded(words)}" for lesson in lessons
    )


def closing_settings(work: Work, found: Found, change: Doing[None]) -> Doing[None]:
    """Make the change. Settings that were opened for it are then confirmed, or left if it failed."""
    try:
        yield from change
    except GiveUp:
        if found.settings_of:
            yield from _leave_settings(work, found.settings_of)
        raise
    if found.settings_of:
        yield from _keep_settings(work, found.settings_of)


def _keep_settings(work: Work, owner: Window) -> Doing[None]:
    is_page = _is_in(work, owner)
    if not button_among(work.scene, ["OK"]):
        if apply := _button(work, "Apply", "Save"):
            yield from work.must(Move(Click(target=pinned(apply)), Delivered()))
            yield from _leave_settings(work, owner)
            return
        work.doubts |= bool(_button(work, "Cancel")) and not _button(work, "Done")  # Leaving may discard the change.
    if button := button_among(work.scene, ("OK", "Close", "Done")):
        yield from work.must(Move(Click(target=pinned(button)), None if is_page else WindowCloses()))
    else:
        yield from _leave_settings(work, owner)


def _leave_settings(work: Work, owner: Window) -> Doing[None]:
    yield from navigation.close_menus(work)
    if dialogs.dialog_over(work, owner):
        yield from dialogs.leave_all_over(work, owner)
    elif not _is_in(work, owner):
        yield from dialogs.leave(work)
    elif cancel := _button(work, "Cancel"):
        yield from work.attempt(Click(target=pinned(cancel)))


def _is_in(work: Work, window: Window) -> bool:
    current = work.scene.window
    return current is not None and current.id == window.id


def _button(work: Work, *names: str) -> Element | None:
    """Only what is known to be a button: a tab or a heading may be called "Save" too."""
    button = button_among(work.scene, names)
    return button if button and button.role is Role.BUTTON else None


def _fit_settings(routes: navigation.Routes) -> list[float]:
    """KDE programs call theirs "Configure NAME", beside "Configure Toolbars" and the like."""
    by_name = navigation.fit_by_name(*_COMMANDS)(routes)
    configures = [
        route[-1].startswith("Configure ")
        and not key_words(route[-1]) & key_words("toolbars shortcuts language notifications")
        for route in routes
    ]
    fits = [max(score, SURE) if is_it else score for score, is_it in zip(by_name, configures, strict=True)]
    return [fit if len(route) > 1 else 0 for fit, route in zip(fits, routes, strict=True)]


def _described(work: Work, words: str, roles: Collection[Role]) -> Found | None:
    """A setting that shares words with the wish and is near it in meaning."""
    wanted = key_words(words)
    candidates = [one for one in controls(work.scene, roles) if key_words(one.label or one.name) & wanted]
    labels = [one.label or one.name for one in candidates]
    shares = [len(key_words(label) & wanted) / len(key_words(label)) for label in labels]
    fits = [(share + alike) / 2 for share, alike in zip(shares, likeness(work.meaning, words, labels), strict=True)]
    if max(fits, default=0) < _GOOD_FIT:
        return None
    best = candidates[fits.index(max(fits))]
    return Found(best, pinned(best), is_sure=False)
