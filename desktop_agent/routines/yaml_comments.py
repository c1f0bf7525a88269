"""Carries a person's comments over when their YAML is written anew."""

from collections import Counter, defaultdict

import yaml


def with_comments_of(old: str, new: str) -> str:
    """Each goes above the line that it belonged to, or to the top if that line has gone."""
    comments, waiting, seen = defaultdict[tuple[str, int], list[str]](list), list[str](), Counter[str]()
    for code, comment, starts_here in _lines(old):
        waiting += filter(None, [comment])
        if code and starts_here:
            seen[code] += 1
            comments[code, seen[code]], waiting = waiting, []
    seen.clear()
    lines = []
    for line, (code, _, starts_here) in zip(new.splitlines(), _lines(new), strict=True):
        seen[code] += starts_here
        indent = line[: len(line) - len(line.lstrip())]
        lines += [indent + comment for comment in comments.pop((code, seen[code]), ()) if starts_here]
        lines.append(line)
    return "\n".join([*(comment for group in comments.values() for comment in group), *lines, *waiting, ""])


def _lines(text: str) -> list[tuple[str, str, bool]]:
    """Each line's content and comment, and whether it begins outside a value, where a comment may go above it."""
    in_value = bytearray(len(text) + 1)
    for token in yaml.scan(text):
        if isinstance(token, yaml.ScalarToken):
            start, end = token.start_mark.index, token.end_mark.index
            in_value[start:end] = b"\1" * (end - start)
    lines, at = [], 0
    for line in text.splitlines(keepends=True):
        cut = next((index for index, sign in enumerate(line) if sign == "#" and not in_value[at + index]), len(line))
        lines.append((line[:cut].strip(), line[cut:].strip(), not (at and in_value[at - 1] and in_value[at])))
        at += len(line)
    return lines
