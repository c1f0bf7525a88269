"""python -m benchmarks.fields [TOOLKIT]...: fills the form, told and replayed, with accessibility and from pixels."""

import argparse
import json
import os
import tempfile
from pathlib import Path

from benchmarks.fields.filling import WAYS, fill_in_every_way
from benchmarks.fields.forms import TOOLKITS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("toolkits", nargs="*", default=TOOLKITS)
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    parser.add_argument("--keep", type=Path, help="a data folder in which to keep the runs")
    options = parser.parse_args()
    for toolkit in options.toolkits:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            os.environ["DESKTOP_AGENT_HOME"] = str(options.keep or Path(folder) / "agent")
            for result in fill_in_every_way(toolkit, Path(folder), options.ways):
                print(json.dumps(result, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
