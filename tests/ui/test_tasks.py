"""The Tasks page before and after a run."""

import threading
from http.server import ThreadingHTTPServer

import pytest
from PySide6.QtCore import Qt

from desktop_agent.app.history import History
from desktop_agent.app.routines.book import RoutineBook
from desktop_agent.domain.events import RunEnded, StepEnded
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.learning.feedback import read_feedback
from desktop_agent_ui.runs.suggestions import fitting
from desktop_agent_ui.runs.viewer import StepViewer
from tests.learning.runs import SIZE, Recorder, Toolbar
from tests.models import test_downloads
from tests.ui.flows import STARTED, VERIFIED, click_step, start, wait_for_end

EARLIER = ["Rename the report", "Open the report and print it", "Open Mousepad"]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    files = dict.fromkeys(
        (
            "config.json",
            "model.safetensors",
            "tokenizer.json",
            "tokenizer_config.json",
            "generation_config.json",
            "onnx/model.onnx",
            "model.onnx",
            "sentencepiece.bpe.model",
        ),
        b"{}",
    )
    monkeypatch.setattr(test_downloads, "FILES", files)
    with ThreadingHTTPServer(("127.0.0.1", 0), test_downloads.Hub) as server:
        server.requests, server.refusals, server.awake = [], {}, threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
        yield server
        server.awake.set()
        server.shutdown()


@pytest.fixture
def stored_run(qtbot, window, private_worker):
    """A run on disk, whose events the window has seen."""
    run = History().run(Recorder(Toolbar()).click("keep it", "print").end())
    start(qtbot, window, private_worker, private=True)
    private_worker.feed(run.start, StepEnded(step=run.steps[0]), VERIFIED)
    wait_for_end(qtbot, window)
    return run


def test_first_start_names_faults_and_downloads_without_blocking_the_task_box(qtbot, window, hub, tmp_path):
    first = window.tasks.first_start
    qtbot.waitUntil(first.isVisible)
    first.check()
    qtbot.waitUntil(first.download.isVisible)
    assert "no display" in first.desktop.text() and first.again.isVisible() and "1.8 GB" in first.models.text()
    first.download.click()
    first.examples["calculator"].click()
    assert window.focusWidget() is window.tasks.task.text and "6 times 7" in window.focusWidget().toPlainText()
    assert first.progress.isVisible() and window.tasks.task.run.isEnabled()
    first.cancel.click()
    qtbot.waitUntil(first.download.isVisible)
    hub.awake.set()
    first.download.click()
    qtbot.waitUntil(lambda: not first.cancel.isVisible())
    assert "works offline" in first.models.text() and first.progress.value() == 100
    assert len(list(tmp_path.glob("cache/*/snapshots/*/config.json"))) == 3


def test_earlier_tasks_take_the_place_of_first_start(qtbot, window):
    Recorder(Toolbar()).end()
    window.tasks.refresh()
    qtbot.waitUntil(window.tasks.recent.isVisible)
    window.tasks.recent.buttons[0].click()
    assert window.tasks.task.text.toPlainText() == "Work"
    window.tasks.recent.about.click()
    assert window.tasks.first_start.isVisible()


def test_up_recalls_and_down_takes_a_suggestion(qtbot, window, worker):
    box = window.tasks.task
    qtbot.waitUntil(window.tasks.first_start.isVisible)
    box.earlier = EARLIER

    def after(*keys):
        for key in keys:
            qtbot.keyClick(box.text, key)
        return box.text.toPlainText()

    assert after(Qt.Key.Key_Up, Qt.Key.Key_Up) == EARLIER[1]
    assert after(Qt.Key.Key_Down, Qt.Key.Key_Down) == ""
    qtbot.keyClicks(box.text, "REPORT")
    assert box.suggestions.isVisible() and box.suggestions.tasks == EARLIER[:2]
    assert after(Qt.Key.Key_Down, Qt.Key.Key_Escape) == "REPORT" and not box.suggestions.isVisible()
    after(Qt.Key.Key_Backspace, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: [request.goal for request in worker.requests] == [EARLIER[1]])


def test_tasks_that_begin_so_are_suggested_first():
    assert fitting("open", ["Then open it", *EARLIER, "open"]) == [*EARLIER[1:], "Then open it"]


def test_a_dry_run_says_so_and_asks_for_no_feedback(qtbot, window, private_worker):
    window.tasks.task.dry_run.setChecked(True)
    start(qtbot, window, private_worker, private=True)
    private_worker.feed(click_step(), RunEnded(outcome=Outcome.UNVERIFIED, reason="No input was sent.", seconds=1))
    wait_for_end(qtbot, window)
    assert private_worker.requests[0].dry_run and not window.tasks.feedback.isVisible()
    assert window.tasks.status.headline.text() == "Dry run: nothing was changed"


def test_a_password_leaves_the_task_box(qtbot, window, private_worker):
    start(qtbot, window, private_worker, private=True)
    private_worker.feed(STARTED.model_copy(update={"goal": "Do [hidden 1]"}))
    qtbot.waitUntil(lambda: window.tasks.task.text.toPlainText() == "Do [hidden 1]")


def test_a_wrong_run_is_marked_and_corrected_by_pointing(qtbot, window, stored_run):
    feedback, steps = window.tasks.feedback, window.tasks.trace.steps
    feedback.wrong.click()
    qtbot.waitUntil(feedback.isEnabled)
    assert read_feedback(stored_run.folder).judgement == "wrong" and "point at" in feedback.note.text()
    steps.itemClicked.emit(steps.item(0))
    viewer = steps.findChild(StepViewer)
    qtbot.waitUntil(lambda: not viewer.picture.picture.isNull())
    viewer.point.click()
    place, right = viewer.picture.place(), Toolbar().icon("save").box
    zoom = place.width() / SIZE[0]
    at = place.translated(right.center.x * zoom, right.center.y * zoom).topLeft().toPoint()
    qtbot.mouseClick(viewer.picture, Qt.MouseButton.LeftButton, pos=at)
    qtbot.waitUntil(lambda: "One moment" not in viewer.note.text())
    (correction,) = read_feedback(stored_run.folder).corrections
    assert correction.phrase == "keep it" and correction.element.box.contains(right.center)


def test_a_run_that_worked_is_approved_and_saved_as_a_routine(qtbot, window, stored_run):
    feedback = window.tasks.feedback
    feedback.worked.click()
    qtbot.waitUntil(feedback.isEnabled)
    assert read_feedback(stored_run.folder).judgement == "approved"
    feedback.save.click()
    for name in ("../outside", "Keep it"):
        assert not Folders.default().routines.exists() and feedback.name.isVisible()
        feedback.name.setText(name)
        qtbot.keyClick(feedback.name, Qt.Key.Key_Return)
        qtbot.waitUntil(feedback.isEnabled)
    assert [one.name for one in RoutineBook().listing()] == ["Keep it"]
    assert window.navigation.currentItem().text() == "Routines"
