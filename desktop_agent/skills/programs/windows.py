"""Going to a program."""

from typing import Annotated

from desktop_agent.domain.actions import Focus, Launch
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.windows import Window
from desktop_agent.skills.definition import Effect, Mark, skill
from desktop_agent.skills.work import Doing, Work


@skill(
    says="Go to {name}",
    effect=Effect.NAVIGATES,
    proof="Its window is in front",
    examples={"Switch to the calculator": {"name": "calculator"}, "Open Pluma": {"name": "Pluma", "fresh": True}},
)
def use_program(work: Work, name: Annotated[str, Mark.FIXED], fresh: bool = False) -> Doing[None]:
    """Work in a program, which is started if it is not running.

    name: Its name, or its kind, such as "text editor".
    fresh: Start it even if it is running, so that an open document is left alone.
    """
    yield from switch_to(work, name, fresh, proves=True)


def switch_to(work: Work, name: str, fresh: bool = False, proves: bool = False) -> Doing[None]:
    """To a window of the program, which is started if it has none."""
    window = work.scene.window
    running = [one for one in work.view.windows() if belongs_to(work, one, name)]
    if fresh or not running:
        yield from work.must(Move(Launch(program=name), proves=proves, is_named=work.is_authored))
    elif proves or window not in running:
        chosen = window if window and window in running else running[0]
        yield from work.must(
            Move(Focus(title=chosen.title, program=chosen.program), proves=proves, is_named=work.is_authored)
        )


@skill(
    says="Switch to the window[ {title}][ of {program}]",
    effect=Effect.NAVIGATES,
    is_open_ended=True,
    proof="It is in front",
    examples={"Switch to notes.txt": {"title": "notes.txt"}},
)
def focus(work: Work, title: str = "", program: str = "") -> Doing[None]:
    """Work in a window that is open, named by words of its title, by its program, or both."""
    if not (title or program):
        raise GiveUp("Name the window by its title or its program.")
    yield from work.prove(Focus(title=title, program=program))


def belongs_to(work: Work, window: Window | None, name: str) -> bool:
    """`name` is a program's, or a kind of program's."""
    return window is not None and any(application.owns(window) for application in work.view.applications(name))
