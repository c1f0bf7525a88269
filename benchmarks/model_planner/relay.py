"""A loopback endpoint whose replies are written by someone who sees only the prompts.

    python -m benchmarks.model_planner.relay FOLDER PORT

Each call becomes FOLDER/N.prompt, and waits for FOLDER/N.reply. The system prompt is in FOLDER/system.prompt.
"""

import itertools
import json
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

_POLL_S = 0.1


def serve(folder: Path, port: int) -> None:
    numbers = itertools.count(1)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            system, question = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
            (folder / "system.prompt").write_text(system["content"], encoding="utf-8")
            (asked := folder / f"{next(numbers)}.prompt").write_text(question["content"], encoding="utf-8")
            while not (reply := asked.with_suffix(".reply")).exists():
                time.sleep(_POLL_S)
            time.sleep(_POLL_S)  # It may still be being written.
            message = {"role": "assistant", "content": reply.read_text(encoding="utf-8")}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(
                json.dumps({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}).encode()
            )

    folder.mkdir(parents=True, exist_ok=True)
    HTTPServer(("127.0.0.1", port), Handler).serve_forever()


if __name__ == "__main__":
    serve(Path(sys.argv[1]), int(sys.argv[2]))
