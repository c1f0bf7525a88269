"""Enters a spreadsheet: its columns are matched with the parameters, and its rows tick off."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_agent.app.routines.replaying import Replaying
from desktop_agent.app.routines.routine_file import RoutineSheet
from desktop_agent.app.routines.table_columns import OpenTable, open_table, remember_columns, sheet_names
from desktop_agent.app.routines.table_job import RowNote, TableJob, TableOptions
from desktop_agent.domain.errors import AgentError
from desktop_agent_ui.advice import for_the_window
from desktop_agent_ui.background import Background
from desktop_agent_ui.forms.dialogs import Confirmation, choose_file, choose_new_file
from desktop_agent_ui.forms.fields import Choice
from desktop_agent_ui.look.layouts import bare_column, row, words_and_actions
from desktop_agent_ui.look.marks import Mark
from desktop_agent_ui.look.parts import Note, States
from desktop_agent_ui.look.widgets import Button, ElidedLabel, ProgressBar
from desktop_agent_ui.routines.table_parts import ColumnMatches, RowsView, SpareColumns
from desktop_agent_ui.routines.values import approval_switch, private_switch
from desktop_agent_ui.runs.session import CarryOut
from desktop_agent_ui.shell import Shell

TABLE_KINDS = "Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods);;All files (*)"
_ANY_SHEET: dict[str | None, str] = {None: "The sheet that fits"}
_ENCODINGS = {
    None: "Guess the encoding", "utf-8": "UTF-8", "cp1252": "Western", "cp1250": "Central European",
    "cp1251": "Cyrillic", "cp1253": "Greek", "cp1254": "Turkish", "mac_roman": "Old Mac", "cp932": "Japanese",
    "gb18030": "Simplified Chinese", "big5": "Traditional Chinese", "cp949": "Korean",
}  # fmt: skip


class TableTab(QWidget):
    busy = Signal(bool)

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._background = shell, Background(self)
        self._sheet: RoutineSheet | None = None
        self._path: Path | None = None
        self._open: OpenTable | None = None
        self._job: TableJob | None = None
        self._is_entering, self._remark = False, ""

        self._file = ElidedLabel(kind="strong")
        self._sheets, self._encoding = Choice("Sheet", _ANY_SHEET), Choice("Encoding", _ENCODINGS)
        self._encoding.setMinimumContentsLength(18)
        self._another, self._matches, self.rows = Button("Another table…"), ColumnMatches(), RowsView()
        self._spare, self._retry, self._arrived = (
            SpareColumns(),
            Button("Enter it again", "quiet"),
            Button("It arrived", "quiet"),
        )
        self.note, self._progress = Note(), ProgressBar("Rows entered")
        self._private, self._approves = private_switch(), approval_switch()
        self._results, self._again = Button("Save results…", "quiet"), Button("Start over", "quiet")
        self._enter = Button("Enter the rows", "primary")
        for choice in (self._sheets, self._encoding):
            choice.committed.connect(self._read)
        self._matches.changed.connect(lambda: self._offer_spare(self._spare.ignored()))
        self._spare.changed.connect(self._check)
        self.rows.chosen.connect(self._offer_settling)
        self._retry.clicked.connect(lambda: self._settle(has_arrived=False))
        self._arrived.clicked.connect(lambda: self._settle(has_arrived=True))
        self.rows.activated.connect(self._see_run)
        self._another.clicked.connect(self._choose)
        self._results.clicked.connect(self._save_results)
        self._again.clicked.connect(self._ask_to_start_over)
        self._enter.clicked.connect(lambda: shell.session.stop() if self._is_entering else self._start(resume=True))

        content = QWidget()
        inner = bare_column(content)
        inner.addLayout(words_and_actions(self._file, self._sheets, self._encoding, self._another))
        inner.addWidget(self._matches)
        inner.addWidget(self._spare)
        inner.addWidget(self.rows, 1)
        inner.addLayout(row(None, self._arrived, self._retry))
        inner.addWidget(self._progress)
        inner.addLayout(words_and_actions(self.note, self._results, self._again))
        inner.addLayout(row(self._private, self._approves, None, self._enter))
        self.states = States(content)
        bare_column(self).addWidget(self.states)

    def show_sheet(self, sheet: RoutineSheet) -> None:
        earlier, self._sheet = self._sheet, sheet
        if not sheet.routine.parameters:
            self._path = None
            words = "A table fills a routine’s parameters, and this one has none. Write {a_name} in a step to add one."
            self.states.show_empty("table", "Nothing for a table to fill", words)
        elif not earlier or earlier.name != sheet.name or not self._path:
            self._path = None
            words = "The routine is done once for each row. CSV, TSV, Excel and OpenDocument files will do."
            self.states.show_empty("table", "Drop a spreadsheet here", words, "Choose a table…", self._choose)
        elif earlier.routine != sheet.routine and not self._is_entering:
            self._read()

    def open_file(self, path: Path) -> None:
        if self._sheet and self._sheet.routine.parameters and not self._is_entering:
            self._path, self._remark = path, ""
            self._spare.show_headings((), ())
            self._file.setText(path.name)
            self._encoding.show_value(None)
            self._background.run(partial(sheet_names, path), self._offer_sheets, self._fail_to_open, newest_of="table")

    def _choose(self) -> None:
        choose_file(self, "Choose a table", TABLE_KINDS, self.open_file)

    def _fail_to_open(self, words: str) -> None:
        self._path = None
        self.states.show_error(words, self._choose)
        self.states.action.set_words("Choose a table…")

    def _offer_sheets(self, names: list[str]) -> None:
        self._sheets.offer({**_ANY_SHEET, **{name: name for name in names}})
        self._sheets.setVisible(len(names) > 1)
        self._encoding.setVisible(not names)
        self._read()

    def _read(self) -> None:
        if self._sheet and self._path:
            name, parameters = self._sheet.name, list(self._sheet.routine.parameters)
            work = partial(open_table, name, parameters, self._path, self._sheets.value(), self._encoding.value())
            self._background.run(work, self._show_table, self._fail_to_read, newest_of="table")

    def _fail_to_read(self, words: str) -> None:
        self._matches.hide()
        self._spare.hide()
        self._refuse(words)

    def _show_table(self, opened: OpenTable) -> None:
        if self._sheet and opened.path == self._path:
            self._open = opened
            self._matches.show_choices(self._sheet.routine.parameters, opened.table.header, opened.columns)
            self._offer_spare([*opened.ignored, *self._spare.ignored()])

    def _offer_spare(self, ignored: list[str]) -> None:
        assert self._sheet and self._open
        self._spare.show_headings(self._open.spare_headings(self._sheet.routine, self._matches.columns()), ignored)
        self._check()

    def _chosen_note(self) -> RowNote | None:
        position = self.rows.current()
        return self.rows.notes[position] if position is not None and position < len(self.rows.notes) else None

    def _offer_settling(self) -> None:
        note = self._chosen_note()
        for button in (self._retry, self._arrived):
            button.setVisible(bool(note and note.needs_a_look and not self._is_entering))

    def _settle(self, has_arrived: bool) -> None:
        if (job := self._job) and (note := self._chosen_note()):
            work = partial(job.settle, *(((), [note.line]) if has_arrived else ([note.line], ())))
            self._background.run(work, lambda _: self._check(), self.note.problem)

    def _check(self) -> None:
        make = self._job_maker(resume=True)
        self._enter.setEnabled(False)
        self._background.run(lambda: (job := make(), job.notes()), self._show_job, self._refuse, newest_of="table")

    def _job_maker(self, resume: bool) -> partial[TableJob]:
        assert self._sheet and self._open
        replaying = Replaying(self._sheet.name, self._sheet.routine, {}, approve_all=self._approves.isChecked())
        options = TableOptions(self._open.path, resume, not resume, self._sheets.value(), ignored=self._spare.ignored())
        return partial(TableJob, replaying, options, (self._open.table, self._matches.columns()))

    def _refuse(self, words: str) -> None:
        if self._path:
            self._job = None
            self.rows.show_rows((), [], [])
            self._show_standing()
            self.note.problem(words)

    def _show_job(self, checked: tuple[TableJob, list[RowNote]]) -> None:
        job, notes = checked
        if job.options.path == self._path:
            self._job = job
            self.rows.show_rows(list(job.entries[0].values), [one.values for one in job.entries], notes)
            self._show_standing()

    def _show_standing(self) -> None:
        notes, is_idle = self.rows.notes, not self._is_entering
        left = sum(note.outcome == "not_started" for note in notes)
        was_begun = left < len(notes)
        for control in (self._sheets, self._encoding, self._another, self._matches, self._private, self._approves):
            control.setEnabled(is_idle)
        self._spare.setEnabled(is_idle)
        self._offer_settling()
        for control in (self._results, self._again):
            control.setVisible(was_begun and is_idle)
        self._enter.set_words("Stop" if self._is_entering else "Resume" if was_begun and left else "Enter the rows")
        self._enter.setEnabled(bool(left) or self._is_entering)
        self._progress.setVisible(was_begun or self._is_entering)
        self._progress.setRange(0, len(notes))
        self._progress.setValue(len(notes) - left)
        if was_begun or self._is_entering:
            is_clean = all(note.outcome == "verified" for note in notes)
            words, mark = self._in_words(), Mark.DONE if is_clean else Mark.UNSURE if is_idle else Mark.WORKING
        else:
            words, mark = f"{len(notes):,} row{' is' if len(notes) == 1 else 's are'} ready.", Mark.WAITING
            words = f"{words} {self._job.left_out() if self._job else ''}".strip()
        self.note.say(self._remark + words, mark)
        self.states.show_content()

    def _in_words(self) -> str:
        return self._job.in_words(self.rows.notes) if self._job else ""

    def _ask_to_start_over(self) -> None:
        words = "Rows that were entered before will be entered a second time."
        Confirmation(self, "Enter the whole table again?", words, "Enter all rows", partial(self._start, resume=False))

    def _start(self, resume: bool) -> None:
        """What is entered is what the person has seen, so a table that was saved again is shown first."""
        assert self._open and self._sheet
        name, opened, columns = self._sheet.name, self._open, self._matches.columns()
        ignored = self._spare.ignored()

        def is_stale() -> bool:
            remember_columns(name, opened.table, columns, ignored)
            return opened.is_stale()

        def go_on(must_read: bool) -> None:
            self._remark = "The file has changed, and this is how it is now. " if must_read else ""
            if must_read:
                self._read()
            elif opened.path == self._path:
                self._begin(resume)

        self._background.run(is_stale, go_on, self.note.problem, newest_of="table")

    def _begin(self, resume: bool) -> None:
        job = partial(self._enter_rows, self._job_maker(resume))
        try:
            self._shell.session.start_job(job, self._private.isChecked(), self._end, self._end)
        except AgentError as error:
            self.note.problem(str(error))
            return
        self._is_entering = True
        self.busy.emit(True)
        self._show_standing()

    def _enter_rows(self, make: partial[TableJob], carry_out: CarryOut) -> str:
        """On the run's thread. Gives why it halted, if it did."""
        job, post, halt = make(), self._background.post, ""
        self._job = job
        for note, _ in job.enter(carry_out, self._shell.session.may_go_on, partial(post, self._show_notes)):
            post(self._show_notes, [note])
            why = "The program turned it down." if note.outcome == "rejected" else note.reason
            halt = "" if note.outcome == "verified" else f"Line {note.line}: {why}"
        return halt

    def _show_notes(self, notes: list[RowNote]) -> None:
        self.rows.update_notes(notes, is_entering=self._is_entering)
        self._show_standing()

    def _end(self, halt: str) -> None:
        self._is_entering = False
        self.busy.emit(False)
        self._show_notes([])
        if halt:
            self.note.problem(f"{for_the_window(halt)} {self._in_words()}")

    def _save_results(self) -> None:
        if job := self._job:

            def write(path: Path) -> None:
                saved = f"The results are in {path}."
                self._background.run(lambda: job.write_results(path), lambda _: self.note.say(saved), self.note.problem)

            choose_new_file(self, "Save the results", f"{job.options.path.stem}-results.xlsx", write)

    def _see_run(self) -> None:
        if (note := self._chosen_note()) and note.run:
            self._shell.show_page("history", note.run)
