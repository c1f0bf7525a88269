import pytest

from desktop_agent.domain.actions import Press
from desktop_agent.domain.events import Step
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import Move
from desktop_agent.execution.findings import Finding, rejected
from desktop_agent.execution.ledger import Ledger


def outcome(*steps):
    """Each step is a subgoal, a verdict and the options of its move."""
    ledger = Ledger()
    ledger.subgoals = ("type", "save")
    for subgoal, verdict, options in steps:
        move, ledger.current = Move(Press(keys="a"), **options), subgoal
        step = Step(number=1, subgoal=subgoal, action=move.action, description="", verdict=verdict)
        ledger.enter(move, step, Finding(step.verdict, ""))
    return ledger.conclusion()[0]


PROOF = {"proves": True}


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([(0, "confirmed", PROOF), (1, "confirmed", PROOF)], "verified"),
        ([(1, "confirmed", PROOF)], "unverified"),
        ([(0, "confirmed", {}), (1, "confirmed", PROOF)], "unverified"),
        ([(0, "unconfirmed", PROOF), (1, "confirmed", {**PROOF, "also_proves": (0,)})], "verified"),
        ([(0, "unconfirmed", PROOF), (1, "unconfirmed", {**PROOF, "also_proves": (0,)})], "unverified"),
        ([(0, "refuted", {}), (1, "confirmed", PROOF)], "failed"),
        ([(0, "refuted", PROOF), (0, "confirmed", PROOF), (1, "confirmed", PROOF)], "verified"),
        ([(0, "confirmed", PROOF), (0, "refuted", PROOF), (1, "confirmed", PROOF)], "failed"),
    ],
)
def test_only_evidence_for_every_subgoal_is_verified(steps, expected):
    assert outcome(*steps) == expected


def test_closing_the_message_does_not_make_good_a_rejection_and_a_second_try_does():
    ledger = Ledger()

    def enter(keys, finding):
        move = Move(Press(keys=keys), proves=True)
        step = Step(number=1, subgoal=0, action=move.action, description=keys, verdict=finding.verdict)
        ledger.enter(move, step, finding)
        return ledger.conclusion()[0], ledger.rejection

    assert enter("enter", rejected("Taken")) == ("failed", "Taken")
    assert enter("escape", Finding(Verdict.CONFIRMED, "")) == ("failed", "Taken")
    assert enter("enter", Finding(Verdict.CONFIRMED, "")) == ("verified", None)
