"""Finds the clauses of a task that plugins claim. The others are left for later, as they were said."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from desktop_agent.domain.additions import Additions, Function, Specialist
from desktop_agent.domain.plan import Later, SkillCall, Statement
from desktop_agent.domain.quotes import Quotes
from desktop_agent.expressions.templates import escaped
from desktop_agent.planning.exact.parser import exact_clauses
from desktop_agent.planning.plugins.phrases import Filling, read_phrase
from desktop_agent.planning.sentences import CONDITION, IT, with_plain_stops
from desktop_agent.skills.definition import call
from desktop_agent.skills.plugins.calls import is_of, skill_name_of
from desktop_agent.skills.work import Work

_JOINT = re.compile(r"(?P<stop> ?;[; ]*(?:and |then )*|,? (?:and )?then,? )|,? and (?:also )?|, ", re.I)
_NAMES_A_PLACE = re.compile(r"(?:in|on|using|with|for|from|under|inside|within|at) ", re.I)
_MOST_JOINTS = 40
_LONGEST_SENTENCE = 2000
_ALIKE = 0.18
"""The least likeness of a clause to a description. It is low, since a specialist can decline."""


@dataclass(frozen=True)
class _Piece:
    start: int
    end: int
    step: SkillCall | None = None
    is_whole: bool = False
    """It is known to be a clause, and no part of one."""


def plugin_steps(task: str, work: Work) -> list[Statement] | None:
    """None if no plugin claims any of it."""
    quotes = Quotes(task)
    marked = with_plain_stops(quotes.marked).rstrip("; ")
    if len(marked) > _LONGEST_SENTENCE or CONDITION.search(marked):
        return None
    return _Claims(work, quotes, marked).steps()


class _Claims:
    def __init__(self, work: Work, quotes: Quotes, marked: str) -> None:
        self._work, self._quotes, self._marked = work, quotes, marked
        self._joints = list(_JOINT.finditer(marked))[:_MOST_JOINTS]
        self._ends = [*(one.start() for one in self._joints), len(marked)]
        self._starts = [0, *(one.end() for one in self._joints)]

    def steps(self) -> list[Statement] | None:
        specialists = [
            one
            for one in Additions.loaded.specialists.values()
            if self._is_named(one.program) or is_of(one.program, self._work.scene.window, self._work)
        ]
        pieces = list(self._pieces())
        pieces = [self._offered(one, specialists) for one in self._clauses(pieces)] if specialists else pieces
        if not any(one.step for one in pieces):
            return None
        merged: list[_Piece] = []
        for piece in pieces:
            goes_on = merged and not piece.step and not merged[-1].step
            merged.append(_Piece(merged.pop().start, piece.end) if goes_on else piece)
        return [one.step or Later(later=self._words(one)) for one in merged]

    def _pieces(self) -> Iterator[_Piece]:
        at, follows_a_call, is_placed = 0, False, False
        while at < len(self._starts):
            last, step = (at, None) if is_placed else self._call_from(at, follows_a_call)
            yield _Piece(self._starts[at], self._ends[last], step, is_whole=bool(step))
            goes_on = last < len(self._joints) and not self._joints[last]["stop"]
            is_placed = goes_on and (is_placed or bool(_NAMES_A_PLACE.match(self._text(at, at))))
            at, follows_a_call = last + 1, bool(step)

    def _call_from(self, first: int, follows_a_call: bool) -> tuple[int, SkillCall | None]:
        """The shortest clause that fits a phrase, and leaves no part of its last value behind."""
        for last in range(first, len(self._starts)):
            is_over = last == len(self._joints) or self._joints[last]["stop"]
            if (best := self._best_fit(self._text(first, last))) and (is_over or self._starts_a_clause(last + 1)):
                function, filling = best
                if self._is_for_the_screen(function, filling, follows_a_call):
                    break
                arguments = {**escaped(filling.arguments), **dict.fromkeys(filling.carried, f"{{{IT}}}")}
                return last, SkillCall(do="call", name=function.body.__name__, arguments=arguments)
            if is_over:
                break
        return first, None

    def _starts_a_clause(self, at: int) -> bool:
        """Names, numbers and single words go on with a list of values."""
        words = self._text(at, at).split()
        return (len(words) > 1 and words[0].islower()) or self._is_exact(self._text(at, at))

    def _clauses(self, pieces: list[_Piece]) -> list[_Piece]:
        """A specialist gets a whole clause, though it has a comma or an "and"."""
        clauses: list[_Piece] = []
        stops = {one.end() for one in self._joints if one["stop"]}
        for piece in pieces:
            is_whole = piece.is_whole or self._is_exact(self._marked[piece.start : piece.end])
            goes_on = clauses and not (is_whole or clauses[-1].is_whole or piece.start in stops)
            clauses.append(_Piece(clauses.pop().start if goes_on else piece.start, piece.end, piece.step, is_whole))
        return clauses

    def _offered(self, piece: _Piece, specialists: list[Specialist]) -> _Piece:
        words = self._words(piece)
        exact = exact_clauses(words, self._work.view) or ()
        if piece.step or [step.do for one in exact for step in one.steps] == ["use_program"]:
            return piece
        vectors = self._work.meaning.embed([words, *(one.description for one in specialists)])
        likeness = vectors[1:] @ vectors[0]
        step = call(skill_name_of(specialists[int(likeness.argmax())]), request=words)
        return _Piece(piece.start, piece.end, step) if likeness.max() >= _ALIKE else piece

    def _best_fit(self, clause: str) -> tuple[Function, Filling] | None:
        """By the phrase with the most words of its own."""
        phrases = [(text, function) for function in Additions.loaded.functions.values() for text in function.phrases]
        for text, function in sorted(phrases, key=lambda one: -len(re.sub(r"\{\w+\}", "", one[0]))):
            if filling := read_phrase(text, function.form).fill(with_plain_stops(clause), self._quotes):
                return function, filling
        return None

    def _is_for_the_screen(self, function: Function, filling: Filling, follows_a_call: bool) -> bool:
        may_mean_the_screen = filling.quotes_earlier or (filling.carried and function.leaves_to)
        if may_mean_the_screen and not follows_a_call:
            return True
        return any(
            filling.has_loose_path
            or self._is_named(program)
            or any(is_of(program, window, self._work) for window in self._work.view.windows())
            for program in function.leaves_to
        )

    def _is_named(self, program: str) -> bool:
        names = [program, *(one.name for one in self._work.view.applications(program))]
        pattern = rf"(?<!\S)(?:{'|'.join(map(re.escape, names))})(?![^\s,;.])(?!\.\w)"
        return re.search(pattern, self._marked, re.I) is not None

    def _is_exact(self, clause: str) -> bool:
        return exact_clauses(self._quotes.as_written(clause), self._work.view) is not None

    def _text(self, first: int, last: int) -> str:
        return self._marked[self._starts[first] : self._ends[last]]

    def _words(self, piece: _Piece) -> str:
        words = self._quotes.as_written(self._marked[piece.start : piece.end])
        return words[:1].upper() + words[1:]
