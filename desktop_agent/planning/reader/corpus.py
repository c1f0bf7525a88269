"""The sentences that the reader learns from, each with its window and its calls. examples/README.md has the format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from random import Random

from pydantic import ValidationError

from desktop_agent.domain.plan import SkillCall
from desktop_agent.domain.reader import Lesson
from desktop_agent.domain.text_files import decode_text
from desktop_agent.planning.reader.calls import ALONE, BadCalls, Calls
from desktop_agent.planning.reader.facts import WindowFacts
from desktop_agent.planning.reader.grammar import grammar_for
from desktop_agent.planning.reader.memory import Memory
from desktop_agent.planning.reader.question import Question
from desktop_agent.planning.reader.statements import Translator
from desktop_agent.plans.check import PlanMistake, check_steps

EXAMPLES = Path(__file__).with_name("examples")
ARROW = " => "
_CORRECTS = " <= "
_MOST_IN_A_LESSON = 8


@dataclass(frozen=True)
class Example:
    question: Question
    calls: str
    place: str
    """Its file and line."""


def read_examples(paths: Iterable[Path], faults: list[str]) -> Iterator[Example]:
    """Those that pass every check. The others are added to `faults`."""
    for path in paths:
        facts = None
        for number, line in enumerate(_lines(path, faults), 1):
            place = f"{path.name}:{number}"
            try:
                if line.startswith("{"):
                    facts = None
                    facts = WindowFacts.model_validate_json(line)
                elif line.strip() and not line.startswith("#"):
                    yield _example(line, facts, place)
            except (BadCalls, PlanMistake) as fault:
                faults.append(f"{place}: {fault}")
            except ValidationError as error:
                faults.append(f"{place}: {error.errors()[0]['loc']}: {error.errors()[0]['msg']}")


def _lines(path: Path, faults: list[str]) -> list[str]:
    try:
        return [line.strip() for line in decode_text(path.read_bytes()).splitlines()]
    except (OSError, UnicodeError):
        faults.append(f"{path.name}: it cannot be read as text")
        return []


def _example(line: str, facts: WindowFacts | None, place: str) -> Example:
    said, _, written = line.rpartition(ARROW)
    task, _, before = said.partition(_CORRECTS)
    if not task or not facts:
        raise BadCalls(f"it must be a sentence, '{ARROW}' and the calls, below a valid window")
    question, calls = Question(task.strip(), facts, str(Calls(before)) if before else ""), Calls(written)
    masks = {text: mark for mark, text in question.quotations.items()}
    calls.atoms[:] = [type(one)(one.kind, masks.get(one.value, one.value)) for one in calls.atoms]
    text = str(calls)
    _check_grammar(text, question)
    if calls.calls[0].name not in ALONE:
        steps = Translator(calls, question, lambda *_: "2031-07-26", lambda _: [SkillCall(do="save")]).statements()
        check_steps(steps, ())
    return Example(question, text, place)


def _check_grammar(text: str, question: Question) -> None:
    from llguidance import LLMatcher, LLTokenizer

    matcher, data = LLMatcher(LLTokenizer("byte"), grammar_for(question), log_level=0), text.encode()
    if matcher.is_error():
        raise BadCalls(f"the grammar is faulty: {matcher.get_error()}")
    if (taken := matcher.try_consume_tokens(list(data))) < len(data) or not matcher.is_accepting():
        done, rest = (part.decode(errors="ignore") for part in (data[:taken], data[taken:]))
        raise BadCalls(f"not allowed from here on: {done[-30:]}⟨HERE⟩{rest[:30]}")


def kept_examples(memory: Memory) -> Iterator[Example]:
    """The readings that the person chose or corrected."""
    for one in memory.everything():
        if one.source != "proven":
            yield Example(Question(one.task, one.window), one.calls, one.task)


def lessons_from(examples: Iterable[Example]) -> list[Lesson]:
    """Shuffled, and always alike."""
    lessons, random = [], Random(0)
    for window, group in groupby(examples, lambda one: one.question.window_part):
        pairs = [pair for one in group for pair in _pairs(one)]
        parts = -(-len(pairs) // _MOST_IN_A_LESSON)
        lessons += [Lesson(window, tuple(pairs[at::parts])) for at in range(parts)]
    return random.sample(lessons, len(lessons))


def _pairs(example: Example) -> Iterator[tuple[str, str]]:
    yield example.question.own_part, example.calls
    if example.question.before:
        yield replace(example.question, before="").own_part, "correction()"
