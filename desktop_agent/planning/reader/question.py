"""One sentence with its window, as the model gets it."""

import re
from dataclasses import dataclass
from functools import cached_property

from desktop_agent.domain.quotes import MARK, Quotes
from desktop_agent.planning.reader.facts import WindowFacts, clipped
from desktop_agent.planning.reader.mentions import Mention, mentions_in

LONGEST_SENTENCE = 600
"""Without its quotations."""
_PLAIN_QUOTATION = re.compile(r'[^"\\\n\t\r$\[\]]{0,28}')
_MOST_HINTS = 4
_MOST_LINES = 2
_LONGEST_LINE = 60


@dataclass(frozen=True, eq=False)
class Question:
    task: str
    facts: WindowFacts
    before: str = ""
    """The calls that the task corrects."""

    @cached_property
    def _masked(self) -> tuple[str, dict[str, str]]:
        quotes, texts = Quotes(self.task), dict[str, str]()

        def shown(mark: re.Match[str]) -> str:
            text = quotes.plain(mark[0])
            if not _PLAIN_QUOTATION.fullmatch(text):
                texts[text := f"${len(texts) + 1}"] = quotes.plain(mark[0])
            return f'"{text}"'

        return re.sub(MARK, shown, " ".join(quotes.marked.split())), texts

    @property
    def sentence(self) -> str:
        """A long quotation stands as "$1": the model need neither read nor copy it."""
        return self._masked[0]

    @property
    def quotations(self) -> dict[str, str]:
        return self._masked[1]

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.sentence, self.facts)

    @cached_property
    def hints(self) -> list[Mention]:
        """What the sentence speaks of, and the window's own lines of the prompt leave out."""
        facts = self.facts
        listed = {name for group in facts.groups.values() for name in group} | set(list(facts.columns)[:24])
        hints: list[Mention] = []
        for one in self.mentions:
            is_shown = one.name in listed or (one.group in facts.columns and one.name in facts.shown_values(one.group))
            is_outdone = any(one.said < other.said for other in self.mentions[:20] if other.group == one.group)
            is_full = one.group == "line" and sum(other.group == "line" for other in hints) == _MOST_LINES
            if not (is_shown or is_outdone or is_full):
                hints.append(one)
            if len(hints) == _MOST_HINTS:
                break
        return hints

    @property
    def window_part(self) -> str:
        return "".join(f"{line}\n" for line in self.facts.prompt_lines())

    @property
    def own_part(self) -> str:
        seen = "; ".join(f"{one.group}: {clipped(one.name, _LONGEST_LINE)}" for one in self.hints)
        lines = [f"seen {seen}"] * bool(seen) + [f"before: {self.before}"] * bool(self.before)
        return "".join(f"{line}\n" for line in [*lines, f"> {self.sentence}"])

    @property
    def sources(self) -> list[str]:
        """A text in a reading may be any stretch of these."""
        lines = [clipped(one.name, _LONGEST_LINE) for one in [*self.hints, *self.mentions[:6]] if one.group == "line"]
        return [self.sentence, *lines, *re.findall(r'"((?:[^"\\]|\\.)*)"', self.before)]

    @cached_property
    def names(self) -> list[str]:
        """Or any of these, whole."""
        facts = self.facts
        names = [name for group in facts.groups.values() for name in group] + [*facts.columns, *facts.others]
        names += [value for head in facts.columns for value in facts.shown_values(head)]
        names += [one.name for one in self.mentions[:30] if one.group != "line"]
        names = [name.removesuffix("/") if name in facts.files else name for name in [*names, facts.title]]
        return [name for name in dict.fromkeys(names) if 0 < len(name) <= 200]

    def as_written(self, part: str) -> str:
        """A part of the sentence, with its quotations back."""
        texts = {f'"{mark}"': '"{}"'.format(text.replace('"', '\\"')) for mark, text in self.quotations.items()}
        return re.sub(r'"\$\d+"', lambda found: texts.get(found[0], found[0]), part)
