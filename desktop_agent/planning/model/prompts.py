"""Writes the prompt for one call, from the files in templates/ and the catalogue."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from string import Template

import PIL.Image
import yaml

from desktop_agent.domain.chat import Prompt
from desktop_agent.domain.frames import crop
from desktop_agent.domain.plan import Later, Statement
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.secrecy import PRIVATE, secrecy
from desktop_agent.domain.windows import Window
from desktop_agent.expressions.functions import FUNCTIONS
from desktop_agent.expressions.values import as_text
from desktop_agent.perception.privacy import shareable_picture
from desktop_agent.planning.model.digest import Digest
from desktop_agent.planning.model.limits import Limits
from desktop_agent.planning.model.listing import as_data
from desktop_agent.plans.describe import lines_of
from desktop_agent.plans.interpreter import Progress
from desktop_agent.plans.reference import briefly
from desktop_agent.plans.schema import Schema, plan_schema
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Skill

_LARGEST_PICTURE = (1280, 800)
_MOST_WINDOWS = 8
_MOST_LINES = 12
_LONGEST_LINE = 600


@dataclass(frozen=True)
class Briefing:
    """All that the model is told. It has no other memory."""

    goal: str
    progress: Progress
    digest: Digest
    recalled: Sequence[str]
    routines: Sequence[str]
    failure: str = ""

    @property
    def is_at_the_start(self) -> bool:
        rest = self.progress.rest
        return not self.progress.done and len(rest) == 1 and isinstance(rest[0], Later)


def write_prompt(briefing: Briefing, limits: Limits, problem: str = "") -> Prompt:
    view, skills = briefing.progress.work.view, _offered(limits)
    system = _template("system.txt").substitute(
        skills=briefly(skills, limits.has_notes), functions=", ".join(one.usage for one in FUNCTIONS.values())
    )
    wanted = "plan" if briefing.is_at_the_start else "mend" if briefing.failure else "rest"
    requests = [_request("marks") * bool(secrecy().told or secrecy().named), _request(wanted)]
    text = _template("turn.txt").substitute(
        goal=briefing.goal,
        recalled=_section("From earlier runs", briefing.recalled),
        today=f"{date.today():%A %Y-%m-%d}",
        home=view.home,
        windows=", ".join(map(_window, view.windows()[:_MOST_WINDOWS])) or "none",
        digest=_shortened(secrecy().redact(briefing.digest.text), limits.screen_characters + limits.value_characters),
        progress="" if briefing.is_at_the_start else _progress(briefing, limits),
        request="\n".join(filter(None, [*requests, problem and _request("correct", problem=problem)])),
    )
    text = _defused(secrecy().redact(re.sub(r"\n{3,}", "\n\n", text).strip()))
    schema = reply_schema(skills, briefing.routines, limits)
    return Prompt(system, text, _picture(view.look()), schema=schema, most_reply_tokens=limits.reply_tokens)


def reply_schema(skills: Sequence[Skill], routines: Sequence[str], limits: Limits) -> Schema:
    plan, words = plan_schema(skills, routines, limits.steps), {"type": "string", "maxLength": 300}
    return {**plan, "properties": {"steps": plan["properties"]["steps"], "cannot": words, "lesson": words}}


def _offered(limits: Limits) -> list[Skill]:
    return [one for one in catalogue().values() if one.is_listed and (limits.has_notes or not one.is_from_a_plugin)]


def _progress(briefing: Briefing, limits: Limits) -> str:
    progress = briefing.progress

    def in_words(steps: Sequence[Statement]) -> list[str]:
        return list(map(str, lines_of(steps)))

    is_private = bool(secrecy().private_programs)  # Then any of this may quote such a window.
    values = [
        f"{name} = {PRIVATE if is_private else as_data(secrecy().redact(as_text(value)), limits.value_characters // 4)}"
        for name, value in progress.values.items()
    ]
    sections = {
        "Done": in_words(progress.done)[-_MOST_LINES:],
        "Changed so far": [one.what for one in progress.work.changes if one][-_MOST_LINES:],
        "Still to do": in_words(progress.rest)[:_MOST_LINES],
        "That failed": [briefing.failure],
    }
    if is_private:
        sections = {name: list(map(secrecy().without_private_quotes, lines)) for name, lines in sections.items()}
    sections["Names that you may use"] = values[-_MOST_LINES:]
    return "\n".join(filter(None, (_section(name, lines) for name, lines in sections.items())))


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest].rpartition("\n")[0] + "\n(the rest is left out)"


def _request(name: str, **values: str) -> str:
    return Template(yaml.safe_load(_template("requests.yaml").template)[name]).substitute(values)


def _window(window: Window) -> str:
    return f"{PRIVATE if secrecy().is_private(window) else as_data(window.title)} ({window.program})"


def _section(heading: str, lines: Sequence[str]) -> str:
    shown = [secrecy().redact(line).replace("\n", "⏎")[:_LONGEST_LINE] for line in lines]
    return "\n".join([f"{heading}:", *shown]) if any(lines) else ""


def _picture(scene: Scene) -> PIL.Image.Image | None:
    """Only the window being worked in: the rest of the screen is none of the model's business."""
    if not scene.window or not scene.region.intersection(scene.frame.bounds).area:
        return None
    picture = PIL.Image.fromarray(crop(shareable_picture(scene), scene.region))
    picture.thumbnail(_LARGEST_PICTURE)
    return picture


def _defused(text: str) -> str:
    """A screen may show a model's control tokens, such as <|im_end|>."""
    text = text.encode(errors="replace").decode()
    return re.sub(r"<(?=[|｜]|/?(?:s|image|\w+_\w+)>)", "< ", text)


@cache
def _template(name: str) -> Template:
    return Template(files(__package__).joinpath("templates", name).read_text(encoding="utf-8").strip())
