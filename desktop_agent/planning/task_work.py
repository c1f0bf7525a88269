"""What the word patterns keep during one task, beside what the skills share."""

from dataclasses import dataclass, field
from pathlib import Path

from desktop_agent.planning.reading.intents import Aside
from desktop_agent.skills.work import Work


@dataclass
class TaskWork(Work):
    carried: str | None = None
    """What was read last: the "it" of later clauses."""
    subject: str = ""
    """What was clicked or scrolled to last."""
    row: str = ""
    """The item that was just found, which the next click is about."""
    agreed: set[str] = field(default_factory=set)
    """The guessed steps that the person has said yes to in this task, as they were shown."""
    expected_window_id: int | None = None
    """A dialog other than this one is a surprise. None when the last step may have asked for any."""
    made_folder: Path | None = None
    """The "it" of "move the file into it"."""
    restraints: list[Aside] = field(default_factory=list)
