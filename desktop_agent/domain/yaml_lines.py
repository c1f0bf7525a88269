"""YAML that a person types. Every value is read as text, so 007 and no stay what they are. A mistake has its line."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import yaml

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.yaml_traps import traps_in

T = TypeVar("T")
Place = Sequence[str | int]


class Mistake(Exception):
    def __init__(self, line: int, words: str) -> None:
        super().__init__(f"line {line}: {words.rstrip('.')}.")


def decoded(content: bytes, source: str) -> str:
    """As editors save it: UTF-8, or UTF-16 with its mark. Raises BadInput."""
    try:
        return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{source}, line {line}: this is not UTF-8; save the file as UTF-8.") from error


def read_yaml(text: str, source: str, build: Callable[[yaml.Node | None], T]) -> T:
    """`build` gets the root, None for an empty text, and may raise Mistake. Raises BadInput naming source and line."""
    try:
        root = yaml.compose(text, yaml.BaseLoader)
        if trap := next(traps_in(text), None):
            raise Mistake(*trap)
        return build(root)
    except yaml.MarkedYAMLError as error:
        is_unclosed = error.context_mark and any(word in (error.context or "") for word in ("flow", "quoted", "simple"))
        mark = error.context_mark if is_unclosed else error.problem_mark
        raise BadInput(f"{source}, line {mark.line + 1 if mark else 1}: this is not YAML ({error.problem}).") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise BadInput(f"{source} is not a YAML text; restore it or make it again.") from error
    except Mistake as mistake:
        raise BadInput(f"{source}, {mistake}") from mistake


def plain_data(node: yaml.Node, visited: set[int] | None = None) -> Any:
    """Texts, lists and dictionaries."""
    if isinstance(node, yaml.ScalarNode):
        return node.value
    visited = set() if visited is None else visited
    # Nested aliases can make a small file enormous.
    if id(node) in visited and not all(isinstance(one, yaml.ScalarNode) for one in _children(node)):
        raise Mistake(node.start_mark.line + 1, "an alias may repeat only a flat mapping or list; write it out")
    visited.add(id(node))
    if isinstance(node, yaml.SequenceNode):
        return [plain_data(item, visited) for item in node.value]
    mapping = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode) or key.value in mapping:
            raise Mistake(key.start_mark.line + 1, "this key is given twice, or is no plain word; keep one")
        mapping[key.value] = plain_data(value, visited)
    return mapping


def is_newer(data: dict[str, Any], known: int) -> bool:
    """Whether the `version` in plain data is above the known one."""
    version = str(data.get("version")).strip().lstrip("+").partition(".")[0].replace("_", "")
    return version.isdecimal() and int(version[:9]) > known


def line_of(root: yaml.Node, place: Place, words: str = "") -> int:
    """The line of the deepest part of the place that is there, or of the text within it that has the words."""
    node, line = root, root.start_mark.line
    for part in place:
        if isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
            node = node.value[part]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            found = ((key.start_mark.line, value) for key, value in node.value if key.value == part)
            line, node = next(found, (line, node))
    within = [node] if words else []
    for inner in within:
        if isinstance(inner, yaml.ScalarNode) and words in inner.value:
            return int(inner.start_mark.line) + 1
        within += _children(inner)
    return int(line) + 1


def _children(node: yaml.Node) -> list[yaml.Node]:
    if isinstance(node, yaml.MappingNode):
        return [value for _, value in node.value]
    return list(node.value) if isinstance(node, yaml.SequenceNode) else []
