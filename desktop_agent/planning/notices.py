"""A tip or a notice that a program shows by itself, between the steps of a task."""

from dataclasses import dataclass

from desktop_agent.domain.plan import Later, SkillCall, Statement
from desktop_agent.expressions.templates import texts_in
from desktop_agent.grounding.key_words import has_words
from desktop_agent.grounding.queries import editable, reported_or_seen
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import call
from desktop_agent.skills.work import Work

_MAY_ANSWER_IT = ("use_program", "close", "press")


@dataclass
class NoticeWatch:
    work: Work
    _expected_id: int | None = None
    """The window of the last step, unless that step may have brought up another."""

    def closing_before(self, step: Statement) -> SkillCall | None:
        """The call that closes it, unless this step is about it."""
        work, expected_id, window = self.work, self._expected_id, self.work.scene.window
        if isinstance(step, SkillCall):
            self._expected_id = None if catalogue()[step.do].is_open_ended else window.id if window else 0
        if not window or not window.is_dialog or expected_id in (None, window.id):
            return None
        if (isinstance(step, SkillCall) and step.do in _MAY_ANSWER_IT) or editable(work.scene):
            return None
        if not any(other.pid == window.pid and not other.is_dialog for other in work.view.windows()):
            return None
        given = step.later if isinstance(step, Later) else step.given if isinstance(step, SkillCall) else ""
        words = " ".join(texts_in(list(given.values()) if isinstance(given, dict) else given))
        if any(has_words(words, text) for one in reported_or_seen(work.scene) for text in (one.name, one.label)):
            return None
        return call("close", thing="dialog", unasked=window.title)
