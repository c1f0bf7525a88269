"""Replays the rows of a table one after another, and notes each in the journal."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from desktop_agent.app.routines.replaying import Replaying
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.errors import AgentError
from desktop_agent.domain.events import Event, RunEnded, RunStarted, StepEnded, StepStarted
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.wording import quoted
from desktop_agent.execution.answers.rules import LATEST_ANSWER_S
from desktop_agent.execution.window_text import without_values
from desktop_agent.routines.contents import results_of
from desktop_agent.routines.tables.entries import Entry
from desktop_agent.routines.tables.journal import Journal
from desktop_agent.routines.tables.notes import RowNote
from desktop_agent.routines.tables.results import without_secrets

_CHANGES_NOTHING = ("launch", "focus", "read", "wait_for", "scroll", "hover")
_IN_FLIGHT = "It was being entered when the replay ended; check whether it arrived."


def enter_rows(
    replaying: Replaying,
    entries: Sequence[Entry],
    journal: Journal,
    carry_out: Callable[[RunRequest], Sequence[Event]],
    may_go_on: Callable[[], bool],
) -> Iterator[tuple[RowNote, Sequence[Event]]]:
    """Replays each row that has not been begun, until one is not verified: the screen is then in no known state."""
    notes = journal.notes_for(entries)
    setup = "if_needed" if any(note.outcome != "not_started" for note in notes) else "do"
    todo = [(entry, note) for entry, note in zip(entries, notes, strict=True) if note.outcome == "not_started"]
    recent: list[tuple[float, Entry, RowNote]] = []
    for entry, note in todo:
        if not may_go_on():
            return
        row = replace(replaying, values={**replaying.values, **entry.values})
        request, began = row.request(setup, is_followed=entry is not todo[-1][0]), time.monotonic()
        journal.note(note.model_copy(update={"outcome": "check", "reason": _IN_FLIGHT}))
        try:
            events = carry_out(request)
        except AgentError:  # No worker could be started.
            journal.note(note)
            raise
        ended = _ended(note, entry, events, replaying.routine)
        recent = [one for one in recent if began - one[0] < LATEST_ANSWER_S]
        for doubted in _put_in_doubt([one[1:] for one in recent], entry, events[-1]):
            journal.note(doubted)
            ended = ended.model_copy(update={"outcome": "check"})
        journal.note(ended)
        recent.append((time.monotonic(), entry, ended))
        yield ended, events
        if ended.outcome != "verified":
            return
        setup = "skip"


def _put_in_doubt(recent: Sequence[tuple[Entry, RowNote]], entry: Entry, end: Event) -> list[RowNote]:
    """A refusal can come seconds after a row seemed taken. It names that row, or comes before this one's commit."""
    assert isinstance(end, RunEnded)
    if not (message := end.late_refusal or end.rejection):
        return []

    def is_named(row: Entry, other: Entry) -> bool:
        own = {value for value in row.values.values() if len(value) > 2} - set(other.values.values())
        return without_values(message, own) != message

    named = [(row, note) for row, note in recent if is_named(row, entry) and not is_named(entry, row)]
    reason = f"The program later said {quoted(message, 160)}; check whether this row arrived."
    doubted = named or (recent if end.late_refusal else [])
    return [
        note.model_copy(update={"outcome": "check", "reason": without_secrets(reason, row)}) for row, note in doubted
    ]


def _ended(note: RowNote, entry: Entry, events: Sequence[Event], routine: Plan) -> RowNote:
    end = events[-1]
    assert isinstance(end, RunEnded)
    if end.rejection is not None:
        outcome = "rejected"
    elif end.outcome.went_through:
        outcome = str(end.outcome)
    else:
        outcome = "check" if end.outcome is Outcome.INTERRUPTED or _may_have_acted(events) else "not_started"
    read: dict[str, str] = {}
    if end.answer is not None and (names := results_of(routine)):
        read = json.loads(end.answer) if len(names) > 1 else {names[0]: end.answer}
    reason = without_secrets(end.rejection or end.reason, entry)
    run = next((event.id for event in events if isinstance(event, RunStarted)), None)
    return note.model_copy(update={"outcome": outcome, "reason": reason, "run": run, "read": read})


def _may_have_acted(events: Sequence[Event]) -> bool:
    steps = [event.step for event in events if isinstance(event, StepEnded)]
    was_cut_off = sum(isinstance(event, StepStarted) for event in events) > len(steps)
    sent = (step for step in steps if step.verdict not in (Verdict.NOT_FOUND, Verdict.AMBIGUOUS))
    return was_cut_off or any(step.action.kind not in _CHANGES_NOTHING for step in sent)
