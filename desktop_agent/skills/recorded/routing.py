"""Whether a call is replayed, or is one in words."""

from desktop_agent.expressions.templates import expressions_in
from desktop_agent.expressions.values import ExpressionError
from desktop_agent.skills.recorded.calls import (
    RecordedCall,
    as_recorded,
    fault_in_words,
    is_recorded,
)
from desktop_agent.skills.recorded.replay import Replay
from desktop_agent.skills.recorded.sheet import Sheet, is_in_a_spreadsheet
from desktop_agent.skills.work import Doing, Work


def replayed(work: Work) -> Doing[str | None] | None:
    """The moves of the call in hand, or None if it is one in words."""
    if not (call := work.call):
        return None
    replay: Replay | None = work.kept.get(Replay)
    if is_recorded(call):
        try:
            return Replay.of(work).carry_out(RecordedCall.of(call))
        except ValueError as error:
            raise ExpressionError(fault_in_words(error)) from None
    text = str(call.given.get("text", "")) if call.do == "type" and not call.given.get("target") else ""
    fills_cells = any(expressions_in(text)) and is_in_a_spreadsheet(work)
    if (fills_cells or (replay and replay.goes_on)) and (step := as_recorded(call)):
        return Replay.of(work).carry_out(step)
    if fills_cells:
        Sheet(work).refuse_formulas(text)
    return None
