"""Calls for a spreadsheet's cells."""

from desktop_agent.domain.cells import cell_kind
from desktop_agent.domain.plan import Statement
from desktop_agent.grounding.key_words import has_words
from desktop_agent.grounding.queries import named
from desktop_agent.planning.calls.controls import value_calls
from desktop_agent.planning.reading import intents
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.definition import call
from desktop_agent.skills.tables.cells import cell_in, name_box


def table_calls(work: TaskWork, intent: intents.Intent) -> list[Statement] | None:
    match intent:
        case intents.Enter() if (reference := cell_in(intent.control)) and name_box(work.scene):
            is_own, text = intent.value.source == "given", intent.value.text
            if is_own and not text:
                return [call("clear_cells", cells=reference)]
            if is_own and cell_kind(text, is_own) == "formula":
                return [call("write_formula", formula=text, cell=reference)]
            first, value = value_calls(work, intent.value)
            return [*first, call("set_cell", cell=reference).model_copy(update={"value": value})]
        case intents.ChangeCell():
            reading = call("look_up", cell=intent.reference).model_copy(update={"into": "old"})
            value = f"{{(old or 0) {intent.change}}}"
            return [reading, call("set_cell", cell=intent.reference).model_copy(update={"value": value})]
        case intents.ShowSheet():
            window = work.scene.window
            is_the_document = window and has_words(window.title, intent.name) and not named(work.scene, intent.name)
            return [call("focus", title=intent.name) if is_the_document else call("show_sheet", name=intent.name)]
        case intents.TableOrder():
            return [call(intent.skill, **intent.arguments)]
    return None
