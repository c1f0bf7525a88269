"""The plan, ticking off."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from desktop_agent.domain.events import Event, Planned, RunEnded, SubgoalStarted
from desktop_agent.domain.outcomes import Outcome
from desktop_agent_ui.look.marks import Mark, paint_mark
from desktop_agent_ui.look.theme import current_theme
from desktop_agent_ui.look.widgets import Index, one_line
from desktop_agent_ui.runs.wording import OUTCOMES

_WIDTH = 250
_INDENT = 30
_PADDING = 7
_WRAPPED = Qt.TextFlag.TextWordWrap


class PlanList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self._current = -1
        self._current_mark = Mark.WORKING
        self.setAccessibleName("Plan")
        self.setFixedWidth(_WIDTH)
        self.setItemDelegate(_SubgoalPainter(self))
        self.setLayoutMode(QListWidget.LayoutMode.Batched)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def start_over(self) -> None:
        self.clear()
        self._current, self._current_mark = -1, Mark.WORKING

    def mark_of(self, index: int) -> Mark:
        if index == self._current:
            return self._current_mark
        return Mark.DONE if index < self._current else Mark.WAITING

    def show_event(self, event: Event) -> None:
        match event:
            case Planned():
                self.clear()
                self.addItems([_indent(line) + one_line(line, 160) for line in event.subgoals])
            case SubgoalStarted():
                self._current = event.index
                self.scrollTo(self.model().index(event.index, 0))
            case RunEnded(outcome=Outcome.VERIFIED):
                self._current = self.count()
            case RunEnded():
                self._current_mark = OUTCOMES[event.outcome][0]
            case _:
                return
        for index in range(self.count()):
            item = self.item(index)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{item.text()}: {self.mark_of(index).value}")


class _SubgoalPainter(QStyledItemDelegate):
    def __init__(self, plan: PlanList) -> None:
        super().__init__(plan)
        self._plan = plan

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        words = option.fontMetrics.boundingRect(_words_area(QRect()), _WRAPPED, index.data())
        return QSize(1, words.height() + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        mark, theme, area = self._plan.mark_of(index.row()), current_theme(), option.rect
        painter.save()
        if mark is Mark.WORKING or option.state & QStyle.StateFlag.State_HasFocus:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.tint))
            painter.drawRoundedRect(area, 6, 6)
        middle = area.top() + _PADDING + option.fontMetrics.height() / 2
        paint_mark(painter, QRectF(area.left() + 6, middle - 8, 16, 16), mark)
        painter.setPen(QColor(theme.muted if mark is Mark.WAITING else theme.text))
        painter.drawText(_words_area(area), _WRAPPED, index.data())
        painter.restore()


def _indent(line: str) -> str:
    """For a step within a loop or a choice."""
    return "› " * ((len(line) - len(line.lstrip())) // 4)


def _words_area(row: QRect) -> QRect:
    """Of one width with and without a scroll bar, so that rows keep their height."""
    return QRect(row.left() + _INDENT, row.top() + _PADDING, _WIDTH - _INDENT - 14, row.height())
