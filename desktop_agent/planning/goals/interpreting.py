"""Hands a goal to the reader for the kind of window that it is about."""

import re
from collections.abc import Callable
from dataclasses import replace

from desktop_agent.domain.quotes import MARK
from desktop_agent.grounding.queries import menu_bar
from desktop_agent.planning.goals.carrying import carry
from desktop_agent.planning.goals.changes import refuse_an_amount_as_value
from desktop_agent.planning.goals.folders import read_folder_goal
from desktop_agent.planning.goals.forms import read_field_change, read_form_goal
from desktop_agent.planning.goals.mentions import kind_of, mentions_in
from desktop_agent.planning.goals.sentence import FILE_NAME, NUMBER, Sentence
from desktop_agent.planning.goals.sheets import read_cell_change, read_sheet_goal
from desktop_agent.planning.goals.sums import read_sum
from desktop_agent.planning.goals.texts import read_text_goal
from desktop_agent.planning.reading.clauses import has_known_verb
from desktop_agent.planning.reading.intents import Command, Enter, Find, Goal, GoTo, Intent
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.programs.calculator import is_calculator
from desktop_agent.skills.tables.cells import name_box

Reader = Callable[[TaskWork, Sentence], list[Intent] | None]

_ASKS = (
    r"(?:^|; )(?:what|which|who|when|where|how)|tell me|give me|let me know|(?:want|need|like) to know|find"
    r" out|look up|read me"
)
_LOOKS = r"look|find|check|read|get|locate|search|report|show"
_WISHES = r"(?:i['’]d like|i would like|i want|i need|i prefer|set up|so that|should|please)"


def interpret(work: TaskWork, goal: Goal) -> list[Intent] | None:
    """The intents that reach the goal, or None when no reading accounts for it."""
    if not work.scene.window:
        return None
    if not goal.carries and (steps := carry(work, goal)):
        return steps
    steps = list(goal.fallback or ())
    is_put_to_use = work.next_is_a_click or any(isinstance(step, Enter) for step in steps)
    if steps and is_put_to_use and all(map(_reads_or_uses_a_reading, steps)) and not name_box(work.scene):
        return steps
    sentence = Sentence(goal)
    mentions = mentions_in(work, sentence)
    if len(mentions) == 1 and not goal.carries and mentions[0].window.pid != work.scene.window.pid:
        return [GoTo(mentions[0].window.id, words=f"Go to {mentions[0].window.title}"), goal]
    sentence.take(*(span for mention in mentions for span in mention.spans))
    # What the rules of grammar read as a question or an entry is not made into a wish or another question.
    is_settled = bool(steps) and not any(isinstance(step, Command | Goal) for step in steps)
    is_one_question = is_settled and len(steps) == 1
    if is_one_question and isinstance(steps[0], Find) and steps[0].is_question and not is_calculator(work.scene):
        return steps
    for read in _readers(work):
        if (read is _wish and is_settled) or (read is _question and is_one_question):
            continue
        attempt = Sentence(replace(goal, taken=sentence.taken))
        if (reading := read(work, attempt)) and attempt.is_accounted_for():
            if read in (read_sheet_goal, read_form_goal):
                refuse_an_amount_as_value(sentence, reading)
            # A form's reader judges for itself, since a sentence may well say what the form is for.
            is_unsure = read is not read_form_goal and attempt.leaves_unknown_words([work.scene.window.title])
            return [replace(step, is_a_guess=attempt.is_a_guess() or is_unsure) for step in reading]
    return None


def _reads_or_uses_a_reading(intent: Intent) -> bool:
    """Within one window the rules of grammar read these well, and a reader would take their words for values."""
    if isinstance(intent, Enter):
        return intent.value.source != "given"
    return isinstance(intent, Find) and not intent.is_question


def _readers(work: TaskWork) -> list[Reader]:
    scene = work.scene
    kind = kind_of(work, scene.window)
    if is_calculator(scene):
        return [read_sum, _question, _wish]
    if kind == "file manager" and scene.window and not scene.window.is_dialog:
        return [_question, read_folder_goal, _wish]
    if not menu_bar(scene):
        return [_question, read_field_change, read_form_goal]
    if name_box(scene):
        return [_question, read_cell_change, read_sheet_goal, _wish]
    return [_question, read_text_goal, _wish]


def _question(work: TaskWork, sentence: Sentence) -> list[Intent] | None:
    if sentence.carried or not (sentence.has(_ASKS) or sentence.text.endswith("?")):
        return None
    clauses = sentence.text.split(" ; ")
    if any(has_known_verb(one) and not re.match(f"{_ASKS}|{_LOOKS}", one, re.IGNORECASE) for one in clauses):
        return None
    sentence.take(*sentence.find(r"[^;]"))
    return [Find(sentence.shown, words=sentence.shown)]


def _wish(work: TaskWork, sentence: Sentence) -> list[Intent] | None:
    """One clause about the program itself: some command or setting of its own must grant it."""
    if sentence.carried or ";" in sentence.text or sentence.find(FILE_NAME) or len(sentence.find(MARK)) > 1:
        return None
    values = tuple(sentence.take(span) for span in sentence.find(f"{MARK}|{NUMBER}"))
    sentence.says(_WISHES)
    request = re.sub(r",? (?:not|rather than) .*|['’]s\b", "", sentence.rest())
    sentence.says(r"\S+")
    return [Command(request, values, words=sentence.shown)] if re.search(r"\w", request) else None
