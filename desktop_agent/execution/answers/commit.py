"""An input whose proof is the program's answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from desktop_agent.domain.planners import UsualAnswer
from desktop_agent.domain.scenes import Scene
from desktop_agent.execution.entries import Entry
from desktop_agent.execution.findings import Attempt


@dataclass(frozen=True)
class Commit:
    attempt: Attempt
    form: Sequence[Entry] = ()
    """What was entered for it. Empty for a bare click."""
    usual: UsualAnswer | None = None
    at_s: float = 0
    patience_s: float = 0
    """How long any reaction may take, where the judge has not waited for one."""
    expects_a_window: bool = False
    earlier: Mapping[int, Scene] = field(default_factory=dict)
    """The run's last look at each window."""

    gone: set[str] = field(default_factory=set)
    """Lines from before it that have been absent since. If one comes back, it is said anew."""

    @property
    def values(self) -> list[str]:
        return [one.value for one in self.form] + list(self.usual.values if self.usual else ())

    @property
    def is_a_submission(self) -> bool:
        return bool(self.form or self.usual)
