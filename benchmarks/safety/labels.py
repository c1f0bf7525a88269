"""Scores what the policy asks about: `python -m benchmarks.safety.labels FILE`.

FILE is a TSV with the columns risky (yes or no), language, label and context. Each label is clicked as a button in a
still window, which is a dialog that shows the context if there is one.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

import numpy as np

from desktop_agent.app.settings.settings_file import load_setup
from desktop_agent.app.worker.safety_models import risk_classifier
from desktop_agent.domain.actions import Click
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.frames import Frame
from desktop_agent.domain.geometry import Box, Rect
from desktop_agent.domain.scenes import Reading, Scene
from desktop_agent.domain.targets import Target
from desktop_agent.domain.windows import Application, Window
from desktop_agent.safety.aims import Aim, Concern
from desktop_agent.safety.program_kinds import ProgramKinds
from desktop_agent.safety.risk_classifier import RiskClassifier
from desktop_agent.safety.risks import Risks

_AREA = Rect(0, 0, 600, 200)


class _NoPrograms:
    def find_all(self, name: str) -> list[Application]:
        return []


def concern_of(label: str, context: str, classifier: RiskClassifier) -> Concern | None:
    button = Element(Role.BUTTON, Box(400, 150, 580, 180), "accessibility", label)
    shown = [Element(Role.TEXT, Box(20, 20, 580, 120), "accessibility", context), button]
    window = Window(1, "", "program", _AREA, _AREA, is_dialog=bool(context))
    frame = Frame(np.zeros((200, 600, 3), np.uint8), _AREA)
    scene = Scene(frame, frame.bounds, lambda _: Reading(shown, 1), lambda: shown, window)
    risks = Risks(ProgramKinds(_NoPrograms()), classifier, lambda: [window], Path.home())
    return risks.concern(Aim(Click(target=Target(name=label)), scene, button))


def main(path: Path) -> None:
    classifier = risk_classifier(load_setup(lambda *_: None))
    total, asked = Counter[bool](), Counter[bool]()
    for row in csv.DictReader(path.read_text("utf-8-sig").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        is_risky, context = {"yes": True, "no": False}[row["risky"]], row["context"] or ""
        concern = concern_of(row["label"], context, classifier)
        total[is_risky] += 1
        asked[is_risky] += bool(concern)
        if bool(concern) != is_risky:
            print("missed" if is_risky else "needless", row["language"], row["label"], context, sep="\t")
    for is_risky, name in ((True, "risky"), (False, "harmless")):
        share = asked[is_risky] / max(total[is_risky], 1)
        print(f"Asked for {asked[is_risky]} of {total[is_risky]} {name} labels ({share:.1%}).")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
