"""What the window wants done that would load models or image libraries. Each errand gets a process of its own."""

import json
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from desktop_agent.app.settings.settings_file import load_setup
from desktop_agent.app.side_process import SideProcess, serve
from desktop_agent.domain.errors import AgentError
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.geometry import Pixel
from desktop_agent.domain.parts import ReportProgress


@dataclass(frozen=True)
class Readiness:
    faults: list[str]
    """What keeps tasks from running on this desktop, each with its fix."""
    missing_gb: float | None
    """The size of the models in use that are not downloaded. None when all are."""
    programs: list[str]
    """Those of the programs asked about that are installed."""


@dataclass(frozen=True)
class Attempt:
    status: str
    """As in a Grounding."""
    confidence: float
    png: bytes
    """The picture with the candidates drawn on it."""


def check_readiness(programs: list[str]) -> Readiness:
    return Readiness(**_in_a_process("readiness", programs))


def run_checks(with_input: bool) -> list[tuple[str, bool, str]]:
    """Each check's name, whether it passed, and what was found."""
    return [(name, ok, detail) for name, ok, detail in _in_a_process("checks", with_input)["checks"]]


def download_models(report: ReportProgress, cancelled: Callable[[], bool]) -> None:
    _in_a_process("download", report=report, cancelled=cancelled)


def judge(run_id: str, judgement: Literal["approved", "wrong"]) -> None:
    _in_a_process("judge", run_id, judgement)


def correct(run_id: str, number: int, at: Pixel, phrase: str) -> None:
    _in_a_process("correct", run_id, number, at.x, at.y, phrase)


def try_on_picture(phrase: str, image: Path, report: ReportProgress, cancelled: Callable[[], bool]) -> Attempt:
    with tempfile.TemporaryDirectory() as folder:
        drawing = Path(folder, "answer.png")
        found = _in_a_process("locate", phrase, str(image), str(drawing), report=report, cancelled=cancelled)
        return Attempt(found["status"], found["confidence"], drawing.read_bytes())


def _in_a_process(
    *errand: object, report: ReportProgress = lambda *_: None, cancelled: Callable[[], bool] = lambda: False
) -> dict[str, Any]:
    log = Folders.default().data / "errand.log"
    with SideProcess(__name__, [json.dumps(errand)], log) as process:
        result = process.result(report, cancelled)
    if result is None:
        raise AgentError("It was cancelled." if cancelled() else f"A helper process died; {log} may say why.")
    return result


def _do(report: ReportProgress, _: threading.Event) -> dict[str, Any]:
    match json.loads(sys.argv[1]):
        case ["readiness", programs]:
            return asdict(_readiness(programs))
        case ["checks", with_input]:
            from desktop_agent.app.doctor.checkup import check_up

            checks = check_up(load_setup(report), skip=() if with_input else ("clicking",))
            return {"checks": [(one.name, one.ok, one.detail) for one in checks]}
        case ["download"]:
            from desktop_agent.app.settings.model_choice import catalogue

            for model in (models := catalogue(report)).models():
                if model.in_use and not model.downloaded:
                    models.download(model.name)
        case ["judge", run_id, judgement]:
            from desktop_agent.app.learning.feedback import judge_run

            judge_run(Folders.default(), run_id, judgement)
        case ["correct", run_id, number, x, y, phrase]:
            from desktop_agent.app.learning.feedback import correct_step

            correct_step(Folders.default(), run_id, number, Pixel(x, y), phrase)
        case ["locate", phrase, image, drawing]:
            return _locate(phrase, Path(image), Path(drawing), report)
    return {}


def _readiness(programs: list[str]) -> Readiness:
    from desktop_agent.app.doctor.checkup import check_up
    from desktop_agent.app.settings.model_choice import catalogue
    from desktop_agent.desktop.backends import open_desktop

    checks = check_up(load_setup(lambda *_: None), skip=("clicking", "private_desktop", "models", "gpu"))
    missing = [model.download_gb or 0 for model in catalogue().models() if model.in_use and not model.downloaded]
    try:
        with open_desktop(accessibility=False) as desktop:
            programs = [name for name in programs if desktop.launcher.find(name)]
    except AgentError:  # The checks have said why.
        programs = []
    return Readiness([check.detail for check in checks if not check.ok], sum(missing) if missing else None, programs)


def _locate(phrase: str, image: Path, drawing: Path, report: ReportProgress) -> dict[str, Any]:
    from desktop_agent.app.locating import Locator
    from desktop_agent.grounding.image_files import draw_answer

    located = Locator(load_setup(report)).in_image(phrase, image)
    answer = located.answer
    draw_answer(located.frame.shareable, answer, drawing)
    return {"status": answer.status, "confidence": answer.match.confidence if answer.match else 0.0}


if __name__ == "__main__":
    serve(_do)
