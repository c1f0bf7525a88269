"""The programs that a run may work in: the one it began in, and those that the person's own words name."""

import re
from collections.abc import Sequence
from functools import cached_property

from desktop_agent.domain.desktop import Launcher
from desktop_agent.domain.quotes import MARK, Quotes
from desktop_agent.domain.vocabulary import says, section
from desktop_agent.domain.windows import Application, Window
from desktop_agent.domain.wording import FILE_NAME, folded

_LONGEST_NAME_WORDS = 4
_MOST_WORDS_READ = 1500
_SUM = re.compile(r"\d\s*(?:[+*×÷^]|\s[-/x]\s|times\b|% of\b)\s*[\d(]")
_ARTICLES = frozenset({"the", "a", "an", "my", "our", "this", "that", "their", "his", "her", "your"})
_BEFORE_A_TITLE = "the|my|to|in|into|from|on|of|open|focus|use|window"


class Scope:
    def __init__(self, task: str, launcher: Launcher, windows: Sequence[Window]) -> None:
        """`windows` are those open at the start. A title that a page takes later must not make it a named one."""
        self._task = task
        self._launcher = launcher
        self._first_titles = {window.id: window.title for window in windows}
        self._entered: list[Window] = []

    def admit(self, window: Window) -> None:
        """The run began in it, or came to it rightly."""
        if not self._was_entered(window):
            self._entered.append(window)

    def has_window(self, window: Window) -> bool:
        return (
            self._was_entered(window)
            or self._names_program(window.program)
            or self._names_title(window)
            or any(application.owns(window) for application in self._named)
        )

    def has_application(self, application: Application) -> bool:
        return any(map(application.owns, self._entered)) or application in self._named

    def _was_entered(self, window: Window) -> bool:
        return any(
            (one.program and one.program == window.program) or (one.pid and one.pid == window.pid) or one == window
            for one in self._entered
        )

    def _names_title(self, window: Window) -> bool:
        files = {name.rpartition("/")[2] for name in re.findall(FILE_NAME, window.title)}
        if any("." in name and self._has_words(name) for name in files):
            return True
        subject = re.split(r" [-—–] ", self._first_titles.get(window.id, ""))[0].rpartition("/")[2]
        name = folded(re.sub(r"\.\w{1,5}\b.*", "", subject))
        return len(name) > 2 and bool(re.search(rf"\b(?:{_BEFORE_A_TITLE}) {name}\b", folded(self._words)))

    def _names_program(self, program: str) -> bool:
        words, name = folded(self._words).split(), folded(program).split()
        places = (at for at in range(len(words)) if name and words[at : at + len(name)] == name)
        return any(self._may_begin_a_name(words, at) for at in places)

    def _may_begin_a_name(self, words: Sequence[str], at: int) -> bool:
        """In "the airport terminal", the word between makes it another thing than the program."""
        return at < 2 or words[at - 2] not in _ARTICLES or says(words[at - 1], "before_a_program")

    def _has_words(self, name: str) -> bool:
        return bool(folded(name)) and f" {folded(name)} " in f" {folded(self._words)} "

    @cached_property
    def _words(self) -> str:
        """Without long quotations: they are text to type, and name nothing."""
        quotes = Quotes(self._task)

        def if_short(mark: re.Match[str]) -> str:
            text = quotes.plain(mark[0])
            return text if len(text.split()) <= _LONGEST_NAME_WORDS else ";"

        return re.sub(MARK, if_short, quotes.marked)

    @cached_property
    def _named(self) -> set[Application]:
        words = folded(self._words).split()
        if len(words) > _MOST_WORDS_READ:
            words = words[: _MOST_WORDS_READ // 2] + words[-_MOST_WORDS_READ // 2 :]
        lengths = range(1, _LONGEST_NAME_WORDS + 1)
        starts = [at for at in range(len(words)) if self._may_begin_a_name(words, at)]
        names = {" ".join(words[at : at + length]) for at in starts for length in lengths}
        names |= {kind for kind in section("asks_for") if says(self._words, "asks_for", kind)}
        names |= {"calculator"} if _SUM.search(self._words) else set()
        return {application for name in names for application in self._launcher.find_all(name)}
