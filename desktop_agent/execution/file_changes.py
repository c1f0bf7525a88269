"""Makes the changes to files that no program is told to make."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from desktop_agent.domain.file_operations import Operation
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.execution.findings import Finding
from desktop_agent.safety.stop import Stop


def change_files(operations: Sequence[Operation], stop: Stop) -> Finding:
    for operation in operations:
        stop.check()
        try:
            _carry_out(operation)
        except OSError as error:
            return Finding(Verdict.REFUTED, f"{operation.paths[-1]} could not be changed ({error.strerror or error}).")
    return Finding(Verdict.UNCONFIRMED, "It was done on disk.")


def _carry_out(operation: Operation) -> None:
    source, target = operation.source or Path(), operation.target or Path()
    if (
        operation.target
        and os.path.lexists(target)
        and not (operation.kind == "move" and _differ_in_case(source, target))
    ):
        raise FileExistsError("it has been made meanwhile")
    match operation.kind:
        case "make_folder":
            target.mkdir()
        case "remove_folder":
            source.rmdir()
        case "move":
            shutil.move(source, target)
        case "bin":
            from send2trash import send2trash

            send2trash(source)
        case _:
            _create(operation, target)


def _create(operation: Operation, target: Path) -> None:
    """Under another name first, so that a stop or a full disk leaves no half of it."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as staging:
        new, source = Path(staging, "new"), operation.source
        if not source:
            new.write_bytes(operation.content)
        elif source.is_dir() and not source.is_symlink():
            shutil.copytree(source, new, symlinks=True)
        else:
            shutil.copy2(source, new, follow_symlinks=False)
        new.rename(target)


def _differ_in_case(source: Path, target: Path) -> bool:
    return str(source).casefold() == str(target).casefold() and source.samefile(target)
