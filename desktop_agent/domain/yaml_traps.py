"""Valid YAML that silently means something else than a person would read in it."""

import re
from collections.abc import Iterator

import yaml

_QUOTE_IT = "put the whole value in single quotes"
_COMMENT = re.compile(r"[ \t]+#.*")
_PART_OF_A_VALUE = re.compile(r"[ \t]+#[^\s#]| # [^\W\d]{0,3}-?\d")
_WINDOWS_PATH = re.compile(r'"(?:[A-Za-z]:|\.\.?|~|\\\\[\w.-]+)\\[a-zA-Z0_]')
_SHORTEST_WRAPPED_LINE = 60


def traps_in(text: str) -> Iterator[tuple[int, str]]:
    """Each with its line, its cause and its fix. Raises YAMLError."""
    tokens = list(yaml.scan(text, yaml.BaseLoader))
    aliases = {token.value for token in tokens if isinstance(token, yaml.AliasToken)}
    brackets: list[type] = []
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        written = text[token.start_mark.index : token.end_mark.index]
        if isinstance(token, yaml.FlowMappingStartToken | yaml.FlowSequenceStartToken):
            brackets.append(type(token))
        elif isinstance(token, yaml.FlowMappingEndToken | yaml.FlowSequenceEndToken):
            del brackets[-1:]
        if isinstance(token, yaml.ScalarToken | yaml.ValueToken) and (cut := _cut_off(text, token)):
            yield token.end_mark.line + 1, f'"{cut}" would be dropped; {_QUOTE_IT}, or start a comment with "  # "'
        is_unused_anchor = isinstance(token, yaml.AnchorToken) and token.value not in aliases
        if (is_unused_anchor or isinstance(token, yaml.TagToken)) and not (written[:2] == "!!" or _is_nested(after)):
            yield token.start_mark.line + 1, f'"{written}" would be dropped; {_QUOTE_IT}'
        if isinstance(token, yaml.ScalarToken):
            if isinstance(before, yaml.FlowEntryToken) and brackets[-1:] == [yaml.FlowMappingStartToken]:
                yield token.start_mark.line + 1, f'the comma before "{written}" ends the value; {_QUOTE_IT}'
            elif fault := _alteration(token, written):
                yield token.start_mark.line + 1, fault


def _is_nested(token: yaml.Token) -> bool:
    starts = yaml.BlockMappingStartToken | yaml.BlockSequenceStartToken | yaml.BlockEntryToken
    return isinstance(token, starts | yaml.FlowMappingStartToken | yaml.FlowSequenceStartToken)


def _cut_off(text: str, token: yaml.Token) -> str:
    """What follows a # that is more likely part of the value, as in Flat #4, than a comment."""
    rest = _COMMENT.match(text, token.end_mark.index) if getattr(token, "plain", True) else None
    if not (rest and _PART_OF_A_VALUE.match(rest[0])):
        return ""
    heads_a_block = isinstance(token, yaml.ValueToken) and _is_followed_by_a_block(text, token, rest.end())
    return "" if heads_a_block else rest[0].strip()


def _is_followed_by_a_block(text: str, colon: yaml.Token, line_end: int) -> bool:
    key = text[colon.start_mark.index - colon.start_mark.column : colon.start_mark.index]
    indent = len(key) - len(key.lstrip(" -"))
    return bool(re.compile(rf"\s*\n {{{indent}}}[ -]").match(text, line_end))


def _alteration(token: yaml.ScalarToken, written: str) -> str:
    if token.style in ("|", ">"):
        return "" if token.value else f'"{written.split()[0]}" would be dropped; {_QUOTE_IT}'
    if _WINDOWS_PATH.match(written):
        return f"between double quotes a backslash changes the letter after it; {_QUOTE_IT}"
    first, *others = written.splitlines() or [""]
    is_short = token.start_mark.column + len(first) < _SHORTEST_WRAPPED_LINE and not first.endswith("\\")
    if others and others[0].strip() and is_short:
        return "the line break in this value would become a space; join the lines, or put `|-` before them"
    return ""
