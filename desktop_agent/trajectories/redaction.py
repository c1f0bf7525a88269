"""Events in the form in which they may be stored."""

from desktop_agent.domain.events import Changed, Event, Planned, RunEnded, StepEnded, StepStarted
from desktop_agent.domain.plan import Change
from desktop_agent.domain.secrecy import PRIVATE, secrecy


def redacted(event: Event) -> Event:
    """Without secrets, and without what a private window said."""
    secrets = secrecy()
    hidden = secrets.without_private_quotes
    match event:
        case StepEnded():
            return StepEnded(step=secrets.redacted_step(event.step))
        case StepStarted() if secrets.is_in_private:
            event = event.model_copy(update={"description": hidden(event.description)})
        case Planned() if secrets.private_programs:
            event = Planned(subgoals=tuple(map(hidden, event.subgoals)))
        case Changed() if event.change and (secrets.is_in_private or secrets.redacted(event) != event):
            what = hidden(event.change.what) if secrets.is_in_private else event.change.what
            why = "What it would take is private, and was not stored"
            event = Changed(number=event.number, change=Change(what=what, count=event.change.count, why_final=why))
        case RunEnded() if secrets.is_in_private:
            event = event.model_copy(update={"reason": hidden(event.reason), "answer": event.answer and PRIVATE})
    return secrets.redacted(event)
