"""A served model as a grounder."""

from dataclasses import dataclass

from desktop_agent.domain.chat import ChatModel, Prompt
from desktop_agent.domain.errors import BadInput
from desktop_agent_models.generative.families import Family, families, family_in_name
from desktop_agent_models.generative.pointing import Reply
from desktop_agent_models.generative.questions import Question
from desktop_agent_models.generative.resizing import AreaRule

_UNRESIZED_AREA = (802_816, 3_211_264)
"""Ollama enlarges a smaller picture and llama.cpp shrinks a larger one, without a word. That shifts pixel answers."""

GENERAL = Family(
    name="general",
    name_pattern="",
    architectures=(),
    resize=AreaRule(28, 28 * 28, 1_000_000),
    grid=1000,
    user_prompt="general.txt",
    answer='{"x": $x, "y": $y}',
)
"""For a model of no known family. Its answers are relative, so it does no harm if the server resizes the picture."""

CLAUDE = GENERAL.model_copy(
    update={
        "name": "claude",
        "resize": AreaRule(28, 28 * 28, 1568 * 28 * 28, longest_side=1568),
        "grid": "pixels",
        "user_prompt": "pixels.txt",
    }
)
"""It points badly on a relative grid, and answers in pixels of what the API has shrunk. No model shrinks this size."""


@dataclass(frozen=True)
class ServedPointer:
    model: ChatModel
    family: Family
    area_limit: int | None = _UNRESIZED_AREA[1]

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def version(self) -> str:
        return self.model.name

    def reply_to(self, question: Question) -> Reply:
        prompt = Prompt(
            question.system,
            question.text,
            question.picture,
            needs_picture=True,
            picture_first=self.family.image_first,
            most_reply_tokens=self.family.reply_limit(self.name),
        )
        completion = self.model.complete(prompt)
        return Reply(completion.text, completion.cut_off)


def model_and_family(choice: str) -> tuple[str, Family]:
    """From MODEL or MODEL@FAMILY."""
    model, at, name = choice.rpartition("@")
    known = {**families(), GENERAL.name: GENERAL, CLAUDE.name: CLAUDE}
    if at and name.lower() not in known:
        raise BadInput(f'There is no family called "{name[:200]}"; choose one of {", ".join(known)}.')
    # Ollama writes Qwen2.5-VL as qwen2.5vl.
    family = known[name.lower()] if at else family_in_name(choice) or family_in_name(choice.replace("vl", "-vl"))
    family = family or (CLAUDE if CLAUDE.name in choice.lower() else GENERAL)
    if family is not CLAUDE and family.grid == "pixels" and isinstance(rule := family.resize, AreaRule):
        unresized = AreaRule(rule.factor, max(rule.min_area, _UNRESIZED_AREA[0]), rule.max_area)
        family = family.model_copy(update={"resize": unresized})
    return (model if at else choice), family
