"""The person's routines, and all that can be done with one as a whole."""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from desktop_agent.app.routines.opening import open_library
from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.files import write_export
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.sensitive import sensitive_in
from desktop_agent.domain.wording import quoted
from desktop_agent.routines import bundles
from desktop_agent.routines.schedule import DAYS, Job, cron_times, schedules, set_schedule
from desktop_agent.routines.tables.entries import entries_of
from desktop_agent.routines.tables.reading import read_table
from desktop_agent.routines.tables.results import as_first_given
from desktop_agent.routines.values import check_values, secret_parameters
from desktop_agent.skills.recorded.repairs import forget_repairs, load_repairs

BUNDLE_SUFFIX = bundles.SUFFIX
SCHEDULE_DAYS = tuple(DAYS)


@dataclass(frozen=True)
class ListedRoutine:
    name: str
    routine: Plan | None
    """None when its file has a mistake, which `problem` tells."""
    problem: str = ""
    schedule: str | None = None
    """As five cron fields."""


class RoutineBook:
    """Every method may raise AgentError."""

    def __init__(self) -> None:
        self._folders = Folders.default()
        self.library = open_library()

    def listing(self) -> list[ListedRoutine]:
        names, listed = self.library.names(), []
        times = schedules() if names else {}
        for name in names:
            try:
                listed.append(ListedRoutine(name, self.library.load(name), schedule=times.get(name)))
            except BadInput as problem:
                listed.append(ListedRoutine(name, None, str(problem), times.get(name)))
        return listed

    def check_new_name(self, name: str) -> None:
        self.library.check_new_name(name, overwrite=False)

    def unused_name(self, wish: str) -> str:
        taken = set(self.library.names())
        return next(name for n in range(1, len(taken) + 2) if (name := wish if n == 1 else f"{wish} {n}") not in taken)

    def add_from_run(self, run_id: str, name: str, overwrite: bool = False) -> None:
        from desktop_agent.routines.from_run import routine_from_run
        from desktop_agent.trajectories.store import RunStore

        self.library.check_new_name(name, overwrite)
        self.library.save(name, *routine_from_run(RunStore(self._folders.runs).load(run_id)), overwrite)

    def add_from_bundle(self, file: Path, name: str, overwrite: bool = False) -> None:
        bundles.unpack(self.library, file, name, overwrite)

    def export(self, name: str, file: Path | None, overwrite: bool = False) -> Path:
        return write_export(file, f"{name}{BUNDLE_SUFFIX}", bundles.packed(self.library, name), overwrite)

    def rename(self, name: str, new_name: str) -> None:
        """What it has entered of tables goes with it, so that no row is entered twice."""
        folder, tables = self.library.folder(name), self._folders.data / "tables"
        self.check_new_name(new_name)
        if name in schedules():
            raise BadInput(f"{quoted(name)} has a schedule under this name; take it off its schedule first.")
        try:
            if (tables / name).exists():
                shutil.copytree(tables / name, tables / new_name, dirs_exist_ok=True)  # A deleted one may have had it.
            folder.rename(folder.with_name(new_name))
        except OSError as error:
            raise Unavailable(f"{folder} cannot be renamed ({error.strerror}); fix its rights.") from error
        shutil.rmtree(tables / name, ignore_errors=True)

    def delete(self, name: str) -> None:
        self.library.folder(name)
        if name in schedules():
            set_schedule(name, None)
        self.library.delete(name)

    def repairs(self, name: str) -> list[str]:
        return list(map(str, load_repairs(self.library.folder(name))))

    def forget_repairs(self, name: str) -> None:
        forget_repairs(self.library.folder(name))

    def schedule(
        self,
        name: str,
        when: str,
        values: Mapping[str, str],
        rows: Path | None = None,
        approve_all: bool = False,
        ignored: Sequence[str] = (),
    ) -> Job:
        routine = self.library.load(name)
        check_values(routine, values)
        secret = secret_parameters(routine)
        if key := next((key for key, value in values.items() if key in secret or sensitive_in(value)), None):
            raise BadInput(
                f"The value of {quoted(key)} is a secret, which a schedule would store in the clear; make "
                f"[secret {key}] its value in the routine, and run `desktop-agent secrets set {key}`."
            )
        options = [f"--set={key}={value}" for key, value in values.items()] + ["--yes"] * approve_all
        if rows:
            entries_of(as_first_given(read_table(rows, list(routine.parameters))), routine, values, ignored)
            options += [f"--rows={rows.resolve()}", "--resume", *(f"--ignore={heading}" for heading in ignored)]
        elif ignored:
            raise BadInput("Columns can be left out of a table only; name the table too.")
        job = Job(cron_times(when), tuple(options), self._folders.data / "schedule.log")
        set_schedule(name, job)
        return job

    def unschedule(self, name: str) -> None:
        if name not in schedules():
            raise BadInput(f'"{name}" has no schedule; `desktop-agent routines list` shows those that have.')
        set_schedule(name, None)


def schedule_in_words(times: str) -> str:
    """As `RoutineBook.schedule` takes it: "weekdays 09:30" for five cron fields, where there are such words."""
    minute, hour, *_ = times.split()
    clock = f"{hour:0>2}:{minute:0>2}"
    for words in ("hourly", *(f"{days} {clock}" for days in SCHEDULE_DAYS)):
        with suppress(BadInput):
            if cron_times(words) == times:
                return words
    return times
