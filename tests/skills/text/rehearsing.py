"""Runs text skills on a copy of a document, as a rehearsal does. No input is involved."""

from pathlib import Path

from desktop_agent.plans.arguments import arguments_of
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.text.document import Document
from desktop_agent.skills.text.reader import key_of
from desktop_agent.skills.work import Work
from tests.planning.still_view import StillView, editor


def rehearsed(text, calls):
    """The text afterwards, and what the last call gave."""
    work, result = Work(StillView(Path("/nowhere"), editor("", "Untitled")), None, None, is_rehearsal=True), None
    work.things[key_of(work)] = Document.of(text)
    for one in calls:
        skill = catalogue()[one.do]
        try:
            move = next(skill.function(work, **arguments_of(one, skill, {})))
        except StopIteration as end:
            result = end.value
        else:
            raise AssertionError(f"A rehearsal made the move {move}")
    return work.things[key_of(work)].text, result
