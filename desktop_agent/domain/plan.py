"""A plan: what a task means, as validated data. docs/plans.md describes the language."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Protocol

from pydantic import BaseModel, ConfigDict, Discriminator, Field, JsonValue, Tag

from desktop_agent.domain.policy import Deed

PLAN_VERSION = 3
MOST_STATEMENTS = 1000
MOST_REPEATS = 1000

Name = Annotated[str, Field(pattern=r"^\w{1,60}$")]
OptionalName = Annotated[str, Field(pattern=r"^\w{0,60}$")]


class _Part(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", populate_by_name=True, serialize_by_alias=True, coerce_numbers_to_str=True
    )


class _Statement(_Part):
    line_: int = Field(default=0, exclude=True)
    """Where it stands in its file; 0 if it came from none."""

    @property
    def blocks(self) -> dict[str, "Block"]:
        """The statements within it, by their key."""
        return {}


class SkillCall(_Statement):
    """Its other keys are the skill's arguments."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, JsonValue] = Field(init=False)

    do: str = Field(min_length=1)
    into: OptionalName = ""
    unproven: bool = False
    """Reaching it would not show that the task is done."""

    @property
    def given(self) -> dict[str, Any]:
        return self.__pydantic_extra__


class Let(_Statement):
    let: Name
    be: str


class Answer(_Statement):
    answer: str


class ForEach(_Statement):
    for_each: Name
    items: str = Field(alias="in")
    where: str = ""
    steps: "Block"

    @property
    def blocks(self) -> dict[str, "Block"]:
        return {"steps": self.steps}


class If(_Statement):
    condition: str = Field(alias="if")
    then: "Block"
    otherwise: "Block" = Field(default=(), alias="else")

    @property
    def blocks(self) -> dict[str, "Block"]:
        return {"then": self.then, "else": self.otherwise}


class Repeat(_Statement):
    repeat: int = Field(ge=1, le=MOST_REPEATS)
    until: str = ""
    """Tested after each round."""
    steps: "Block"

    @property
    def blocks(self) -> dict[str, "Block"]:
        return {"steps": self.steps}


class Try(_Statement):
    attempt: "Block" = Field(alias="try")
    otherwise: "Block" = Field(default=(), alias="else")

    @property
    def blocks(self) -> dict[str, "Block"]:
        return {"try": self.attempt, "else": self.otherwise}


class RoutineCall(_Statement):
    routine: str = Field(min_length=1)
    values: dict[str, JsonValue] = Field(default_factory=dict, alias="with")
    into: OptionalName = ""


class Later(_Statement):
    """A part of the task that is planned when its turn comes, as its window does not show yet."""

    later: str = Field(min_length=1)


KINDS: dict[str, type[_Statement]] = {
    "do": SkillCall, "let": Let, "answer": Answer, "for_each": ForEach, "if": If, "repeat": Repeat, "try": Try,
    "routine": RoutineCall, "later": Later,
}  # fmt: skip


def _kind_of(value: object) -> str | None:
    if isinstance(value, dict):
        return next((key for key in KINDS if key in value), None)
    return next((key for key, kind in KINDS.items() if isinstance(value, kind)), None)


Statement = SkillCall | Let | Answer | ForEach | If | Repeat | Try | RoutineCall | Later
_Tagged = Annotated[
    Annotated[SkillCall, Tag("do")]
    | Annotated[Let, Tag("let")]
    | Annotated[Answer, Tag("answer")]
    | Annotated[ForEach, Tag("for_each")]
    | Annotated[If, Tag("if")]
    | Annotated[Repeat, Tag("repeat")]
    | Annotated[Try, Tag("try")]
    | Annotated[RoutineCall, Tag("routine")]
    | Annotated[Later, Tag("later")],
    Discriminator(_kind_of),
]
Block = Annotated[tuple[_Tagged, ...], Field(max_length=MOST_STATEMENTS)]


class Plan(_Part):
    """A routine is a plan with a name."""

    version: int = PLAN_VERSION
    task: str = ""
    """What it does, as a sentence."""
    parameters: dict[Name, str] = Field(default_factory=dict)
    setup: Block = ()
    """With a table, these are done before the first row only."""
    steps: Block = Field(min_length=1)
    folder_: Path | None = Field(default=None, exclude=True)
    """Where its pictures lie."""

    @property
    def all_steps(self) -> tuple[Statement, ...]:
        return (*self.setup, *self.steps)


class Routines(Protocol):
    def load(self, name: str) -> Plan:
        """Raises BadInput."""


class Change(_Part):
    """Something that a run changed, and how to take it back."""

    what: str
    """As an order, with its reach: "Delete the 6 rows where Team is Sales"."""
    count: int = 1
    deed: Deed | None = None
    undo: tuple[SkillCall, ...] = ()
    """Each refuses if the thing has changed since."""
    finally_: tuple[SkillCall, ...] = ()
    """For when the earlier changes have been taken back too, as saving is."""
    why_final: str = ""
    """If it cannot be taken back."""


def every_statement(block: Sequence[Statement]) -> Iterator[Statement]:
    """In the order in which they are written."""
    for statement in block:
        yield statement
        for inner in statement.blocks.values():
            yield from every_statement(inner)


for _kind in (ForEach, If, Repeat, Try):
    _kind.model_rebuild()
