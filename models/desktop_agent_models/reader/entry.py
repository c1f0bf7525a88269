"""The reader's model as a part: prepared at its first use, loaded when it is needed, and let go when it is idle."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.parts import ReportProgress, Setup
from desktop_agent.domain.reader import ReaderModel, ReaderTrainer, Reading
from desktop_agent_models.downloads import cache_root, fetch_model, sha256_of
from desktop_agent_models.reader.adapter import BASE_FILES, WEIGHTS, adapter_folder, read_manifest

if TYPE_CHECKING:
    from desktop_agent_models.reader.decoder import Decoder

IDLE_S = 300.0
_PREPARING = "Preparing the reader"
_USUAL_S = 60
_KEPT = 3


def reader_model(setup: Setup) -> ReaderModel:
    return _Reader(adapter_folder(setup.settings.reader), setup.report)


def reader_trainer(setup: Setup) -> ReaderTrainer:
    from desktop_agent_models.reader.trainer import Trainer

    return Trainer(setup.report)


def prepared_folder(adapter: Path) -> Path:
    """Beside the downloaded models, since it can be made again from them."""
    read_manifest(adapter)
    weights = adapter / WEIGHTS
    return cache_root() / "desktop-agent-readers" / f"v1-{_digest(weights, weights.stat().st_mtime_ns)}"


@cache
def _digest(path: Path, _changed: int) -> str:
    return sha256_of(path)[:16]


class _Reader:
    def __init__(self, adapter: Path, report: ReportProgress) -> None:
        self._adapter, self._report = adapter, report

    def read(self, prompt: str, grammar: str, lead: float) -> list[Reading]:
        self.prepare()
        with LOADED.lock:
            return LOADED.decoder(self._adapter).read(prompt, grammar, lead)

    def warm(self) -> None:
        def load() -> None:
            with LOADED.lock, suppress(Unavailable):  # Reading will say so.
                LOADED.decoder(self._adapter)

        if prepared_folder(self._adapter).is_dir():
            threading.Thread(target=load, name="reader", daemon=True).start()

    def prepare(self) -> None:
        if (folder := prepared_folder(self._adapter)).is_dir():
            return
        base = fetch_model(read_manifest(self._adapter).base_model, BASE_FILES, self._report)
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(folder.parent / "lock")
            while not _acquired(lock):
                self._report(_PREPARING, 0, _USUAL_S)
            try:
                if not folder.is_dir():
                    self._convert(base, folder)
            finally:
                lock.release()
        except OSError as error:
            raise Unavailable(f"The reader cannot be prepared in {folder.parent}: {error.strerror}.") from error

    def _convert(self, base: Path, folder: Path) -> None:
        shutil.rmtree(draft := folder.with_name("draft"), ignore_errors=True)
        log = folder.with_name("conversion.log")
        command = [sys.executable, "-P", "-m", f"{__package__}.conversion", *map(str, (base, self._adapter, draft))]
        environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_OFFLINE": "1"}
        with log.open("wb") as output:
            child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=environment)
        try:
            seconds = 0
            while child.poll() is None:
                self._report(_PREPARING, min(seconds, _USUAL_S - 1), _USUAL_S)
                with suppress(subprocess.TimeoutExpired):
                    child.wait(1)
                seconds += 1
        finally:
            child.kill()
        if child.wait():
            shutil.rmtree(draft, ignore_errors=True)
            raise Unavailable(f"The reader could not be prepared. That needs 3 GB of memory and of disk; see {log}.")
        draft.rename(folder)
        self._report(_PREPARING, _USUAL_S, _USUAL_S)
        for old in sorted(folder.parent.glob("v*"), key=lambda one: -one.stat().st_mtime)[_KEPT:]:
            shutil.rmtree(old, ignore_errors=True)


def _acquired(lock: FileLock) -> bool:
    with suppress(Timeout):
        return bool(lock.acquire(timeout=1))
    return False


class _Loaded:
    """The one reader that this process has in memory."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.held: tuple[Path, Decoder] | None = None
        self._timer: threading.Timer | None = None

    def decoder(self, adapter: Path) -> "Decoder":
        from desktop_agent_models.reader.decoder import Decoder

        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(IDLE_S, self._unload)
        self._timer.daemon = True
        self._timer.start()
        if not self.held or self.held[0] != prepared_folder(adapter):
            self.held, folder = None, prepared_folder(adapter)
            try:
                self.held = folder, Decoder(folder, read_manifest(adapter))
            except Exception as error:  # Each of these libraries raises its own bare Exception.
                raise Unavailable(f"The reader cannot be loaded; delete {folder} so that it is made again.") from error
        return self.held[1]

    def _unload(self) -> None:
        with self.lock:
            self.held = None


LOADED = _Loaded()
