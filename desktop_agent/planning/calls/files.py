"""Calls for files and folders."""

from desktop_agent.domain.plan import Statement
from desktop_agent.planning.calls.carried import placeholder_for_it
from desktop_agent.planning.reading import intents
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.definition import call


def file_calls(work: TaskWork, intent: intents.Intent) -> list[Statement] | None:
    if not isinstance(intent, intents.FileChange):
        return None
    change = call("change_file", verb=intent.verb, name=intent.name, to=intent.to, entry=intent.entry)
    new_name = "name" if intent.verb == "create" else "to"
    if intent.verb != "delete" and not change.given[new_name]:
        change = change.model_copy(update={new_name: placeholder_for_it(work)})
    return [change]
