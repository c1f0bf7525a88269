"""Checks the values for a replay before anything is clicked."""

import re
from collections.abc import Iterator, Mapping, Sequence

from pydantic import ValidationError

from desktop_agent.domain.actions import Type
from desktop_agent.domain.elements import Role
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.plan import Let, Plan, RoutineCall, every_statement
from desktop_agent.domain.secrecy import NAMED_MARK, secrecy
from desktop_agent.domain.sensitive import SECRET_LABEL
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.routines.contents import calls_in
from desktop_agent.routines.names import name_key, names_in, names_used
from desktop_agent.skills.recorded.calls import as_recorded, is_recorded

LONGEST_VALUE = 50_000


def parse_settings(routine: Plan, pairs: Sequence[str]) -> dict[str, str]:
    """From KEY=VALUE words."""
    names, values = {name_key(name): name for name in routine.parameters}, {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise BadInput(f"--set {quoted(pair)} has no value; write it as KEY=VALUE.")
        if not (name := key if key in routine.parameters else names.get(name_key(key))):
            raise BadInput(f"The routine has no parameter {quoted(key)}; it has {listed(routine.parameters)}.")
        values[name] = value
    check_values(routine, values)
    return values


def secret_parameters(routine: Plan) -> set[str]:
    """Those that are typed into a field for a password, or are named like one."""
    typed = (text for label, text, _ in _typings(routine) if SECRET_LABEL.search(label))
    named = {name for name in routine.parameters if SECRET_LABEL.search(name.replace("_", " "))}
    return named | (set(names_in(list(typed))) & set(routine.parameters))


def check_values(routine: Plan, values: Mapping[str, str], place: str = "") -> None:
    """Within a run, its secrecy learns of them, and of the stored secrets that the other parameters name."""
    for name, value in values.items():
        if fault := _fault(routine, name, secrecy().notice(value)):
            raise BadInput(f"{place}{'the' if place else 'The'} value of {quoted(name)} {fault}.")
    usual = (text for name, text in routine.parameters.items() if values.get(name, text) == text)
    secrecy().named.update(secret for text in usual for secret in NAMED_MARK.findall(text))


def _typings(routine: Plan) -> Iterator[tuple[str, object, bool]]:
    """Each with its field's label, its text as it is written, and whether the field takes several lines."""
    for call in calls_in(routine.all_steps):
        if call.do == "type" and (step := as_recorded(call)):
            field = step.target
            yield f"{field.label}\n{field.name}", step.text, step.multiline or field.role is Role.TEXT_AREA
        elif call.do in ("type", "set_field"):
            label, text = (
                call.given.get(key) for key in (("target", "text") if call.do == "type" else ("field", "value"))
            )
            yield str(label or ""), text, bool(call.given.get("adds")) or call.given.get("place") in ("end", "start")
        else:
            records = (one for one in call.given.values() if isinstance(one, dict) and not is_recorded(call))
            yield from ((label, text, True) for record in records for label, text in record.items())


def _fault(routine: Plan, name: str, value: str) -> str:
    if len(value) > LONGEST_VALUE:
        return f"is over the limit of {LONGEST_VALUE:,} characters; shorten it"
    stored = {secret for text in routine.parameters.values() for secret in NAMED_MARK.findall(text)}
    if value != routine.parameters[name] and stored.intersection(NAMED_MARK.findall(value)):
        return "names a stored secret, which only the routine may do; give the value itself"
    try:
        Type(text=value)
    except ValidationError:
        return "has a character that cannot be typed; remove it"
    if re.search(r"[\t\r\n]", value) and not re.search(r"[\t\n]", routine.parameters[name]):
        typed = (text for _, text, takes_lines in _typings(routine) if not takes_lines)
        handed_on = [one for one in every_statement(routine.all_steps) if isinstance(one, Let | RoutineCall)]
        if name in (*names_in(list(typed)), *names_used(handed_on)):
            return "has a line break or a tab, which would leave its field; remove it"
    return ""
