"""How a row of a table stands."""

from typing import Literal

from pydantic import BaseModel, Field

RowOutcome = Literal["verified", "unverified", "rejected", "check", "not_started"]


class RowNote(BaseModel):
    version: Literal[1, 2] = 2
    key: str
    line: int
    outcome: RowOutcome = "not_started"
    reason: str = ""
    """For a rejected row, the program's own message."""
    run: str | None = None
    read: dict[str, str] = Field(default_factory=dict)
    digests: dict[str, str] = Field(default_factory=dict)
    """By parameter. They know a row again after one of its values was edited."""
    is_gone: bool = False
    """The table lacked it when it was last entered."""

    @property
    def may_be_in(self) -> bool:
        return self.outcome in ("verified", "unverified", "check")

    @property
    def needs_a_look(self) -> bool:
        return self.outcome in ("unverified", "rejected", "check")
