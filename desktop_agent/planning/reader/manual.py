"""The manual's own sentences. How sure the model is of them varies with the window and the processor."""

from functools import cache

from desktop_agent.planning.reader.calls import Calls
from desktop_agent.planning.reader.corpus import ARROW, EXAMPLES


def is_as_in_the_manual(task: str, calls: Calls) -> bool:
    """Such a reading needs no question for being unlikely. It is checked like any other."""
    return any(str(Calls(written)) == str(calls) for said, written in _examples() if said == task.strip())


@cache
def _examples() -> list[tuple[str, str]]:
    lines = (EXAMPLES / "manual.txt").read_text(encoding="utf-8").splitlines()
    return [(said, written) for said, _, written in (line.rpartition(ARROW) for line in lines) if said]
