"""What the reader is told of the window: its kind, and the names in it."""

import re
from collections.abc import Iterator, Sequence

from pydantic import BaseModel, ConfigDict

from desktop_agent.planning.window_kinds import Kind

KEY_LINE = re.compile(r"\s*\"?([\w.-]+(?: [\w.-]+){0,2})\"?\s*(?:=|:\s)\s*\S")
_FEW_VALUES = 5
_NOT_A_WORD = re.compile(r"[\W\d_]+")
_LONGEST_NAME = 40


class WindowFacts(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    kind: Kind = "none"
    title: str = ""
    columns: dict[str, tuple[str, ...]] = {}
    """The distinct values under each head, of a sheet or of a list on a page."""
    sheets: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    """Headings, [sections], or the slides' titles."""
    lines: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    """A folder's name ends in a slash."""
    fields: tuple[str, ...] = ()
    ticks: tuple[str, ...] = ()
    buttons: tuple[str, ...] = ()
    others: dict[str, Kind] = {}
    """The other open windows, by their titles."""
    can: str = ""
    """The sentence of a routine or of a plugin's action that may be meant, with {slots}."""

    @property
    def keys(self) -> tuple[str, ...]:
        found = (KEY_LINE.match(line) for line in self.lines[:200] if self.kind == "text")
        return tuple(dict.fromkeys(one[1] for one in found if one))

    @property
    def slots(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r"\{(\w+)\}", self.can)))

    @property
    def groups(self) -> dict[str, Sequence[str]]:
        """As far as the prompt has room for each, since reading it takes time."""
        folders = [one for one in self.files if one.endswith("/")]
        return {
            "sheets": self.sheets[:6],
            "sections": self.sections[:10],
            "keys": self.keys[:12],
            "files": [*folders[:6], *[one for one in self.files if not one.endswith("/")][:4]],
            "fields": self.fields[:20],
            "ticks": self.ticks[:16],
            "buttons": self.buttons[:10],
        }

    def shown_values(self, head: str) -> Sequence[str]:
        """All of a column's words if they are few, and else one for a sample."""
        values = self.columns[head]
        is_a_choice = len(values) <= _FEW_VALUES and not any(map(_NOT_A_WORD.fullmatch, values))
        return values if is_a_choice else values[:1]

    def prompt_lines(self) -> Iterator[str]:
        yield f"{self.kind} {clipped(self.title)}".strip()
        if self.columns:
            yield "; ".join(
                f"{clipped(head)}: {'/'.join(clipped(one, 24) for one in self.shown_values(head))}".strip()
                for head in list(self.columns)[:24]
            )
        for name, group in self.groups.items():
            if group:
                yield f"{name}: {'; '.join(map(clipped, group))}"
        if self.others:
            others = list(self.others.items())[:4]
            yield f"others: {'; '.join(f'{kind} {clipped(title)}' for title, kind in others)}"
        if self.can:
            yield f"can: {clipped(self.can, 160)}"


def clipped(text: str, longest: int = _LONGEST_NAME) -> str:
    return " ".join(text.split())[:longest]
