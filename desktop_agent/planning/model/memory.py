"""What earlier runs have to say about a task."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rapidfuzz import fuzz

from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.wording import quoted
from desktop_agent.planning.model.recipes import Recipes, wording_of
from desktop_agent.skills.experience import Experience, Lesson

_RELATED_SCORE = 60
_LONGEST_REQUEST = 200


@dataclass(frozen=True)
class Memory:
    experience: Experience
    recipes: Recipes
    routines: Callable[[], Iterable[tuple[str, str]]] = tuple
    """Each routine's name, and its task in words."""

    def recall(self, goal: str, programs: Iterable[str], most: int) -> list[str]:
        """Lessons from the open programs and ways that worked, the nearest in wording first."""
        wording = wording_of(goal[:_LONGEST_REQUEST])

        def nearest(told: Iterable[tuple[str, str]], least_score: float) -> list[str]:
            scored = [(fuzz.token_set_ratio(wording, wording_of(task)), line) for task, line in told]
            return [line for score, line in sorted(scored, reverse=True) if score >= least_score][:most]

        lessons = [
            (one.request, f"In {program}, {'this worked' if one.worked else 'a lesson'}: {' > '.join(one.route)}")
            for program in dict.fromkeys(programs)
            for one in self.experience.of(program).lessons
        ]
        ways = [(recipe.goal, str(recipe)) for recipe in self.recipes.everything()]
        ways += [(task, f"The routine {quoted(name)} does: {task}") for name, task in self.routines()]
        return [*nearest(lessons, 0), *nearest(ways, _RELATED_SCORE)]

    def keep_lesson(self, program: str, goal: str, lesson: str) -> None:
        self.experience.learn(
            program,
            Lesson(request=wording_of(secrecy().redact(goal))[:_LONGEST_REQUEST], route=(lesson,), worked=False),
        )
