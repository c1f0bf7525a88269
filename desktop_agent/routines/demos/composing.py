"""Makes a routine of a demo's steps: what proves it, what is set-up, and what is a parameter."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from desktop_agent.domain.elements import Role
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.execution.disk import on_disk
from desktop_agent.grounding.recorded.describing import Describer
from desktop_agent.grounding.recorded.finding import find
from desktop_agent.routines.demos.effects import ending_of, message_after
from desktop_agent.routines.demos.reading import Shown
from desktop_agent.routines.demos.takes import Take
from desktop_agent.routines.drafting import Draft, answers_overwrite
from desktop_agent.skills.recorded.calls import RecordedCall
from desktop_agent.skills.recorded.moves import action_of, file_expectation
from desktop_agent.skills.recorded.windows import fits

_FILE_IN_TITLE = re.compile(r"[~/\w][\w./-]*\.[A-Za-z]\w{0,4}(?= |$)")


def compose(shown: Sequence[Shown], describer: Describer, task: str, began: float) -> Plan:
    """`began` is the time before which a file cannot be the demo's work."""
    shown, draft = _without_overwriting(shown), Draft()
    files = list(_files_written(shown, began))
    typed: list[Shown] = []
    for index, one in enumerate(shown):
        step = one.step
        form = [entry for entry in typed if entry.take.window.id == one.take.window.id]
        if step.do == "type" and (step.target or one.take.window.is_dialog):
            typed.append(one)
        elif form and step.do in ("click", "press") and _commits(step, form[-1]):
            fields = [entry.element for entry in form if entry.element]
            ending = ending_of(one.take, one.element, fields, [earlier.take for earlier in shown[:index]])
            step = step.model_copy(update={"ending": ending})
            typed = [entry for entry in typed if not (ending.empties and entry in form)]
        if one is shown[-1] and not files and step.do in ("click", "press") and _submits(step, one.take):
            words = message_after(one.take, action_of(step, Path())[0], draft.parameters, shown[0].take.before)
            step = step.model_copy(update={"shows": "" if secrecy().is_secret_in(words) else words})
        if files and step.do == "press" and (step.keys, step.expect) == ("ctrl+s", "change"):
            step = step.model_copy(update={"expect": "nothing"})  # The file tells more than a fleeting icon.
        draft.add(step, one.label)
    for check in files:
        draft.add(check)
    return draft.routine(task, _setup_length(shown, describer))


def _without_overwriting(shown: Sequence[Shown]) -> list[Shown]:
    """Whether a file is in the way differs from replay to replay, and each time it needs the person's yes."""
    kept: list[Shown] = []
    for one in shown:
        if kept and answers_overwrite(one.step, kept[-1].step):
            kept[-1] = replace(kept[-1], step=kept[-1].step.model_copy(update={"expect": "window_closes"}))
        else:
            kept.append(one)
    return kept


def _commits(step: RecordedCall, last_typed: Shown) -> bool:
    if step.do == "press":
        is_a_new_line = step.keys == "enter" and last_typed.step.do == "type" and last_typed.step.multiline
        return step.keys in ("enter", "ctrl+enter", "ctrl+s") and not is_a_new_line
    is_pressed = step.target.role in (Role.BUTTON, Role.LINK, Role.ICON, Role.TEXT) and not step.target.in_menu
    return is_pressed and step.button == "left" and step.expect not in ("menu", "checked", "unchecked")


def _submits(step: RecordedCall, take: Take) -> bool:
    if step.do == "press":
        was_in_field = not any(element.role in (Role.TEXT_AREA, Role.TABLE) for element in take.before.elements)
        return step.keys == "enter" and step.expect == "change" and was_in_field
    return step.target.role in (Role.BUTTON, Role.LINK) and step.expect in ("change", "window_opens")


def _files_written(shown: Sequence[Shown], began: float) -> Iterator[RecordedCall]:
    """A name that was typed into a dialog, and is now on disk, is the best proof that a replay can have."""
    typed = [(one, one.step.text) for one in shown if one.step.do == "type" and one.step.text.strip()]

    def is_written(check: RecordedCall) -> bool:
        return on_disk(file_expectation(check, Path.home()), Path.home(), began).verdict is Verdict.CONFIRMED

    in_documents = [one for one in shown if not one.take.window.is_dialog]
    documents = {found[0] for one in in_documents[-1:] if (found := _FILE_IN_TITLE.search(one.take.window.title))}
    if not any(one.take.window.is_dialog for one, _ in typed):
        prose = [text for one, text in typed if one.step.do == "type" and one.step.multiline]
        for name in (name for name in documents if is_written(RecordedCall(do="check_file", path=name))):
            yield RecordedCall(
                do="check_file",
                path=name,
                holds=tuple(t for t in prose if is_written(RecordedCall(do="check_file", path=name, holds=(t,)))),
            )
    for one, name in typed:
        if one.take.window.is_dialog and "\n" not in name and is_written(RecordedCall(do="check_file", path=name)):
            others = (text for other, text in typed if not other.take.window.is_dialog)
            yield RecordedCall(
                do="check_file",
                path=name,
                holds=tuple(t for t in others if is_written(RecordedCall(do="check_file", path=name, holds=(t,)))),
            )


def _setup_length(shown: Sequence[Shown], describer: Describer) -> int:
    """The next row starts where this one ended, so the steps that led to that screen are needed only once."""
    if not (end := shown[-1].take.after if shown else None):
        return 0
    last_typing = max((index for index, one in enumerate(shown) if one.step.do == "type"), default=0)
    for index, one in enumerate(shown[: last_typing + 1]):
        found = (find(target, end, describer.pictures.get(target.picture)) for target in one.step.descriptions)
        if one.step.window and fits(one.step.window, end.window) and all(it.status != "not_found" for it in found):
            return index
    return 0
