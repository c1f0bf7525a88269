"""Commands that write a file, such as an export. The file is the evidence."""

import re
from collections.abc import Sequence
from pathlib import Path

from desktop_agent.domain.actions import Ask, Click
from desktop_agent.domain.elements import Role, State
from desktop_agent.domain.expectations import Delivered, OnDisk, WindowCloses
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.key_words import has_words
from desktop_agent.grounding.queries import button_among, controls, pinned, reported_or_seen
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.documents.names import beside_document, file_of
from desktop_agent.skills.documents.save_dialog import name_the_file
from desktop_agent.skills.experience import Route
from desktop_agent.skills.work import Doing, Work, setback

_WRITING = ("Export", "Save")
_NAME_LABEL = re.compile(
    r"(?:(?:file|datei|bestands|fil) ?)?(?:name|naam|namn|navn) ?:?"
    r"|(?:nom|nombre|nome|nazwa|název|nimi|név|ad|имя|назва)(?: \w+){0,2} ?:"
    r"|(?:名称|名稱|名前|文件名|ファイル名|이름).{0,4}",
    re.IGNORECASE,
)
_MOST_DIALOGS = 3
_DIALOG_PATIENCE_S = 15


def asks_for_a_file(scene: Scene) -> bool:
    """Whether the window is a file chooser that is about to write."""
    is_labelled = any(_NAME_LABEL.fullmatch(text) for one in reported_or_seen(scene) for text in (one.name, one.label))
    is_cut_off = scene.region.bottom >= scene.frame.bounds.bottom  # Its buttons may lie below the screen.
    return is_labelled and bool(is_cut_off or button_among(scene, _WRITING) or dialogs.button_saying(scene, "saves"))


def write_file(work: Work, window: Window, route: Route, names: Sequence[str]) -> Doing[None]:
    """Goes on from the command's first dialog. With no name given, the file goes beside the document."""
    try:
        yield from _reach_chooser(work, window, route)
        path = yield from _path_for(work, window, route, names)
    except GiveUp:
        yield from dialogs.leave_all_over(work, window)
        raise
    yield from name_the_file(work, window, path)
    yield from work.check(OnDisk(path=str(path)))


def _reach_chooser(work: Work, window: Window, route: Route) -> Doing[None]:
    """Options that come first are left as the program offers them."""
    for _ in range(_MOST_DIALOGS):
        if not work.view.wait_until(lambda: dialogs.dialog_over(work, window), _DIALOG_PATIENCE_S):
            break
        if asks_for_a_file(work.scene):
            return
        yield from _take_all_pages(work)
        step = yield from dialogs.confirm(work, _WRITING, WindowCloses())
        if not step.verdict.went_through:
            raise setback(step)
    raise GiveUp(f"{quoted(' > '.join(route))} did not ask where to write, so I know of no file; check it by hand.")


def _take_all_pages(work: Work) -> Doing[None]:
    """The options of a PDF may start on the selection. "All" is the first of the choices."""
    scene = work.scene
    choices = controls(scene, [Role.RADIO]) if scene.window and "PDF" in scene.window.title else []
    if choices and State.CHECKED not in choices[0].states:
        yield from work.must(Move(Click(target=pinned(choices[0])), Delivered()))


def _path_for(work: Work, window: Window, route: Route, names: Sequence[str]) -> Doing[Path]:
    if len(names) > 1:
        raise GiveUp(f"{quoted(' > '.join(route))} takes one name for the file, and I was given {len(names)} values.")
    document, suffix = file_of(work, window), _suffix_offered(work.scene, route)
    folder = document.parent if document and document.is_absolute() else None
    if names:
        name = names[0]
    elif document and folder and suffix and suffix != document.suffix:
        name = document.stem + suffix
    else:
        name = (yield from work.attempt(Ask(question="What should the file be called?"))).value or ""
    path = beside_document(work, window, name)
    return path if path.suffix else path.with_name(path.name + suffix)


def _suffix_offered(scene: Scene, route: Route) -> str:
    """The chooser's own, if the command names that kind of file."""
    if "PDF" in route[-1]:
        return ".pdf"
    texts = " ".join(f"{one.name} {one.value or ''}" for one in reported_or_seen(scene))
    return next((f".{kind}" for kind in re.findall(r"\.(\w+)\b", texts) if has_words(route[-1], kind)), "").lower()
