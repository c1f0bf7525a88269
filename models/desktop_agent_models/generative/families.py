"""The families of pointing models. Each is an entry of families.yaml; none has code of its own."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Literal

import yaml
from pydantic import BaseModel, ConfigDict

from desktop_agent_models.generative.resizing import AreaRule, SquareRule

_THINKING_REPLY_TOKENS = 2048


class Family(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    name_pattern: str
    """Finds the family in a model's name, whatever the case."""
    architectures: tuple[str, ...]
    """The values of `model_type` in config.json that its models have."""
    resize: AreaRule | SquareRule
    grid: int | Literal["pixels"]
    """Answers run from 0 to this number on both axes, or are pixels of the resized picture."""
    system_prompt: str | None = None
    user_prompt: str = "phrase.txt"
    """A file in prompts/, like the system prompt. Both may use $phrase, and $width and $height of the grid."""
    image_first: bool = True
    answer: str
    """How it writes a point, with $x and $y."""
    absent_answer: str | None = None
    """How it says that the target is not there; None if it was not trained to."""
    lead_in: str = ""
    """Stands in for the reasoning before an answer in a training example. It is not trained on."""
    end_of_turn: str = "<|im_end|>"
    max_reply_tokens: int = 128
    template_options: Mapping[str, bool] = {}
    """Arguments of the chat template."""
    processor_options: Mapping[str, bool] = {}

    def reply_limit(self, model_name: str) -> int:
        """In tokens. The "Thinking" editions reason whatever their template is told."""
        return _THINKING_REPLY_TOKENS if "think" in model_name.lower() else self.max_reply_tokens


@cache
def families() -> Mapping[str, Family]:
    entries = yaml.safe_load(files(__package__).joinpath("families.yaml").read_bytes())
    return {entry["name"]: Family.model_validate(entry) for entry in entries}


def family_in_name(model_name: str) -> Family | None:
    return next((each for each in families().values() if re.search(each.name_pattern, model_name, re.I)), None)


def families_of(architecture: str) -> list[Family]:
    return [each for each in families().values() if architecture in each.architectures]
