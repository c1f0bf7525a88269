"""Stored runs, for the command line and the window. `runs list` must start quickly, so most imports are late.

Every method raises AgentError with a sentence for the person. All of them read the disk: call them off a UI thread.
"""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from desktop_agent.domain.errors import AgentError, BadInput
from desktop_agent.domain.files import write_export
from desktop_agent.domain.folders import Folders
from desktop_agent.trajectories.listing import RUNNING as RUNNING
from desktop_agent.trajectories.listing import Summary as Summary
from desktop_agent.trajectories.listing import list_runs

if TYPE_CHECKING:
    from desktop_agent.domain.frames import Image
    from desktop_agent.trajectories.store import Run as Run
    from desktop_agent.trajectories.store import RunStore

_MOST_TASKS = 200
_NOT_TOLD = ("replay", "demo", "explore", "directed", "plan")


def is_a_task(run: Summary) -> bool:
    """Whether its goal is what the person told it to do, and so can be told again."""
    return run.planner.partition(":")[0] not in _NOT_TOLD


class Page(NamedTuple):
    runs: list[Summary]
    total: int
    """How many runs fit, whatever the limit."""
    problems: list[str]
    """A sentence about each run that cannot be read."""


class History:
    def __init__(self, folders: Folders | None = None) -> None:
        self._folders = folders or Folders.default()

    def page(self, search: str = "", limit: int | None = None) -> Page:
        """The newest first. Each word of `search` must be in the goal or the id."""
        runs, problems = list_runs(self._folders.runs)
        for word in search.casefold().split():
            runs = [run for run in runs if word in run.goal.casefold() or word in run.id]
        return Page(runs[:limit], len(runs), problems)

    def tasks(self) -> list[str]:
        """What the person has told it to do, the latest first, once each, and without passwords."""
        told = (run.goal for run in self.page().runs if is_a_task(run))
        return list(dict.fromkeys(told))[:_MOST_TASKS]

    def run(self, run_id: str) -> "Run":
        return self._store().load(run_id)

    def frame(self, run_id: str, name: str) -> "Image | None":
        """A step's `before` or `after`. None when it is evicted or damaged."""
        from desktop_agent.trajectories.frames import load_frame

        try:
            return load_frame(self._folders.runs / Path(run_id).name, name)
        except OSError:
            return None

    def keep(self, run_id: str, is_kept: bool = True) -> str:
        """Puts the run's frames beyond the quota. Gives its full id."""
        return self._store().keep(run_id, is_kept)

    def delete(self, run_id: str) -> str:
        """With its frames, and the examples, recipes and readings that came from it. Gives its full id."""
        from desktop_agent.app.learning.hooks import forget_run
        from desktop_agent.app.learning.recollections import forget_plans_for

        with suppress(AgentError):  # A damaged run can be deleted too.
            run = self.run(run_id)
            forget_plans_for(self._folders, [run.start.goal, *run.plan])
        deleted = self._store().delete(run_id)
        forget_run(self._folders, deleted)
        return deleted

    def delete_damaged(self) -> int:
        """Gives how many. A run from a newer version stays."""
        return len([self.delete(name) for name in self._store().damaged()])

    def export(self, run_id: str, file: Path | None, gif: bool = False, overwrite: bool = False) -> tuple[str, Path]:
        """As HTML or a GIF, by the file's ending. Gives the run's full id and the file."""
        from desktop_agent.trajectories.export.animation import animated_picture
        from desktop_agent.trajectories.export.report import html_report

        suffix = file.suffix.lower() if file and not file.is_dir() else ".gif" if gif else ".html"
        if suffix not in ((".gif",) if gif else (".gif", ".html", ".htm")):
            raise BadInput(f"{file} must end in .gif{'' if gif else ' or .html'}; rename it.")
        run = self.run(run_id)
        content = animated_picture(run) if suffix == ".gif" else html_report(run)
        return run.start.id, write_export(file, f"{run.folder.name}{suffix}", content, overwrite or not file)

    def storage_used(self) -> int:
        """The bytes that count against the quota. It looks at every stored tile."""
        from desktop_agent.trajectories.quota import frames_size

        return frames_size(self._folders.runs)

    def _store(self) -> "RunStore":
        from desktop_agent.trajectories.store import RunStore

        return RunStore(self._folders.runs)
