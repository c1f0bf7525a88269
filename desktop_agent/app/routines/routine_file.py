"""A routine's file, with undo."""

from collections.abc import Callable
from dataclasses import dataclass

from desktop_agent.app.routines.book import RoutineBook
from desktop_agent.app.routines.edits import is_same_text
from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.text_files import decode_text
from desktop_agent.plans.files import plan_to_yaml
from desktop_agent.routines.contents import pictures_of
from desktop_agent.routines.files import routine_from_yaml
from desktop_agent.routines.library import ROUTINE_FILE
from desktop_agent.routines.yaml_comments import with_comments_of

Edit = Callable[[Plan], Plan]


@dataclass(frozen=True)
class RoutineSheet:
    name: str
    routine: Plan
    repairs: list[str]
    can_undo: bool
    can_redo: bool


class RoutineFile:
    """Every change is stored at once. Undoing gives back the very bytes. For one thread."""

    def __init__(self, name: str) -> None:
        self._name, self._book = name, RoutineBook()
        self._path = self._book.library.folder(name) / ROUTINE_FILE
        self._undone: list[bytes] = []
        self._done: list[bytes] = []

    def sheet(self) -> RoutineSheet:
        """As it is on disk. A change from elsewhere counts as one more that can be undone."""
        routine = self._book.library.load(self._name)
        if [content := self._path.read_bytes()] != self._done[-1:]:
            self._done, self._undone = [*self._done, content], []
        repairs = self._book.repairs(self._name)
        return RoutineSheet(self._name, routine, repairs, len(self._done) > 1, bool(self._undone))

    def change(self, edit: Edit) -> RoutineSheet:
        seen, before = self._done[-1:], self.sheet()
        if seen != self._done[-1:]:
            raise BadInput("The routine’s file was changed elsewhere, and is shown as it is now; try that again.")
        if not is_same_text(after := edit(before.routine), before.routine):
            text = with_comments_of(decode_text(self._done[-1]), plan_to_yaml(after))
            routine_from_yaml(
                text,
                "The change was not kept. In the routine’s file",
                pictures_of(after),
                self._book.library.more_skills,
            )
            self._write(text.encode())
        return self.sheet()

    def undo(self) -> RoutineSheet:
        if self.sheet().can_undo:
            self._write(self._done[-2])
            self._undone.append(self._done.pop())
        return self.sheet()

    def redo(self) -> RoutineSheet:
        if self.sheet().can_redo:
            self._write(self._undone[-1])
            self._done.append(self._undone.pop())
        return self.sheet()

    def _write(self, content: bytes) -> None:
        try:
            write_atomically(self._path, content)
        except OSError as error:
            raise Unavailable(f"{self._path} cannot be written ({error.strerror}); free space or fix it.") from error
