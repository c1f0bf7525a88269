"""Reads a model's reply as data. Whatever is not a whole, valid plan gives no step at all."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from desktop_agent.domain.chat import Completion
from desktop_agent.domain.plan import Later, Plan, Routines, Statement
from desktop_agent.plans.check import PlanMistake, check_steps
from desktop_agent.plans.describe import lines_of
from desktop_agent.plans.files import mistake_in
from desktop_agent.plans.untrusted import require_offered

_FENCED = re.compile(r"```(?:json)?\s*(\{.*\})\s*```", re.S)
_LONGEST_REPLY = 100_000
_LONGEST_WORDS = 400


class BadReply(Exception):
    """Says what is wrong, in a sentence for both the model and the person."""


@dataclass(frozen=True)
class Reply:
    steps: tuple[Statement, ...]
    cannot: str = ""
    lesson: str = ""


def read_reply(
    completion: Completion, known: Collection[str] = (), secrets: Collection[str] = (), routines: Routines | None = None
) -> Reply:
    """`known` are the names that the plan has set so far, and `secrets` those that the task names."""
    if completion.cut_off:
        raise BadReply("It was cut off.")
    written = _json_in(completion.text)
    cannot, lesson = (_line(written.get(key)) for key in ("cannot", "lesson"))
    if cannot and not written.get("steps"):
        return Reply((), cannot, lesson)
    try:
        steps = Plan.model_validate({"steps": _without_nulls(written.get("steps"))}).steps
        if isinstance(steps[0], Later):
            raise BadReply("A plan cannot begin with `later`; write the steps that lead there.")
        require_offered(steps, secrets)
        check_steps(steps, known, routines)
    except ValidationError as error:
        raise BadReply(f"{mistake_in(error)[1]}.") from None
    except PlanMistake as mistake:
        raise BadReply(f"In the step {json.dumps(lines_of([mistake.statement])[0].words)}: {mistake.words}") from None
    return Reply(steps, lesson=lesson)


def _json_in(text: str) -> dict[str, Any]:
    text = text.strip()
    if len(text) > _LONGEST_REPLY:
        raise BadReply("It is too long.")
    if not text.startswith("{") and text.count("```") == 2 and (fenced := _FENCED.search(text)):
        text = fenced[1]
    try:
        content = json.loads(text)
        json.dumps(content, ensure_ascii=False, allow_nan=False).encode()  # Half a surrogate pair cannot be stored.
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict):
        raise BadReply("It is not one JSON object.")
    return content


def _without_nulls(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_nulls(one) for key, one in data.items() if one is not None and key != "line_"}
    return list(map(_without_nulls, data)) if isinstance(data, list) else data


def _line(text: object) -> str:
    return "".join(filter(str.isprintable, " ".join(str(text or "").split())))[:_LONGEST_WORDS]
