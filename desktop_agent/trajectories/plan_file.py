"""A run's latest plan, as a file that can be run again."""

import shutil
from pathlib import Path

from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.secrecy import PRIVATE, secrecy, with_texts
from desktop_agent.expressions.templates import texts_in
from desktop_agent.plans.files import data_to_yaml, plan_as_data
from desktop_agent.trajectories.layout import PLAN_FILE

_KEPT = frozenset({"do", "into", "let", "for_each", "routine", "picture"})


def write_plan(run_folder: Path, plan: Plan) -> None:
    """Without secrets. Of work in a private window, only the task's own words are left. Raises OSError."""
    secrets, data = secrecy(), plan_as_data(plan)
    for text in texts_in(data):
        secrets.notice(text)

    def stored(text: str) -> str:
        return PRIVATE if secrets.private_programs and not secrets.is_in_goal(text) else secrets.redact(text)

    write_atomically(run_folder / PLAN_FILE, data_to_yaml(with_texts(data, stored, _KEPT)).encode(errors="replace"))
    for picture in plan.folder_.glob("*.png") if plan.folder_ else ():
        if picture.name in texts_in(data) and not (run_folder / picture.name).exists():
            shutil.copyfile(picture, run_folder / picture.name)
