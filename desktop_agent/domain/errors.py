"""Errors that a person can act on. Each message is one plain sentence that names the cause and the fix."""

from desktop_agent.domain.outcomes import Outcome


class AgentError(Exception):
    """Shown to the person without a traceback."""

    exit_code = 1


class BadInput(AgentError):
    """An argument or a file is wrong."""

    exit_code = 2


class Unavailable(AgentError):
    """A display, permission, model or server is missing."""

    exit_code = 3


class Halt(BaseException):
    """Ends a run from wherever it is. Like KeyboardInterrupt, it passes through `except Exception`."""

    def __init__(self, outcome: Outcome, reason: str) -> None:
        super().__init__(reason)
        self.outcome = outcome
        self.reason = reason


class Stopped(Halt):
    """The person stopped it."""

    def __init__(self, reason: str = "You stopped it.") -> None:
        super().__init__(Outcome.STOPPED, reason)


class LateRefusal(Halt):
    """The program has complained before this run committed anything, so it may be about the record before."""

    def __init__(self, message: str) -> None:
        super().__init__(Outcome.FAILED, f'The program says "{message}", so this row was not committed.')
        self.message = message
