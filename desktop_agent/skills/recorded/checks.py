"""The skills that only routines call."""

from typing import Annotated

from pydantic import Field

from desktop_agent.domain.descriptions import WindowDescription
from desktop_agent.domain.expectations import Titled
from desktop_agent.domain.plan import SkillCall, every_statement
from desktop_agent.skills.definition import DECLARED, Effect, Texts, skill
from desktop_agent.skills.recorded.calls import RecordedCall
from desktop_agent.skills.recorded.declaring import also_recorded
from desktop_agent.skills.recorded.moves import PATIENCE_S, file_expectation
from desktop_agent.skills.recorded.sheet import cell_move
from desktop_agent.skills.recorded.windows import reach, require_the_document
from desktop_agent.skills.tables.cells import leave_name_box
from desktop_agent.skills.work import Doing, Work


@also_recorded
@skill(
    says="Go to the cell {cell}",
    effect=Effect.NAVIGATES,
    proof="The name box is read back",
    examples={"Go to B7": {"cell": "B7"}},
    is_listed=False,
)
def go_to_cell(work: Work, cell: Annotated[str, Field(min_length=1)]) -> Doing[None]:
    """Select a spreadsheet's cell through its name box."""
    yield from work.must(cell_move(work, cell, PATIENCE_S))
    yield from leave_name_box(work)


@also_recorded
@skill(
    says="Check the file {path}[, which must hold {holds}]",
    effect=Effect.READS,
    proof="The disk",
    examples={"Check that a.txt was written": {"path": "a.txt"}},
    is_listed=False,
)
def check_file(
    work: Work, path: Annotated[str, Field(min_length=1)], holds: Texts = (), gone: bool = False
) -> Doing[None]:
    """Check that the run has written a file, or that it is gone.
    holds: Texts that must be in it.
    """
    wanted = RecordedCall(do="check_file", path=path, holds=holds, gone=gone)
    yield from work.check(file_expectation(wanted, work.view.home))


@skill(
    says="Work in {program}[, in {title}]",
    effect=Effect.NAVIGATES,
    proof="The window is in front",
    examples={"Work in Mousepad": {"program": "Mousepad"}},
    is_listed=False,
)
def go_to_window(work: Work, program: str, title: str = "", dialog: bool = False) -> Doing[None]:
    """Start or switch to the program in which a run began. It asks before another document is changed.
    title: Chooses among several windows.
    """
    wanted, began_in = WindowDescription(program=program or "unnamed", title=title, dialog=dialog), work.scene.window
    yield from reach(work, wanted, PATIENCE_S, may_stay=False)
    later = (DECLARED.get(one.do) for one in every_statement(work.following) if isinstance(one, SkillCall))
    if any(one and one.effect is Effect.CHANGES and one.topic in ("text", "tables") for one in later):
        yield from require_the_document(work, wanted, began_in)
    window = work.scene.window
    yield from work.check(Titled(words=window.title if window else program))
