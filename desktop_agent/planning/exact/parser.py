"""Parses a sentence into calls. It is taken whole, or not at all."""

import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from desktop_agent.domain.keys import parse_chord
from desktop_agent.domain.plan import SkillCall
from desktop_agent.domain.planners import View
from desktop_agent.domain.quotes import Quotes, is_quoted
from desktop_agent.domain.wording import FILE_NAME
from desktop_agent.planning.sentences import IT, with_plain_stops
from desktop_agent.skills.definition import call
from desktop_agent.skills.tables.model.addresses import area_of

if TYPE_CHECKING:
    from lark import Lark

_LONGEST_SENTENCE = 2000
_MOST_WORDS = 6
_NOUNS = ("button", "field", "icon", "link", "tab", "menu")
_CLOSED_THINGS = ("dialog", "tab", "window", "document")
_ALWAYS_KEYS = ("enter", "tab", "escape", "space", "backspace", "pageup", "pagedown")
_ADDRESS = re.compile(rf"\w+://\S+|{FILE_NAME}|[~/]\S*")
_MANNERS: dict[str, dict[str, Any]] = {
    "double": {"count": 2}, "right": {"button": "right"}, "middle": {"button": "middle"},
    "ctrl": {"modifiers": ["ctrl"]}, "shift": {"modifiers": ["shift"]},
}  # fmt: skip


@dataclass(frozen=True)
class Clause:
    steps: tuple[SkillCall, ...]
    """Empty if it is exact only in a spreadsheet."""
    loose_names: tuple[str, ...] = ()
    """These could be ordinary words, so they count as names only if the window shows them."""
    fields: tuple[str, ...] = ()
    """Unless they are on show, these may mean a row of a sheet, a key of a text, or a file."""
    in_a_sheet: tuple[SkillCall, ...] = ()
    words: str = ""

    @property
    def depends_on_the_window(self) -> bool:
        return bool(self.loose_names or self.fields or self.in_a_sheet)


@dataclass(frozen=True)
class _Name:
    text: str
    is_plain: bool
    """It is quoted, or written as names are."""
    is_quoted: bool = False

    @property
    def bare(self) -> str:
        return self.text if self.is_quoted else self.text.removeprefix("the ")


class _NotExact(Exception):
    pass


def exact_clauses(task: str, view: View) -> list[Clause] | None:
    from lark import LarkError

    quotes = Quotes(task)
    marked = with_plain_stops(quotes.marked)
    if len(marked) > _LONGEST_SENTENCE or not re.match(r"[A-Za-z]", marked):
        return None
    try:
        trees: list[Any] = _parser().parse(marked).children
        clauses = []
        for tree in trees:
            before, words = marked[: tree.meta.start_pos], marked[tree.meta.start_pos : tree.meta.end_pos]
            if re.search(r"(and|,) $", before) and words[0].isupper():  # As in "Click Apply and Save".
                return None
            clauses.append(replace(_Builder(quotes, view).built(tree), words=quotes.as_written(words)))
    except (LarkError, _NotExact):
        return None
    return clauses


@cache
def _parser() -> "Lark":
    from lark import Lark

    grammar = Path(__file__).with_name("calls.lark").read_text(encoding="utf-8")
    return Lark(grammar, propagate_positions=True, maybe_placeholders=True)


class _Builder:
    """Has a method for each rule of the grammar."""

    def __init__(self, quotes: Quotes, view: View) -> None:
        self._quotes, self._view = quotes, view

    def built(self, tree: Any) -> Any:
        if tree is None or isinstance(tree, str):
            return tree and str(tree)
        return getattr(self, tree.data)(*map(self.built, tree.children))

    def name(self, *parts: str | None) -> _Name:
        words = [one for one in parts if one]
        if is_quoted(words[0]):
            return _Name(self._quotes.plain(words[0]), True, is_quoted=True)
        if len(words) > _MOST_WORDS:
            raise _NotExact
        is_closed = words[0] == "the" and words[-1] in _NOUNS and len(words) > 2
        is_written_so = not any(one.islower() and one.isalpha() for one in words)
        return _Name(" ".join(words), is_closed or is_written_so)

    def value(self, *words: str) -> str:
        if not is_quoted(words[0]) and not "".join(words).isascii() and not words[0][0].isupper():
            raise _NotExact
        return self._quotes.plain(words[0]) if is_quoted(words[0]) else " ".join(words)

    def entry_name(self, *words: str) -> str:
        return self._quotes.plain(" ".join(words))

    def row(self, name: _Name) -> _Name:
        return name

    def times(self, count: str) -> int:
        if count != "twice" and not (count.isdecimal() and 0 < int(count) <= 500):
            raise _NotExact
        return 2 if count == "twice" else int(count)

    def entry(self, value: str, name: _Name) -> tuple[_Name, str]:
        return name, value

    def setting(self, name: _Name, value: str) -> tuple[_Name, str]:
        return name, value

    def open_(self, thing: _Name, program: _Name | None = None) -> Clause:
        if program and not self._is_a_program(program):
            raise _NotExact
        if not program and not _ADDRESS.fullmatch(thing.text) and self._is_a_program(thing):
            return self.launch(thing)
        return _clause("open", thing, thing=thing.text, program=program and program.bare)

    def launch(self, program: _Name) -> Clause:
        if not self._is_a_program(program):
            raise _NotExact
        return _clause("use_program", name=program.text, fresh=True)

    def go_to(self, thing: _Name) -> Clause:
        if not _ADDRESS.fullmatch(thing.text) and self._is_a_program(thing):
            return _clause("use_program", name=thing.text)
        if area_of(thing.text):
            raise _NotExact
        return _clause("open", thing, thing=thing.text)

    def close(self, thing: _Name | None = None) -> Clause:
        if thing and not (thing.is_plain or thing.bare in _CLOSED_THINGS or self._is_a_program(thing)):
            raise _NotExact
        return _clause("close", thing=thing and thing.bare)

    def click(self, verb: str, target: _Name, row: _Name | None = None, times: int | None = None) -> Clause:
        is_one_noun = target.text != target.bare and " " not in target.bare  # As in "the bin", which is grounded.
        target = replace(target, is_plain=target.is_plain or is_one_noun)
        manner = _MANNERS.get(verb.lower()[:-6], {})
        return _clause("click", target, row, target=target.text, row=row and row.text, times=times, **manner)

    def click_for(self, row: _Name, verb: str, target: _Name) -> Clause:
        return self.click(verb, target, row)

    def hover(self, target: _Name) -> Clause:
        return _clause("hover", target, target=target.text)

    def drag(self, target: _Name, onto: _Name) -> Clause:
        return _clause("drag", target, onto, target=target.text, onto=onto.text)

    def drag_by(self, target: _Name, pixels: str, direction: str) -> Clause:
        across, down = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}[direction]
        return _clause("drag", target, target=target.text, offset=[int(float(pixels)) * one for one in (across, down)])

    def press(self, keys: str, times: int | None) -> Clause:
        try:
            chord = parse_chord(self._quotes.plain(keys))
        except ValueError:
            return self.click("click", self.name(keys), None, times)
        may_be_a_button = len(chord) == 1 and chord[0] not in _ALWAYS_KEYS
        return _clause("press", keys="+".join(chord), times=times, or_button=may_be_a_button)

    def type_(self, text: str) -> Clause:
        return Clause((SkillCall(do="type", text=f"{{{IT}}}") if isinstance(text, _It) else call("type", text=text),))

    def type_into(self, word: str, name: _Name) -> Clause:
        return self.entries((name, word))

    def entries(self, *pairs: tuple[_Name, str]) -> Clause:
        return self._fields(pairs, adds=True)

    def settings(self, *pairs: tuple[_Name, str]) -> Clause:
        return self._fields(pairs, adds=False)

    def choose(self, option: _Name, within: _Name | None = None) -> Clause:
        return _clause("choose", option, within, option=option.text, within=within and within.text)

    def choose_menu(self, *path: str) -> Clause:
        return _clause("choose_menu", path=list(path))

    def tick(self, target: _Name) -> Clause:
        return _clause("tick", target, target=target.text)

    def untick(self, target: _Name) -> Clause:
        return _clause("untick", target, target=target.text)

    def scroll(self, direction: str) -> Clause:
        return _clause("scroll", direction=direction)

    def scroll_to(self, target: _Name) -> Clause:
        if target.text in ("the top", "the bottom"):
            return _clause("scroll", direction="up" if target.bare == "top" else "down", to_end=True)
        return _clause("scroll_to", target, target=target.text)

    def wait(self, seconds: str) -> Clause:
        return Clause((call("wait", seconds=float(seconds)),))

    def wait_for(self, target: _Name) -> Clause:
        return _clause("wait_for", target, target=target.text)

    def read(self, target: _Name) -> Clause:
        return _clause("read", target, target=target.text)

    def replace(self, old: str, new: str) -> Clause:
        return Clause((call("replace_text", old=self._quotes.plain(old), new=self._quotes.plain(new)),))

    def save(self, path: str = "") -> Clause:
        return _clause("save", path=self._quotes.plain(path))

    def save_a_copy(self, path: str) -> Clause:
        return _clause("save", path=self._quotes.plain(path), copy=True)

    def export(self, path: str = "") -> Clause:
        return _clause("export", path=self._quotes.plain(path))

    def run(self, command: str) -> Clause:
        """One step, so that a refusal leaves nothing on the line. That it was typed does not show that it worked."""
        typing = call("type", text=f"{self._quotes.plain(command)}\n").model_copy(update={"unproven": True})
        return Clause((call("use_program", name="terminal"), typing))

    def _fields(self, pairs: tuple[tuple[_Name, str], ...], adds: bool) -> Clause:
        def giving(step: SkillCall, value: str) -> SkillCall:
            return step.model_copy(update={"value": f"{{{IT}}}"}) if isinstance(value, _It) else step

        more = {"adds": True} if adds else {}
        steps = [giving(call("set_field", field=name.text, value=value, **more), value) for name, value in pairs]
        cells = [
            giving(call("set_cell", value=value, cell=name.text), value)
            for name, value in pairs
            if area_of(name.text) and not value.startswith("=")
        ]
        loose = tuple(name.bare for name, _ in pairs if not name.is_plain)
        unsure = tuple(
            name.bare for name, _ in pairs if not (name.text.endswith(" field") or (adds and name.is_quoted))
        )
        return Clause(tuple(steps), loose, unsure, tuple(cells) if len(cells) == len(pairs) else ())

    def it(self, words: str) -> "_It":
        return _It(words)

    def _is_a_program(self, name: _Name) -> bool:
        return bool(self._view.applications(name.text))


class _It(str):
    """The value that was read last."""


def _clause(do: str, /, *names: _Name | None, **arguments: object) -> Clause:
    step = call(do, **{key: one for key, one in arguments.items() if one})
    return Clause((step,), tuple(one.bare for one in names if one and not one.is_plain and not _is_a_file(one)))


def _is_a_file(name: _Name) -> bool:
    return _ADDRESS.fullmatch(name.text) is not None
