"""A plan as YAML text. Every value is read as text, so 007 and no stay what they are."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.plan import KINDS, PLAN_VERSION, Plan
from desktop_agent.domain.yaml_lines import Mistake, decoded, is_newer, line_of, plain_data, read_yaml
from desktop_agent.plans.mistakes import explained

LARGEST_PLAN_BYTES = 2_000_000
_BLOCKS = ("setup", "steps", "then", "else", "try")


def plan_to_yaml(plan: Plan) -> str:
    return data_to_yaml(plan_as_data(plan))


def plan_as_data(plan: Plan) -> dict[str, Any]:
    return {"version": plan.version, **plan.model_dump(mode="json", exclude_defaults=True)}


def data_to_yaml(data: dict[str, Any]) -> str:
    head = {key: value for key, value in data.items() if key not in _BLOCKS}
    body = {key: value for key, value in data.items() if key in _BLOCKS}
    return "".join(
        yaml.dump(part, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=flow, width=120)
        for part, flow in ((head, False), (body, None))
        if part
    )


def plan_text(path: Path) -> str:
    """Raises BadInput."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_PLAN_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path} cannot be read ({error.strerror}); check the path.") from error
    if len(content) > LARGEST_PLAN_BYTES:
        raise BadInput(f"{path} is larger than {LARGEST_PLAN_BYTES:,} bytes; split the plan up.")
    return decoded(content, str(path))


def plan_from_yaml(text: str, source: str) -> Plan:
    """Its statements know their lines. Raises BadInput, naming `source` and the line."""
    return read_yaml(text, source, _validated)


def _validated(root: yaml.Node | None) -> Plan:
    if isinstance(root, yaml.SequenceNode):  # A bare list of steps.
        key = yaml.ScalarNode("", "steps", root.start_mark, root.end_mark)
        root = yaml.MappingNode("", [(key, root)], root.start_mark, root.end_mark)
    if not isinstance(root, yaml.MappingNode):
        raise Mistake(1, "a plan has a list of `steps`, such as `- {do: click, target: OK}`")
    data = plain_data(root)
    if is_newer(data, PLAN_VERSION):
        raise Mistake(line_of(root, ["version"]), "it was made by a newer Desktop Agent; upgrade to use it")
    _note_lines(root, data)
    # An emptied section reads as an empty text.
    data = {key: value for key, value in data.items() if value != "" or key not in ("setup", "parameters")}
    try:
        return Plan.model_validate({**data, "folder_": None})
    except ValidationError as error:
        place, words = mistake_in(error)
        raise Mistake(line_of(root, place), words) from error


def mistake_in(error: ValidationError) -> tuple[list[str | int], str]:
    """Where it is in a plan's data, and its cause and fix."""
    first = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
    return _place(first), _explained(first)


def _note_lines(node: yaml.MappingNode, data: dict[str, Any]) -> None:
    for key, block in node.value:
        if key.value in _BLOCKS and "do" not in data and isinstance(block, yaml.SequenceNode):
            for item, statement in zip(block.value, data[key.value], strict=True):
                if isinstance(item, yaml.MappingNode):
                    statement["line_"] = item.start_mark.line + 1
                    _note_lines(item, statement)


def _place(error: ErrorDetails) -> list[str | int]:
    """Without the names of kinds, which follow each index."""
    steps = error["loc"]
    return [part for at, part in enumerate(steps) if not (at and isinstance(steps[at - 1], int))]


def _explained(error: ErrorDetails) -> str:
    key = next((part for part in reversed(_place(error)) if isinstance(part, str)), "plan")
    match error["type"]:
        case "union_tag_not_found":
            return f"a step needs one of {', '.join(f'`{kind}`' for kind in KINDS)}, as in `do: click`"
        case "string_pattern_mismatch":
            return f"`{key}` must be a plain name, with no spaces"
        case "tuple_type" | "too_short":
            return f"`{key}` must be a list of steps, each on a line that starts with -"
    return explained({**error, "loc": (key,)})


class _Dumper(yaml.SafeDumper):
    """With no aliases, and with a text's line breaks written as \\n, so that the reader takes all of it back."""

    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=None if text.isprintable() else '"')


_Dumper.add_representer(str, _text)
