"""Reads a model's reply as data. Whatever is not exactly a valid reply gives no action at all."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from desktop_agent.domain.actions import Action
from desktop_agent.domain.additions import Form
from desktop_agent.domain.chat import Completion
from desktop_agent.domain.expectations import Expectation
from desktop_agent.domain.targets import Target
from desktop_agent.grounding.queries import pinned
from desktop_agent.planning.model.limits import ROOMY
from desktop_agent.planning.model.listing import Listing
from desktop_agent.planning.model.schema import Done, Impossible, action_types, check_types

_FENCED = re.compile(r"```(?:json)?\s*(\{.*\})\s*```", re.S)
_LONGEST_REPLY = 100_000


class BadReply(Exception):
    """Says what is wrong, in words for both the model and the person."""


@dataclass(frozen=True)
class Proposal:
    action: Action
    expect: Expectation | None = None
    completes: bool = False


@dataclass(frozen=True)
class Reply:
    note: str
    lesson: str
    plan: tuple[str, ...]
    steps: tuple[Proposal | Done | Impossible, ...]


class _WrittenStep(BaseModel):
    model_config = ConfigDict(extra="forbid")

    do: dict[str, Any]
    expect: dict[str, Any] | None = None
    completes: bool | None = None


class _Written(BaseModel):
    note: str | None = None
    lesson: str | None = None
    plan: list[str] | None = None
    steps: list[_WrittenStep] = Field(min_length=1)


def read_reply(completion: Completion, listing: Listing) -> Reply:
    if completion.cut_off:
        raise BadReply("it was cut off")
    try:
        written = _Written.model_validate(_json_in(completion.text))
        steps = tuple(_step(one, listing) for one in written.steps[: ROOMY.steps])
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadReply(f"{'.'.join(map(str, fault['loc']))[:60] or 'the reply'}: {fault['msg'][:120]}") from None
    plan = [_line(one, ROOMY.phrase_characters) for one in written.plan or () if one.strip()][: ROOMY.subgoals]
    note, lesson = (_line(text or "", ROOMY.note_characters) for text in (written.note, written.lesson))
    return Reply(note, lesson, tuple(plan), steps)


def _json_in(text: str) -> Any:
    text = text.strip()
    if len(text) > _LONGEST_REPLY:
        raise BadReply("it is too long")
    if not text.startswith("{") and text.count("```") == 2 and (fenced := _FENCED.search(text)):
        text = fenced[1]
    try:
        content = json.loads(text)
        json.dumps(content, ensure_ascii=False, allow_nan=False).encode()  # Half a surrogate pair cannot be stored.
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict):
        raise BadReply("it is not one JSON object")
    return content


def _line(text: str, longest: int) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))[:longest]


def _step(written: _WrittenStep, listing: Listing) -> Proposal | Done | Impossible:
    action = _typed(written.do, action_types(), listing)
    if isinstance(action, Done | Impossible):
        return action
    expect = _typed(written.expect, check_types(), listing) if written.expect else None
    return Proposal(action.as_call() if isinstance(action, Form) else action, expect, bool(written.completes))


def _typed(written: Mapping[str, Any], types: Mapping[str, type[BaseModel]], listing: Listing) -> Any:
    if not (kind := types.get(str(written.get("kind")))):
        raise BadReply(f"the kind must be one of {', '.join(types)}")
    values = {}
    for name, value in written.items():
        field = kind.model_fields.get(name)
        # A provider's schema requires every field, so an unused one comes empty.
        if field and not field.is_required() and value in (None, "", []):
            continue
        is_target = field and Target in (field.annotation, *get_args(field.annotation))
        values[name] = _target(value, listing) if is_target else value
    return kind.model_validate(values)


def _target(written: object, listing: Listing) -> Target:
    is_point = isinstance(written, str) and re.fullmatch(r"[\W_xy]*\d[\d.]*[,;\s][\W\dxy]*\d\W*", written[:200])
    if not isinstance(written, str) or not written.strip() or is_point:
        raise BadReply("a target must be an id from the list or words, not coordinates")
    if not re.fullmatch(r"e\d+", words := written.strip()):
        return Target(phrase=_line(words, 2 * ROOMY.phrase_characters))
    if words not in listing.elements:
        raise BadReply(f"{words[:20]} is not in the list")
    return pinned(listing.elements[words])
