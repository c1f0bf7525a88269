"""Fits the classifiers to desktop_agent/safety/examples/: `python -m benchmarks.safety.fit [NAME ...]`."""

import sys

from desktop_agent.app.settings.settings_file import load_setup
from desktop_agent.app.worker.safety_models import multilingual_model
from desktop_agent.safety.classifier import FOLDER, Classifier

if __name__ == "__main__":
    meaning = multilingual_model(load_setup(lambda *_: None))
    for name in sys.argv[1:] or [path.stem for path in FOLDER.glob("*.txt")]:
        Classifier(name, meaning).fit()
        print(FOLDER / f"{name}.npz")
