"""Reads a task in which plugins may claim clauses. What none claims is read as it would be without them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from desktop_agent.domain.additions import Additions, Function, Specialist
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.quotes import Quotes
from desktop_agent.planning.added.phrases import Filling, read_phrase
from desktop_agent.planning.reading.clauses import split_clauses
from desktop_agent.planning.reading.intents import Intent, UseProgram
from desktop_agent.planning.reading.task import LONGEST_CLAUSE, read_task
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.plugins.calls import is_of

_JOINT = re.compile(r",? and (?:also )?|, |\. ", re.I)
_NAMES_A_PLACE = re.compile(r"(?:in|on|using|with|for|from|under|inside|within|at) ", re.I)
_CONDITION = re.compile(r"\b(?:if|unless|except|do not|don['’]t|never)\b", re.I)
_ALIKE = 0.18
"""The least likeness of a clause to a description. It is low, since a specialist can decline."""


@dataclass(frozen=True)
class CallFunction(Intent):
    function: Function
    filling: Filling


@dataclass(frozen=True)
class AskSpecialist(Intent):
    specialist: Specialist


def read_with_plugins(task: str, work: TaskWork) -> list[Intent]:
    quotes = Quotes(task)
    reader = _Reader(work, quotes)
    parts = [part for clause in split_clauses(quotes.marked) for part in reader.parts(clause)]
    if all(isinstance(part, str) for part in parts):
        return read_plainly(task, work)
    plan: list[Intent] = []
    for is_plain, group in groupby(parts, key=lambda part: isinstance(part, str)):
        run = list(group)
        claimed = [part for part in run if isinstance(part, Intent)]
        plan += read_plainly("; ".join(map(str, run)), work) if is_plain else claimed
    return plan


def read_plainly(task: str, work: TaskWork) -> list[Intent]:
    return read_task(task, lambda name: bool(work.view.applications(name)))


class _Reader:
    def __init__(self, work: TaskWork, quotes: Quotes) -> None:
        self._work, self._quotes = work, quotes
        self._follows_a_call = False

    def parts(self, clause: str) -> Iterator[Intent | str]:
        """The splitter of clauses does not know the plugins' verbs, so a clause may hold several of them."""
        may_be_claimed = len(clause) <= LONGEST_CLAUSE and not _CONDITION.search(clause)
        for piece in self._pieces(clause) if may_be_claimed else [clause]:
            claim = (self._call_in(piece) or self._specialist_for(piece)) if may_be_claimed else None
            self._follows_a_call = isinstance(claim, CallFunction)
            yield claim or self._quotes.as_written(piece)

    def _pieces(self, clause: str) -> list[str]:
        for joint in () if _NAMES_A_PLACE.match(clause) else reversed(list(_JOINT.finditer(clause))):
            last = split_clauses(clause[joint.end() :])
            if len(last) == 1 and self._best_fit(last[0]):
                return [*self._pieces(clause[: joint.start()]), last[0]]
        return [clause]

    def _best_fit(self, clause: str) -> tuple[Function, Filling] | None:
        """By the phrase with the most words of its own."""
        phrases = [(text, function) for function in Additions.loaded.functions.values() for text in function.phrases]
        for text, function in sorted(phrases, key=lambda one: -len(re.sub(r"\{\w+\}", "", one[0]))):
            if filling := read_phrase(text, function.form).fill(clause, self._quotes):
                return function, filling
        return None

    def _call_in(self, clause: str) -> CallFunction | None:
        best = self._best_fit(clause)
        return CallFunction(*best, words=self._words(clause)) if best and not self._is_for_the_screen(*best) else None

    def _is_for_the_screen(self, function: Function, filling: Filling) -> bool:
        may_mean_the_screen = filling.quotes_earlier or (filling.carried and function.leaves_to)
        if may_mean_the_screen and not self._follows_a_call:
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
        return re.search(pattern, self._quotes.marked, re.I) is not None

    def _specialist_for(self, clause: str) -> AskSpecialist | None:
        at_hand = [
            one
            for one in Additions.loaded.specialists.values()
            if self._is_named(one.program) or is_of(one.program, self._work.scene.window, self._work)
        ]
        if not at_hand or self._only_starts_a_program(words := self._words(clause)):
            return None
        vectors = self._work.meaning.embed([words, *(one.description for one in at_hand)])
        likeness = vectors[1:] @ vectors[0]
        return AskSpecialist(at_hand[int(likeness.argmax())], words=words) if likeness.max() >= _ALIKE else None

    def _only_starts_a_program(self, words: str) -> bool:
        try:
            return all(isinstance(intent, UseProgram) for intent in read_plainly(words, self._work))
        except GiveUp:
            return False

    def _words(self, clause: str) -> str:
        words = self._quotes.as_written(clause)
        return words[:1].upper() + words[1:]
