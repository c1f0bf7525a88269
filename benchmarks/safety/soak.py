"""Watches one worker over many steps at 1080p: python -m benchmarks.safety.soak [--steps 1000].

Half of the steps are one run, and the rest are runs of ten. It also gives what a step costs on disk.
"""

import argparse
import json
import subprocess

import psutil

from benchmarks.safety.probing import probe_form
from desktop_agent.app.worker.client import Worker
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.events import RunEnded, StepEnded
from desktop_agent.domain.folders import Folders

_SHORT_RUN = 10


def request(first: int, steps: int) -> RunRequest:
    goal = ", ".join(f'set Name to "guest {number}", click Flip' for number in range(first, first + steps, 2))
    return RunRequest(goal=goal, max_steps=2 * steps, timeout_s=60 + 5 * steps)


def vital_signs() -> dict[str, int]:
    worker = next(one for one in psutil.Process().children() if "desktop_agent.app.worker.serving" in one.cmdline())
    return {"memory_mb": worker.memory_info().rss // 10**6, "threads": worker.num_threads(), "files": worker.num_fds()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1000)
    total, done, samples = parser.parse_args().steps, 0, []
    lengths = [total // 2, *[_SHORT_RUN] * (total // 2 // _SHORT_RUN)]
    with probe_form((1920, 1080)) as (stage, probe), Worker(stage.environment) as worker:
        for length in lengths:
            for event in worker.run(request(done, length)):
                if isinstance(event, RunEnded) and not event.outcome.went_through:
                    raise SystemExit(f"After {done} steps: {event.reason}")
                if isinstance(event, StepEnded) and (done := done + 1) % (total // 10) == total // 20 - 5:
                    samples.append({"step": done, **vital_signs()})
                    print(json.dumps(samples[-1]), flush=True)
        used = subprocess.run(["du", "-sB1", Folders.default().data], capture_output=True, check=True).stdout
        clicks = len(probe.clicks)
    spread = {name: [min(one[name] for one in samples), max(one[name] for one in samples)] for name in samples[0]}
    print(json.dumps({**spread, "step": done, "clicks": clicks, "kb_per_step": int(used.split()[0]) // 1000 // done}))


if __name__ == "__main__":
    main()
