"""python -m benchmarks.homebank [--rows 50]"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.homebank.entering import enter_table


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.homebank")
    parser.add_argument("--rows", type=int, default=50)
    count = parser.parse_args().rows
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DESKTOP_AGENT_HOME"] = str(Path(folder, "agent"))
        result = enter_table(count, Path(folder))
    print(json.dumps(result, indent=2, ensure_ascii=False))
    return int(result["outcomes"] != {"verified": count} or bool(result["missing"] or result["not_in_the_table"]))


if __name__ == "__main__":
    sys.exit(main())
