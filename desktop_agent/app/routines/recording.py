"""Records a demo on the current desktop, and saves it as a routine and as a run."""

import logging
import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from pathlib import Path

from desktop_agent.app.learning.hooks import RunLearning
from desktop_agent.app.own_windows import own_window_test
from desktop_agent.app.settings.settings_file import load_settings
from desktop_agent.desktop.backends import open_desktop, open_listener
from desktop_agent.desktop.withheld_keys import withholding_key
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.events import RunStarted
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.keys import parse_stop_key
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.secrecy import Secrecy, keeping
from desktop_agent.domain.told_passwords import conceal
from desktop_agent.grounding.recorded.describing import Describer
from desktop_agent.perception.pixels.reader import PixelReader
from desktop_agent.routines.demos.composing import compose
from desktop_agent.routines.demos.moments import Hindsight
from desktop_agent.routines.demos.reading import Shown, read_takes
from desktop_agent.routines.demos.recorder import Recorder
from desktop_agent.routines.demos.storing import DEMO_PLANNER, demo_events
from desktop_agent.routines.library import Library
from desktop_agent.safety.desktop_lock import holding_desktop
from desktop_agent.trajectories.writer import RunWriter, new_run_id

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recording:
    name: str
    routine: Plan
    file: Path
    shown: Sequence[Shown]
    began: datetime
    seconds: float
    cut_short: str
    left_out: str
    """A sentence about the steps in private windows, if there were any."""
    secrets: Secrecy

    def store_as_run(self) -> str:
        """Gives the run's id."""
        goal = f"Demo of {self.name}"
        start = RunStarted(id=new_run_id(), goal=goal, started_at=self.began, planner=DEMO_PLANNER, grounder="person")
        folders, learning = Folders.default(), RunLearning()
        writer = RunWriter(folders.runs / start.id, lambda _: None, load_settings(folders).storage_quota_mb)
        with keeping(self.secrets), closing(writer):
            self.secrets.note_work_in(None)
            self.secrets.private_programs.clear()  # No step is in one.
            for event in chain([start], demo_events(self.shown, writer.keep_frame, self.seconds)):
                stored = writer.append(event)
                try:
                    learning.see(stored, writer.recent_frame)
                except Exception:  # A demo must not be lost for the sake of learning from it.
                    _log.exception("Learning from the demo failed")
        return start.id


def record_demo(
    name: str,
    until: threading.Event,
    on_listening: Callable[[], None],
    task: str = "",
    overwrite: bool = False,
    accessibility: bool = True,
) -> Recording:
    """Records until the event is set or the stop key is pressed. Raises BadInput when nothing was shown."""
    folders = Folders.default()
    library, describer = Library(folders.routines), Describer()
    library.check_new_name(name, overwrite)
    settings, listener, is_own = load_settings(folders), open_listener(), own_window_test(os.getpid())
    with keeping(Secrecy(settings.private_windows)) as secrets:
        with holding_desktop("a recording"), open_desktop(accessibility=accessibility) as desktop:
            hindsight = Hindsight(desktop, PixelReader(), lambda window: secrets.is_private(window) or is_own(window))
            stop_key = parse_stop_key(settings.stop_key)
            recorder, began = Recorder(hindsight, listener, "+".join(stop_key)), time.time()
            with withholding_key(stop_key):
                takes = recorder.record(until, on_listening)
        seconds, shown = time.time() - began, read_takes(takes, describer)
        if recorder.left_out and not shown:
            raise BadInput(f"{recorder.left_out} Nothing is left; take the program off `private_windows` to record it.")
        routine = compose(shown, describer, secrets.redact(conceal(task, secrets)), began)
    file = library.save(name, routine, describer.encoded_pictures(), overwrite)
    started_at = datetime.fromtimestamp(began).astimezone()
    return Recording(name, routine, file, shown, started_at, seconds, recorder.cut_short, recorder.left_out, secrets)
