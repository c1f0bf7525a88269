"""What the planners remember: menus and lessons by program, recipes and readings. And forgetting it."""

from collections.abc import Sequence
from dataclasses import dataclass

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.folders import Folders
from desktop_agent.planning.model.recipes import Recipe, Recipes
from desktop_agent.planning.reader.memory import KeptReading, Memory
from desktop_agent.skills.experience import Experience, Knowledge


@dataclass(frozen=True)
class Recollection:
    """A lesson about a program, or without one a recipe or a reading."""

    program: str | None
    request: str
    route: tuple[str, ...]
    worked: bool = True


@dataclass(frozen=True)
class Remembered:
    programs: Sequence[Knowledge]
    recipes: Sequence[Recipe]
    readings: Sequence[KeptReading]
    problems: list[str]
    """A sentence about each file that cannot be read."""

    def recollections(self) -> list[Recollection]:
        lessons = [
            Recollection(knowledge.program, lesson.request, lesson.route, lesson.worked)
            for knowledge in self.programs
            for lesson in knowledge.lessons
        ]
        chosen = [Recollection(None, one.task, (one.calls,)) for one in self.readings if one.source != "proven"]
        return [*lessons, *(Recollection(None, recipe.goal, recipe.lines) for recipe in self.recipes), *chosen]


def remembered(folders: Folders) -> Remembered:
    programs, problems = Experience(folders.experience).everything()
    readings = list(Memory(folders.readings).everything())
    return Remembered(programs, list(_recipes(folders).everything()), readings, problems)


def forget(folders: Folders, recollection: Recollection) -> None:
    """What is gone already is no fault."""
    if recollection.program is None:
        forget_plans_for(folders, [recollection.request])
        return
    lessons = [(one.request, one.route) for one in Experience(folders.experience).of(recollection.program).lessons]
    if (lesson := (recollection.request, recollection.route)) in lessons:
        forget_program(folders, recollection.program, lessons.index(lesson) + 1)


def forget_program(folders: Folders, program: str, lesson: int | None = None) -> None:
    """One lesson, counted from 1, or else all of its menus and lessons. Its examples go with their runs."""
    Experience(folders.experience).forget(program, lesson)


def forget_recipe(folders: Folders, number: int) -> Recipe:
    """Counted from 1."""
    recipes = list(_recipes(folders).everything())
    if not 1 <= number <= len(recipes):
        raise BadInput(f"There is no recipe {number}; `desktop-agent experience list` shows the numbers.")
    _recipes(folders).forget(recipes[number - 1])
    return recipes[number - 1]


def forget_plans_for(folders: Folders, tasks: Sequence[str]) -> None:
    """The recipes and the readings that hold these tasks' own words and values."""
    recipes, memory = _recipes(folders), Memory(folders.readings)
    for reading in memory.from_runs_of(tasks):
        memory.forget(reading)
    for recipe in [one for one in recipes.everything() if one.goal in tasks]:
        recipes.forget(recipe)


def approve_readings(folders: Folders, task: str) -> None:
    memory = Memory(folders.readings)
    for reading in (one for one in memory.from_runs_of([task]) if one.source == "proven"):
        memory.keep(reading.model_copy(update={"source": "approved"}))


def _recipes(folders: Folders) -> Recipes:
    return Recipes(folders.experience / "recipes")
