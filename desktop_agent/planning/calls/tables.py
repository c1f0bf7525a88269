"""Calls for a spreadsheet's cells."""

from desktop_agent.domain.plan import Statement
from desktop_agent.planning.calls.controls import value_calls
from desktop_agent.planning.reading import intents
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.definition import call
from desktop_agent.skills.tables.cells import cell_in, name_box


def table_calls(work: TaskWork, intent: intents.Intent) -> list[Statement] | None:
    match intent:
        case intents.Enter() if (reference := cell_in(intent.control)) and name_box(work.scene):
            first, text = value_calls(work, intent.value)
            last = call("put_in_cell", reference=reference, is_own=intent.value.source == "given")
            return [*first, last.model_copy(update={"text": text})]
        case intents.ChangeCell():
            return [call("change_cell", reference=intent.reference, change=intent.change)]
        case intents.ShowSheet():
            return [call("show_sheet", name=intent.name)]
    return None
