"""The model's readings of one question, checked and weighed."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace

from desktop_agent.domain.plan import Statement
from desktop_agent.domain.reader import ReaderModel
from desktop_agent.domain.wording import quoted
from desktop_agent.planning.reader.calls import ALONE, DECLINES, BadCalls, Calls
from desktop_agent.planning.reader.coverage import Coverage
from desktop_agent.planning.reader.dates import DateReader
from desktop_agent.planning.reader.grammar import first_name_grammar, grammar_for
from desktop_agent.planning.reader.question import Question
from desktop_agent.planning.reader.statements import Offer, Translator
from desktop_agent.plans.check import PlanMistake, check_steps
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Effect

SURE = 0.5
LEAD = 5
"""A reading runs unasked if it is that likely, and this many times as likely as any other that could run."""
_DESPITE_A_NEGATION = 0.9
_WORDLESS = ("save", "export", "submit", "close")


@dataclass
class Candidate:
    calls: Calls
    likelihood: float
    steps: list[Statement] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    fault: str = ""
    """Why it cannot run."""
    words: str = ""
    """With its reach, once it has been rehearsed."""
    outcome: Hashable = None
    """Equal for readings that come to the same."""

    @property
    def name(self) -> str:
        """Of its first call."""
        return self.calls.calls[0].name

    @property
    def is_a_plan(self) -> bool:
        return self.name not in ALONE


def candidates_for(question: Question, model: ReaderModel, offer: Offer | None = None) -> list[Candidate]:
    """The likeliest first."""
    candidates = []
    for reading in model.read(question.window_part + question.own_part, grammar_for(question), LEAD):
        try:
            candidates.append(checked(Calls(reading.calls), reading.likelihood, question, offer))
        except BadCalls:
            continue
    return merged(candidates)


def checked(calls: Calls, likelihood: float, question: Question, offer: Offer | None) -> Candidate:
    candidate, dates = Candidate(calls, likelihood), DateReader(question.facts)
    candidate.outcome = "declined" if candidate.name in DECLINES else str(calls)
    if candidate.is_a_plan:
        try:
            candidate.steps = Translator(calls, question, dates, offer).statements()
            check_steps(candidate.steps, ())
        except (BadCalls, PlanMistake) as fault:
            candidate.fault = f"{str(fault)[:1].upper()}{str(fault)[1:].rstrip('.')}."
        coverage = Coverage(calls, question)
        candidate.doubts = [*dates.doubts, *coverage.doubts()]
        if likelihood < _DESPITE_A_NEGATION and not question.before and coverage.may_be_ruled_out():
            candidate.doubts.append("You may have told me not to do this.")
    return candidate


def merged(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Readings that come to the same are one, and their likelihoods add up."""
    first: dict[Hashable, Candidate] = {}
    for one in candidates:
        kept = first.get(one.outcome)
        first[one.outcome] = replace(kept, likelihood=kept.likelihood + one.likelihood) if kept else one
    return sorted(first.values(), key=lambda one: -one.likelihood)


def is_clear(candidates: Sequence[Candidate], least: float = SURE) -> bool:
    """Of the first. They are in the order of their likelihoods."""
    best, *others = candidates
    return best.likelihood >= least and all(one.fault or best.likelihood >= LEAD * one.likelihood for one in others)


def first_name(question: Question, model: ReaderModel) -> tuple[str, float]:
    """Of the first call that the model would write, which takes it little time."""
    readings = model.read(question.window_part + question.own_part, first_name_grammar(), 0)
    return (readings[0].calls.removeprefix("it=").partition("(")[0], readings[0].likelihood) if readings else ("", 0)


def dropped_clause(candidate: Candidate, question: Question, model: ReaderModel) -> str:
    """A clause that gave the plan nothing is read by itself. It may be a reason, but not more work."""
    names = {one.name for one in candidate.calls}
    spare = Coverage(candidate.calls, question).spare_clauses()
    for clause in spare if len(spare) > len(names.intersection(_WORDLESS)) else ():
        name, likelihood = first_name(Question(clause, question.facts), model)
        is_work = name in catalogue() and catalogue()[name].effect is Effect.CHANGES
        if is_work and name not in names and likelihood >= SURE:
            return f"You said {quoted(clause)}, and my plan may leave that out."
    return ""
