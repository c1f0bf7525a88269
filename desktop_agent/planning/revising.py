"""Revises what remains of the plan against the screen as it is now."""

import re
from dataclasses import replace

from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.quotes import Quotes
from desktop_agent.grounding.key_words import as_whole_words, has_words
from desktop_agent.grounding.queries import (
    HOLDS_A_VALUE,
    document_text,
    editable,
    menu_bar,
    named,
    page_part,
    reported_or_seen,
)
from desktop_agent.planning.goals.cell_orders import exact_cell_order
from desktop_agent.planning.goals.documents import exact_edit
from desktop_agent.planning.goals.file_orders import exact_file_order
from desktop_agent.planning.goals.interpreting import interpret
from desktop_agent.planning.goals.sentence import Sentence
from desktop_agent.planning.goals.ticks import ticks_in
from desktop_agent.planning.goals.unquoted import with_unquoted_value_judged
from desktop_agent.planning.reading.asides import is_a_remark, only_urges
from desktop_agent.planning.reading.clauses import split_list
from desktop_agent.planning.reading.intents import (
    Aside,
    Choose,
    Close,
    Command,
    Enter,
    Goal,
    Intent,
    Open,
    PointAt,
    PressKeys,
    ReplaceText,
    TableOrder,
    Tick,
    UseProgram,
)
from desktop_agent.planning.reading.task import not_understood, read_task
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.controls.lookup import by_label
from desktop_agent.skills.controls.pointer import labels_in
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.menus.command_fit import SURE
from desktop_agent.skills.tables import cells

_PAGE = re.compile(r"(page|slide)(?: number)? (\d+)", re.IGNORECASE)
_ABOUT_A_GROUP = re.compile(r"^\w+ (?:on |off )?(?:only|all|every\w*)\b| only$| nothing else$", re.IGNORECASE)


def revised(work: TaskWork, intent: Intent) -> list[Intent]:
    """What to do in place of the next subgoal; usually just that subgoal."""
    if dialog := _unexpected_dialog(work, intent):
        work.expected_window_id = None
        return [Close("dialog", dialog, words=f'Close the dialog "{dialog}", which nobody asked for'), intent]
    for read_exactly in (exact_edit, exact_file_order, exact_cell_order):
        if (exact := read_exactly(work, _without_urging(intent))) is not None:
            return exact
    intent = with_unquoted_value_judged(intent)
    match intent:
        case Goal():
            if not (steps := interpret(work, intent) or intent.fallback or _clause_by_clause(work, intent)):
                raise not_understood(intent.words)
            return list(steps)
        case Enter(place="whole") if intent.control and not cells.cell_in(intent.control):
            return [replace(one, is_a_guess=one.is_a_guess or intent.is_a_guess) for one in _reread(work, intent)]
        case Open() if (page := _PAGE.fullmatch(intent.thing)) and _is_left_to_a_command(work, intent):
            # A request is also read in the usual words, so this one finds "Go to Page" too.
            return [Command(f"jump to {page[1]}", (page[2],), words=intent.words, is_a_guess=intent.is_a_guess)]
        case Tick() | Choose() if ticks := _group_of_ticks(work, intent):
            return ticks
        case PointAt() if work.row and not intent.scope:
            row, work.row = work.row, ""
            return [replace(intent, scope=row)]
        case PointAt() | Tick() if parts := _items(work, intent.phrase):
            verb = "Click" if isinstance(intent, PointAt) else "Tick" if intent.on else "Untick"
            return [replace(intent, phrase=part, words=f"{verb} {part}") for part in parts]
        case Choose() if parts := _items(work, intent.option):
            return [replace(intent, option=part, words=f"Choose {part}") for part in parts]
    return [intent]


def _without_urging(intent: Intent) -> Intent:
    if not isinstance(intent, Goal) or not (clauses := tuple(one for one in intent.clauses if not only_urges(one))):
        return intent
    return intent if clauses == intent.clauses else replace(intent, clauses=clauses, words=", ".join(clauses))


def _clause_by_clause(work: TaskWork, goal: Goal) -> list[Intent] | None:
    """Only if each can be read by itself, so that no part is done of a goal that will be refused."""
    orders = [one for one in goal.clauses if not is_a_remark(Quotes(one).marked)]
    if len(goal.clauses) < 2 or goal.carries or not orders:
        return None
    remarks = [Aside(words=one[0].upper() + one[1:]) for one in goal.clauses if one not in orders]
    groups = [", then ".join(orders)] if remarks else orders
    try:
        steps = [step for one in groups for step in read_task(one, lambda name: bool(work.view.applications(name)))]
        readings = [revised(replace(work), step) for step in steps]
    except GiveUp as refusal:
        if refusal.outcome is Outcome.NEEDS_ANSWER:
            raise
        return None
    # A form that is sent early would lack what the later clauses say.
    sends_early = any(isinstance(one, PointAt | PressKeys) for reading in readings[:-1] for one in reading)
    is_read = len(orders) == 1 or not any(isinstance(one, Command) for reading in readings for one in reading)
    return [*remarks, *steps] if is_read and not sends_early else None


def _group_of_ticks(work: TaskWork, intent: Intent) -> list[Intent] | None:
    """ "Tick all" may also name one box, or a button."""
    if not _ABOUT_A_GROUP.search(intent.words) or menu_bar(work.scene):
        return None
    phrase = intent.phrase if isinstance(intent, Tick) else intent.option if isinstance(intent, Choose) else ""
    if named(work.scene, phrase) or named(work.scene, intent.words):
        return None
    sentence = Sentence(Goal((intent.words,)))
    ticks = ticks_in(page_part(work.scene), sentence)
    return ticks if sentence.is_accounted_for() else None


def _reread(work: TaskWork, intent: Enter) -> list[Intent]:
    """In "set X to Y", X may be a cell of a table, words of the document or the program itself, and not a control."""
    if work.view.applications(intent.control):
        return [
            UseProgram(intent.control, words=f"Go to {intent.control}"),
            Command(intent.value.text, words=intent.words),
        ]
    if menu_bar(work.scene) and cells.name_box(work.scene):
        steps = interpret(work, Goal((intent.words,)))
        if steps and all(isinstance(step, Enter | TableOrder) for step in steps):
            return steps
    elif old := _words_to_change(work, intent):
        return [ReplaceText(old, intent.value.text, words=intent.words)]
    return [intent]


def _is_left_to_a_command(work: TaskWork, intent: Open) -> bool:
    """ "Page 4" may be a link, a tab or a folder. Where it is none, a program with menus has a command to go there."""
    return not intent.program and bool(menu_bar(work.scene)) and not named(work.scene, intent.thing)


def _words_to_change(work: TaskWork, intent: Enter) -> str | None:
    if not (re.match(r"(?:change|correct|turn)\b", intent.words, re.I) and intent.value.source == "given"):
        return None
    if " from " in intent.words or not menu_bar(work.scene) or by_label(work, intent.control, HOLDS_A_VALUE):
        return None
    quotes = Quotes(intent.control)
    old = quotes.plain(quotes.marked)
    return old if re.search(as_whole_words(old), document_text(work.scene)) else None


def _unexpected_dialog(work: TaskWork, intent: Intent) -> str | None:
    """A tip or a notice that the program shows by itself, unless the task is about to answer it."""
    scene = work.scene
    window = scene.window
    if not window or not window.is_dialog or work.expected_window_id in (None, window.id):
        return None
    if isinstance(intent, UseProgram | Close | PressKeys) or editable(scene):
        return None
    if not any(other.pid == window.pid and not other.is_dialog for other in work.view.windows()):
        return None
    is_about_it = any(
        has_words(intent.words, text) for one in reported_or_seen(scene) for text in (one.name, one.label)
    )
    return None if is_about_it else window.title


def _items(work: TaskWork, phrase: str) -> list[str]:
    """The parts of "Bold, Italic and Underline"; none if that is one label, as "Find and Replace" is."""
    quotes = Quotes(phrase)
    parts = [quotes.phrase(part) for part in split_list(quotes.marked)]
    if len(parts) < 2:
        return []
    labels = labels_in(phrase)
    whole = [label for label in labels if len(split_list(label)) == len(parts)]
    in_menus = max(navigation.fit_by_name(*whole)(navigation.known_routes(work)), default=0) >= SURE
    if in_menus or any(named(work.scene, label) for label in whole):
        return []
    return parts if "," in phrase or any(named(work.scene, label) for label in labels_in(parts[0])) else []
