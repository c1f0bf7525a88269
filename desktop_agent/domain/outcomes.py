"""How a step and a run can end."""

from enum import StrEnum


class Outcome(StrEnum):
    VERIFIED = "verified"
    UNVERIFIED = "unverified"
    FAILED = "failed"
    STUCK = "stuck"
    NEEDS_APPROVAL = "needs_approval"
    NEEDS_ANSWER = "needs_answer"
    STOPPED = "stopped"
    INTERRUPTED = "interrupted"

    @property
    def exit_code(self) -> int:
        return {Outcome.VERIFIED: 0, Outcome.UNVERIFIED: 4, Outcome.STOPPED: 130}.get(self, 1)

    @property
    def went_through(self) -> bool:
        """Every step was delivered, with proof or without."""
        return self in (Outcome.VERIFIED, Outcome.UNVERIFIED)


class Verdict(StrEnum):
    CONFIRMED = "confirmed"  # What was expected was seen.
    UNCONFIRMED = "unconfirmed"  # It was delivered, and there is no evidence either way.
    NO_EFFECT = "no_effect"  # It was delivered, and nothing changed.
    REFUTED = "refuted"  # There is evidence that it did not work.
    NOT_FOUND = "not_found"  # No input was sent.
    AMBIGUOUS = "ambiguous"  # No input was sent.

    @property
    def went_through(self) -> bool:
        return self in (Verdict.CONFIRMED, Verdict.UNCONFIRMED)
