"""Follows a replay in the terminal: one run, or a run for each row of a table."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from desktop_agent.app.routines.replaying import Replaying, replay_result
from desktop_agent.app.routines.table_job import RowNote, TableJob
from desktop_agent.app.routines.table_summary import lines_in_words
from desktop_agent.app.worker.client import Worker
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.cli.output import ProgressBar, print_note
from desktop_agent.cli.signals import stopping_on_signals
from desktop_agent.cli.watching import Narrator, follow
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.events import Event, Progress, RunEnded, raise_error_of
from desktop_agent.domain.wording import quoted
from desktop_agent.routines.tables.results import without_secrets


class Watch:
    def __init__(self, worker: Worker) -> None:
        self.was_stopped = False
        self._worker = worker
        self._note_once = cache(print_note)  # Each row of a table is a run, with the same notices.

    def stop(self) -> None:
        self.was_stopped = True
        self._worker.stop()

    def carry_out(self, request: RunRequest, narrates: bool = False) -> list[Event]:
        narrator = Narrator(request.dry_run)

        def tell(event: Event) -> None:
            if self.was_stopped:  # The signal may have come between two runs.
                self._worker.stop()
            if narrates or isinstance(event, Progress):
                narrator.tell(event)

        return follow(self._worker, request, tell, self._note_once)


@contextmanager
def watching(environment: Mapping[str, str] | None) -> Iterator[Watch]:
    with Worker(environment) as worker, stopping_on_signals((watch := Watch(worker)).stop):
        yield watch


def replay_once(replaying: Replaying, watch: Watch) -> dict[str, Any]:
    return _result(watch.carry_out(replaying.request(), narrates=True))


def _result(events: Sequence[Event]) -> dict[str, Any]:
    if isinstance(end := events[-1], RunEnded):
        raise_error_of(end)
    result = replay_result(events)
    for repair in result["repairs"]:
        print_note(f"Repaired, and remembered: {repair}.")
    return result


class WatchedTable(TableJob):
    def run(self, watch: Watch) -> dict[str, Any]:
        usual = self.replaying.routine.parameters
        for name in usual.keys() - self.first_row().values.keys():
            print_note(f"No column is called {quoted(name)}, so it stays {quoted(usual[name])}.")
        if self.replaying.dry_run:
            return self._rehearse(watch)
        started, bar, before, results = time.monotonic(), ProgressBar(), list[RowNote](), None
        last: dict[str, Any] = {"id": None, "outcome": "verified", "reason": "", "answer": None, "steps": []}

        def count(more: int) -> None:
            bar("Rows", sum(note.outcome != "not_started" for note in before) + more, len(self.entries))

        def begin(notes: Sequence[RowNote]) -> None:
            before.extend(notes)
            count(0)

        try:
            for done, (note, events) in enumerate(self.enter(watch.carry_out, lambda: not watch.was_stopped, begin), 1):
                last = _result(events)
                last["reason"] = "" if note.outcome == "rejected" else f"Line {note.line}: {last['reason']}"
                count(done)
        finally:
            if before:
                results = self._tell_results()
        notes = self.notes()
        outcome = _outcome(notes, last["outcome"], watch.was_stopped)
        words = [last["reason"] * (last["outcome"] != "verified"), self.in_words(notes), *_advice(before, notes)]
        summary = {"outcome": outcome, "reason": " ".join(filter(None, words)), "results": results and str(results)}
        return last | summary | {"seconds": round(time.monotonic() - started, 2), "rows": self._rows(notes)}

    def _rehearse(self, watch: Watch) -> dict[str, Any]:
        result = replay_once(self.first_row(), watch)
        notes = self.notes() if self.options.resume else [RowNote(key=one.key, line=one.line) for one in self.entries]
        reason = f"{result['reason']} All {len(notes)} rows of the table can be used. {self.left_out()}".strip()
        return result | {"rows": self._rows(notes), "reason": reason, "results": None}

    def _tell_results(self) -> Path | None:
        try:
            path = self.write_results()
        except BadInput as problem:
            print_note(str(problem))
            return None
        if self.options.results not in (None, path):
            print_note(f"{self.options.results} was written by something else meanwhile, and is left as it is.")
        print_note(f"Results: {path}")
        return path

    def _rows(self, notes: Sequence[RowNote]) -> list[dict[str, Any]]:
        return [
            note.model_dump(include={"line", "outcome", "reason", "run", "read"})
            | {"values": {name: without_secrets(value, entry) for name, value in entry.values.items()}}
            for entry, note in zip(self.entries, notes, strict=True)
        ]


def _outcome(notes: Sequence[RowNote], of_last_run: str, was_stopped: bool) -> str:
    counts = Counter(note.outcome for note in notes)
    if of_last_run not in ("verified", "unverified"):
        return of_last_run
    if was_stopped and counts["not_started"]:
        return "stopped"
    if counts["rejected"] and of_last_run == "verified":
        return "failed"
    return "verified" if counts["verified"] == len(notes) else "unverified"


def _advice(before: Sequence[RowNote], notes: Sequence[RowNote]) -> Iterator[str]:
    outcomes = {note.outcome for note in notes}
    if passed_over := [note.line for note in before if note.outcome == "verified"]:
        yield f"Entered before, and passed over: {lines_in_words(passed_over)}."
    if "not_started" in outcomes:
        yield "--resume goes on with the rest."
    if "rejected" in outcomes:
        yield "--resume enters a rejected row once you have corrected it, or with --retry LINE."
    if outcomes & {"unverified", "check"}:
        yield "When you have looked, --resume takes --arrived LINE or --retry LINE."
