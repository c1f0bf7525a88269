"""A plan may spell a password out. It is made secret before the plan is shown or stored."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from desktop_agent.domain.plan import Plan, SkillCall, every_statement
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.sensitive import SECRET_LABEL
from desktop_agent.expressions.templates import filled, texts_in
from desktop_agent.expressions.values import ExpressionError, as_text


def hide_passwords(plan: Plan, values: Mapping[str, Any] | None = None) -> None:
    calls = (one for one in every_statement(plan.all_steps) if isinstance(one, SkillCall))
    for label, written in (pair for call in calls for pair in _entries(call.given)):
        if any(map(SECRET_LABEL.search, texts_in(label))):
            with suppress(ExpressionError):  # It is read during the run, and hidden as it is typed.
                if text := as_text(filled(written, {**plan.parameters, **(values or {})})).rstrip("\t\n"):
                    secrecy().hide(text)


def _entries(given: Mapping[str, Any]) -> Iterator[tuple[object, object]]:
    yield given.get("field") or given.get("target"), given.get("value") or given.get("text")
    for record in given.values():
        yield from record.items() if isinstance(record, dict) else ()
