"""Calls for files and folders."""

from dataclasses import replace
from itertools import groupby
from pathlib import Path

from desktop_agent.domain.plan import SkillCall, Statement
from desktop_agent.planning.calls.carried import placeholder_for_it
from desktop_agent.planning.reading.intents import FileChange, Intent
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.definition import call
from desktop_agent.skills.files.file_manager import is_in_front
from desktop_agent.skills.files.places import FILE_MANAGER, existing_path


def joined(intents: list[Intent]) -> list[Intent]:
    """Files that go the same way are one step, and so are approved once."""

    def way(intent: Intent) -> object:
        may_join = isinstance(intent, FileChange) and intent.verb in ("move", "copy", "delete")
        return (
            (intent.verb, intent.to, intent.is_a_guess) if isinstance(intent, FileChange) and may_join else id(intent)
        )

    result = []
    for _, group in groupby(intents, way):
        first, *others = group
        names = tuple(one.name for one in others if isinstance(one, FileChange))
        result.append(replace(first, others=names) if isinstance(first, FileChange) and names else first)
    return result


def file_calls(work: TaskWork, intent: Intent) -> list[Statement] | None:
    if not isinstance(intent, FileChange):
        return None

    def whole(name: str) -> str:
        return str(existing_path(work, name) or name)

    names = [whole(one) for one in (intent.name, *intent.others) if intent.verb != "create"]
    change: SkillCall
    match intent.verb:
        case "create":
            path = str(Path(whole(intent.to), intent.name)) if intent.to else intent.name
            change = call("create_folder", names=path) if intent.entry == "folder" else call("create_file", name=path)
            if not intent.name:
                key = "names" if intent.entry == "folder" else "name"
                change = change.model_copy(update={key: str(Path(change.given[key], placeholder_for_it(work)))})
            elif intent.entry == "folder" and (here := existing_path(work, ".")):
                work.made_folder = here / work.path(path)
        case "rename" | "duplicate":
            key = "to" if intent.verb == "rename" else "new_name"
            change = (
                call("rename_file", name=names[0], to=intent.to)
                if key == "to"
                else call("copy_files", names=names, new_name=intent.to)
            )
            change = change if intent.to else change.model_copy(update={key: placeholder_for_it(work)})
        case "delete":
            change = call("bin_files", names=names)
        case _:
            change = call(f"{intent.verb}_files", names=names, to=whole(intent.to))
    return [change] if is_in_front(work) else [call("use_program", name=FILE_MANAGER), change]
