"""Reads one task into steps, asks where it is in doubt, or declines."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from desktop_agent.domain.actions import Ask
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.plan import Routines, Statement
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.reader import ReaderModel
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.wording import folded, listed, quoted
from desktop_agent.planning.reader.calls import DECLINES, OFFER, BadCalls, Calls
from desktop_agent.planning.reader.corrections import EarlierRun, LastRun, calls_of, undo_steps
from desktop_agent.planning.reader.looking import glance, with_whole_text
from desktop_agent.planning.reader.manual import is_as_in_the_manual
from desktop_agent.planning.reader.memory import KeptReading, Memory, Source, shown_part
from desktop_agent.planning.reader.outcomes import rehearsed
from desktop_agent.planning.reader.question import LONGEST_SENTENCE, Question
from desktop_agent.planning.reader.readings import (
    SURE,
    Candidate,
    candidates_for,
    checked,
    dropped_clause,
    first_name,
    is_clear,
    merged,
)
from desktop_agent.planning.reader.statements import Offer
from desktop_agent.plans.describe import lines_of
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Effect
from desktop_agent.skills.work import Doing, Work

NONE_OF_THESE = "None of these"
_WORTH_ASKING = 0.05
_MOST_CHOICES = 3
_OTHER_WAYS = "Say it another way, show it once with `desktop-agent record NAME`, or connect a model"
_REASONS = {
    "nothing": "I take {task} to ask for no work, so I changed nothing. If it is a task, say it as an order.",
    "unclear": "I cannot tell from {task} just what to change, or to what. Name the thing and its new value.",
    "cannot": f"I do not know how to do {{task}} in this window, so I changed nothing. {_OTHER_WAYS}.",
}


class NotUnderstood(GiveUp):
    """A general model, or a demo, may do better."""


@dataclass(frozen=True)
class Offered:
    """A routine that a task may mean."""

    sentence: str
    steps: Offer
    doubt: str = ""


@dataclass
class Reader:
    model: ReaderModel
    memory: Memory
    last_run: LastRun
    routines: Routines | None = None
    offer_for: Callable[[str], Offered | None] = lambda task: None


@dataclass
class Front:
    """For one run."""

    reader: Reader
    work: Work
    may_ask: bool
    """False where a general model is to have what is in doubt."""
    to_keep: list[KeptReading] = field(default_factory=list)
    """Once the run is verified."""

    def steps_for(self, task: str) -> Doing[Sequence[Statement]]:
        """Raises GiveUp."""
        if not self.reader.memory.of_task(task):
            self.reader.model.warm()
        offered = self.reader.offer_for(task)
        question = yield from self._question(task, offered)
        offer = offered.steps if offered else None
        if known := self._remembered(question, offer):
            return known.steps
        candidates = candidates_for(question, self.reader.model, offer)
        if candidates and candidates[0].name in ("undo", "correction"):
            return (yield from self._about_the_last_run(question, candidates))
        for one in candidates:
            one.doubts += [offered.doubt] if offered and offered.doubt and OFFER in [c.name for c in one.calls] else []
        chosen, was_asked = yield from self._choose(question, candidates)
        self._note(question, chosen, "approved" if was_asked else "proven")
        return chosen.steps

    def _question(self, task: str, offered: Offered | None) -> Doing[Question]:
        facts, is_whole = yield from glance(self.work)
        question = Question(task, facts.model_copy(update={"can": offered.sentence if offered else ""}))
        if len(question.sentence) > LONGEST_SENTENCE:
            raise NotUnderstood(
                f"I read up to {LONGEST_SENTENCE} characters at a time, besides what is in quotation marks; "
                "split the task, or write it as a plan."
            )
        if is_whole:
            return question
        kept = self.reader.memory.for_question(question)
        name = kept.calls.removeprefix("it=").partition("(")[0] if kept else first_name(question, self.reader.model)[0]
        skill = catalogue().get(name)
        if skill and not skill.rehearses and skill.effect is not Effect.READS:  # It may go by the caret.
            return question
        return Question(task, (yield from with_whole_text(self.work, question.facts)))

    def _remembered(self, question: Question, offer: Offer | None) -> Candidate | None:
        with suppress(BadCalls):
            if kept := self.reader.memory.for_question(question):
                known = checked(Calls(kept.calls), 1, question, offer)
                # The person's choice stands as long as the window gives the same reasons to doubt it.
                then = checked(Calls(kept.calls), 1, Question(kept.task, kept.window), offer)
                is_settled = not known.doubts or (kept.source != "proven" and known.doubts == then.doubts)
                return known if is_settled and not known.fault else None
        return None

    def _choose(self, question: Question, candidates: list[Candidate]) -> Doing[tuple[Candidate, bool]]:
        """And whether the person was asked."""
        if not question.before:  # A correction is for the window as it will be after the undo.
            tried = []
            for one in candidates:
                tried.append((yield from rehearsed(one, self.work, self.reader.routines)))
            candidates = merged(tried)
        best = candidates[0] if candidates else None
        if not best or (best.name in DECLINES and best.likelihood >= SURE):
            raise _declined(question, best)
        is_likely = is_clear(candidates) or is_as_in_the_manual(question.task, best.calls)
        if best.is_a_plan and is_likely and not (best.doubts or best.fault):
            best.doubts += [] if question.before else filter(None, [dropped_clause(best, question, self.reader.model)])
            if not best.doubts:
                return best, False
        choices = [one for one in candidates if one.is_a_plan and not one.fault and one.likelihood >= _WORTH_ASKING]
        if best.fault and best.words and is_clear(candidates) and not best.doubts:
            return best, False  # It fails its rehearsal again, as a plan that can be shown and corrected.
        if best.fault and (best.likelihood >= SURE or not choices):
            raise NotUnderstood(best.fault)
        if not choices or not self.may_ask:
            raise _declined(question, best if best.name == "unclear" else None)
        doubt = best.fault or next(iter(choices[0].doubts), "I am not sure what you mean.")
        return (yield from self._ask(doubt, choices[:_MOST_CHOICES])), True

    def _ask(self, doubt: str, candidates: list[Candidate]) -> Doing[Candidate]:
        choices = {one.words or "; ".join(line.words for line in lines_of(one.steps)): one for one in candidates}
        question = f"{doubt} Do you mean this? {' Or this? '.join(f'{words}.' for words in choices)}"
        if self.work.view.is_dry_run:
            raise GiveUp(question, Outcome.NEEDS_ANSWER)
        step = yield from self.work.attempt(Ask(question=question, choices=(*choices, NONE_OF_THESE)))
        self.work.forget_things()  # The person may have changed them meanwhile.
        replies = {folded(words): one for words, one in choices.items()}
        replies |= {str(number): one for number, one in enumerate(choices.values(), 1)}
        replies |= dict.fromkeys(("y", "yes"), candidates[0]) if len(choices) == 1 else {}
        if chosen := replies.get(folded(step.value or "")):
            return chosen
        raise GiveUp(f"I did not do {listed(choices, 'or')}. {_OTHER_WAYS}.", Outcome.NEEDS_ANSWER)

    def _about_the_last_run(self, question: Question, asked: list[Candidate]) -> Doing[Sequence[Statement]]:
        if not (run := self.reader.last_run()):
            raise GiveUp("There is no earlier task to take back or to correct; say the task whole.")
        is_sure = is_clear(asked) and run.is_recent
        if asked[0].name == "undo":
            if not is_sure:
                yield from self.work.ask_first(f"I would take back {quoted(run.task)}.")
            return undo_steps(run, must_be_whole=False)
        undo, mending = undo_steps(run, must_be_whole=True), replace(question, before=calls_of(run))
        candidates = [one for one in candidates_for(mending, self.reader.model) if str(one.calls) != mending.before]
        for one in candidates:
            one.doubts += [f"I would first take back {quoted(run.task)}."] * (not is_sure)
        chosen, _ = yield from self._choose(mending, candidates)
        self._note_correction(run, question, chosen)
        return [*undo, *chosen.steps]

    def _note_correction(self, run: EarlierRun, correction: Question, chosen: Candidate) -> None:
        memory = self.reader.memory
        wrong = memory.from_runs_of([run.task])
        for one in wrong:
            memory.forget(one)
        if not correction.quotations:  # Their marks would mean other texts in the first sentence.
            first = Question(wrong[0].task if wrong else run.task, correction.facts)
            self._note(first, chosen, "corrected")

    def _note(self, question: Question, chosen: Candidate, source: Source) -> None:
        facts = {"window": shown_part(question), "calls": str(chosen.calls), "goal": secrecy().goal}
        self.to_keep.append(KeptReading.model_validate({"task": question.task, "source": source, **facts}))


def _declined(question: Question, best: Candidate | None) -> GiveUp:
    name = best.name if best else "cannot"
    reason = _REASONS[name].format(task=quoted(question.task, 100))
    return GiveUp(reason) if name == "nothing" else NotUnderstood(reason)
