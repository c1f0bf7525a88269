"""The arguments of a recorded call, with their types."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, ValidationError, model_validator

from desktop_agent.domain.descriptions import NO_TARGET, Description, Ending, Reaction, WindowDescription
from desktop_agent.domain.desktop import Button, Direction
from desktop_agent.domain.keys import Modifier, parse_chord
from desktop_agent.domain.plan import SkillCall, Statement
from desktop_agent.domain.secrecy import with_texts
from desktop_agent.expressions.templates import filled
from desktop_agent.expressions.values import ExpressionError, as_text

Model = TypeVar("Model", bound=BaseModel)

INPUTS = ("click", "hover", "drag", "scroll", "press")
_ANYWHERE = ("window", "optional", "wait_s")
_JUDGED = ("expect", "shows", "ending")
ARGUMENTS = {
    "click": ("target", "button", "count", "modifiers", *_ANYWHERE, *_JUDGED),
    "hover": ("target", *_ANYWHERE, *_JUDGED),
    "drag": ("target", "onto", *_ANYWHERE, *_JUDGED),
    "scroll": ("direction", "notches", "target", *_ANYWHERE, *_JUDGED),
    "press": ("keys", "times", *_ANYWHERE, *_JUDGED),
    "type": ("text", "secret", "target", *_ANYWHERE, "replace", "multiline", "is_path"),
    "go_to_cell": ("cell", *_ANYWHERE),
    "read": ("target", *_ANYWHERE),
    "wait_for": ("target", *_ANYWHERE),
    "check_file": ("path", "holds", "gone", *_ANYWHERE),
    "call": ("name", "arguments", *_ANYWHERE),
}
"""What a recorded call of each skill may have."""
_ONLY_RECORDED = frozenset({*_ANYWHERE, *_JUDGED, "replace", "multiline", "is_path"})
_USUAL_REACTIONS = {"hover": "menu", "scroll": "nothing"}
_TEXT_FIELDS = frozenset(
    {"name", "text", "label", "tooltip", "words", "title", "shows", "says", "cell", "path", "holds"}
)


class RecordedCall(BaseModel):
    """A typed view of one skill call, which the recorder fills in and a replay reads. A plan holds only the call."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    do: str
    into: str = ""
    name: str = ""
    arguments: dict[str, JsonValue] = Field(default_factory=dict)
    text: str = ""
    secret: str = ""
    keys: Annotated[str, AfterValidator(lambda keys: "+".join(parse_chord(keys)))] = ""
    times: int = Field(default=1, ge=1, le=500)
    cell: str = ""
    path: str = ""
    holds: tuple[str, ...] = ()
    gone: bool = False
    direction: Direction | None = None
    notches: int = Field(default=5, ge=1, le=500)
    target: Description = NO_TARGET
    onto: Description = NO_TARGET
    button: Button = "left"
    count: int = Field(default=1, ge=1, le=3)
    modifiers: tuple[Modifier, ...] = ()
    window: WindowDescription | None = None
    """None stays in the window of the step before."""
    optional: bool = False
    wait_s: float | None = Field(default=None, ge=0, le=3600)
    expect: Reaction = "change"
    shows: str = ""
    """Words that tell that it worked."""
    ending: Ending | None = None
    replace: bool = False
    multiline: bool = False
    """The values may hold line breaks and tabs."""
    is_path: bool = False
    """A leading ~ stands for the home folder."""

    @model_validator(mode="before")
    @classmethod
    def _completed(cls, data: dict[str, Any]) -> dict[str, Any]:
        """A target in words is taken for its name."""
        aims = {key: data[key] for key in ("target", "onto") if data.get(key)}
        aims = {key: {"name": aim} if isinstance(aim, str) else aim for key, aim in aims.items()}
        others = {key: value for key, value in data.items() if key not in ("target", "onto")}
        return {"expect": _USUAL_REACTIONS.get(data["do"], "change"), **others, **aims}

    @classmethod
    def of(cls, call: SkillCall) -> Self:
        """Raises ValueError, with the cause and the fix."""
        if spare := next((key for key in call.given if key not in ARGUMENTS[call.do]), None):
            raise ValueError(f"`{spare}` does not go with what a recording gives, such as `window`; keep one of them")
        step = cls.model_validate({"do": call.do, "into": call.into, **call.given})
        needed = {"drag": ("target", "onto"), **dict.fromkeys(("click", "hover", "read", "wait_for"), ("target",))}
        if lacking := next((key for key in needed.get(call.do, ()) if not getattr(step, key)), None):
            raise ValueError(f"`{lacking}` is missing")
        return step

    def as_call(self) -> SkillCall:
        data = self.model_dump(mode="json", exclude_defaults=True) | {"expect": self.expect}
        if self.expect == _USUAL_REACTIONS.get(self.do, "change"):
            del data["expect"]
        given = {key: data[key] for key in ARGUMENTS[self.do] if key in data}
        return SkillCall.model_validate({"do": self.do, "into": self.into, **given})

    @property
    def is_input(self) -> bool:
        return self.do in INPUTS

    @property
    def descriptions(self) -> Iterator[Description]:
        return filter(None, (self.target, self.onto))


def is_recorded(call: SkillCall) -> bool:
    """Whether it has something that only a recording gives."""
    marks = _ONLY_RECORDED - {"wait_s"} if call.do == "wait_for" else _ONLY_RECORDED
    is_described = any(isinstance(call.given.get(key), dict) for key in ("target", "onto"))
    return call.do in ARGUMENTS and (is_described or not marks.isdisjoint(call.given))


def as_recorded(statement: Statement) -> RecordedCall | None:
    """For a recorded call, and for a bare key, text or check, which is judged like the recorded call before it."""
    if not (isinstance(statement, SkillCall) and statement.do in ARGUMENTS):
        return None
    if statement.given.get("target") and not is_recorded(statement):
        return None
    try:
        return RecordedCall.of(statement)
    except ValueError:
        return None


def fault_in_words(error: ValueError) -> str:
    """Of one that `RecordedCall.of` raised."""
    if not isinstance(error, ValidationError):
        return str(error)
    fault = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
    key = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "do")
    words = {
        "extra_forbidden": " means nothing here; check its spelling",
        "missing": " is missing or incomplete",
        "string_type": ' must be text; put it in quotes, as in "{name}"',
        "string_pattern_mismatch": " must be a plain name, with no spaces or folders",
    }
    return f"`{key}`" + words.get(fault["type"], f": {fault['msg'].removeprefix('Value error, ')}")


def with_values(text: str, values: Mapping[str, Any]) -> str:
    """A text whose values are not all known yet stays as it is written."""
    try:
        return str(as_text(filled(text, values)))
    except ExpressionError:
        return text


def rewritten(part: Model, change: Callable[[str], str]) -> Model:
    """A copy in which each text that may hold placeholders has been changed."""
    updates: dict[str, Any] = {}
    for field, value in part:
        if isinstance(value, BaseModel) and value:
            updates[field] = rewritten(value, change)
        elif field == "arguments":
            updates[field] = with_texts(value, change, skipped=frozenset())
        elif field in _TEXT_FIELDS:
            updates[field] = change(value) if isinstance(value, str) else tuple(map(change, value))
    return part.model_copy(update=updates)
