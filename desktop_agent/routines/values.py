"""Checks the values for a replay before anything is clicked."""

import re
from collections.abc import Mapping, Sequence

from pydantic import ValidationError

from desktop_agent.domain.actions import Type
from desktop_agent.domain.elements import Role
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.secrecy import NAMED_MARK, secrecy
from desktop_agent.domain.sensitive import SECRET_LABEL
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.routines.format import Routine, TypeStep
from desktop_agent.routines.placeholders import name_key, names_in

LONGEST_VALUE = 50_000


def parse_settings(routine: Routine, pairs: Sequence[str]) -> dict[str, str]:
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


def secret_parameters(routine: Routine) -> set[str]:
    """Those that are typed into a field for a password, or are named like one."""
    fields = ((step, step.target) for step in routine.all_steps if isinstance(step, TypeStep) and step.target)
    typed = (step for step, field in fields if any(map(SECRET_LABEL.search, (field.label, field.name))))
    named = {name for name in routine.parameters if SECRET_LABEL.search(name.replace("_", " "))}
    return named | {name for step in typed for name in names_in(step.text)}


def check_values(routine: Routine, values: Mapping[str, str], place: str = "") -> None:
    """Within a run, its secrecy learns of them, and of the stored secrets that the other parameters name."""
    for name, value in values.items():
        if fault := _fault(routine, name, secrecy().notice(value)):
            raise BadInput(f"{place}{'the' if place else 'The'} value of {quoted(name)} {fault}.")
    usual = (text for name, text in routine.parameters.items() if values.get(name, text) == text)
    secrecy().named.update(secret for text in usual for secret in NAMED_MARK.findall(text))


def _fault(routine: Routine, name: str, value: str) -> str:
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
        typings = (step for step in routine.all_steps if isinstance(step, TypeStep) and name in names_in(step.text))
        if not all(step.multiline or (step.target and step.target.role is Role.TEXT_AREA) for step in typings):
            return "has a line break or a tab, which would leave its field; remove it"
    return ""
