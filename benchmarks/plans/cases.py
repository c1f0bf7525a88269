"""A case, as FORMAT.md describes it."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, field_validator

_RANGE = re.compile(r"\{(\d+)\.\.(\d+)\}")


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    files: dict[str, Any] = {}

    @field_validator("files")
    @classmethod
    def _spelled_out(cls, files: Mapping[str, Any]) -> dict[str, Any]:
        return {one: content for name, content in files.items() for one in _names(name)}


class Expected(_Part):
    answer: list[Any] = []
    not_in_answer: list[Any] = []
    received: list[dict[str, Any]] = []
    refused: bool = False


class Case(_Part):
    name: str
    task: str
    open: list[str]
    plan: str = ""
    expect: Expected


def read_cases(path: Path) -> list[Case]:
    """A plan is passed on as it was written, so that 007 and no stay text in it."""
    text = path.read_text(encoding="utf-8")
    plans = [one.get("plan") for one in yaml.load(text, yaml.BaseLoader)]
    written = [
        yaml.safe_dump(plan, sort_keys=False, allow_unicode=True, default_style='"', width=10**6) for plan in plans
    ]
    cases = zip(yaml.safe_load(text), plans, written, strict=True)
    return [Case.model_validate({**case, "plan": as_text if plan else ""}) for case, plan, as_text in cases]


def _names(name: str) -> list[str]:
    if not (span := _RANGE.search(name)):
        return [name]
    return [_RANGE.sub(str(number), name) for number in range(int(span[1]), int(span[2]) + 1)]
