"""A model server on loopback that speaks the three protocols and says what its script tells it to."""

import json
import select
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PROTOCOLS = ("openai", "ollama", "anthropic")
_PATHS = {"/v1/chat/completions": "openai", "/api/chat": "ollama", "/v1/messages": "anthropic"}
HANG = object()


@dataclass
class CutOff:
    text: str


@dataclass
class Refusal:
    text: str


@dataclass
class Status:
    code: int
    message: str = "no"
    headers: dict = field(default_factory=dict)


@dataclass
class Asked:
    protocol: str
    body: dict
    headers: dict

    @property
    def _parts(self):
        content = self.body["messages"][-1]["content"]
        return [{"type": "text", "text": content}] if isinstance(content, str) else content

    @property
    def text(self):
        return "".join(part["text"] for part in self._parts if part["type"] == "text")

    @property
    def pictures(self):
        """In base64."""
        urls = [part["image_url"]["url"].split(",")[1] for part in self._parts if part["type"] == "image_url"]
        sources = [part["source"]["data"] for part in self._parts if part["type"] == "image"]
        return [*urls, *sources, *self.body["messages"][-1].get("images", ())]


def step(do, **arguments):
    return {"do": do, **arguments}


def reply(*steps, **fields):
    return json.dumps({"steps": steps, **fields})


GIVE_UP = reply(cannot="Enough.")


def _body(protocol, said):
    text, is_cut, is_refusal = getattr(said, "text", said), isinstance(said, CutOff), isinstance(said, Refusal)
    if protocol == "openai":
        message = {"role": "assistant", "reasoning_content": "Hm.", "refusal" if is_refusal else "content": text}
        choice = {"index": 0, "message": message, "finish_reason": "length" if is_cut else "stop"}
        return {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}
    if protocol == "ollama":
        message = {"role": "assistant", "thinking": "Hm.", "content": text}
        ending = {"done": True, "done_reason": "length" if is_cut else "stop"}
        return {"message": message, "prompt_eval_count": 100, "eval_count": 10, **ending}
    blocks = [{"type": "thinking", "thinking": "Hm.", "signature": ""}, {"type": "text", "text": text}]
    reason = "max_tokens" if is_cut else "refusal" if is_refusal else "end_turn"
    usage = {"input_tokens": 100, "output_tokens": 10}
    return {"type": "message", "role": "assistant", "content": blocks, "stop_reason": reason, "usage": usage}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(200 if self.path in self.server.pages else 404, self.server.pages.get(self.path, {}), {})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        asked = Asked(_PATHS[self.path], body, {name.lower(): value for name, value in self.headers.items()})
        said = self.server.next_reply(asked)
        if said is HANG:
            if select.select([self.connection], [], [], 60)[0]:
                self.server.hung_up.set()
        elif isinstance(said, Status):
            error = said.message if asked.protocol == "ollama" else {"message": said.message}
            self._send(said.code, {"error": error}, said.headers)
        else:
            self._send(200, said if isinstance(said, dict) else _body(asked.protocol, said), {})

    def _send(self, code, content, headers):
        data = json.dumps(content).encode()
        self.send_response(code)
        for name, value in {"content-type": "application/json", "content-length": len(data), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(data)

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.pages = {}
        self.hung_up = threading.Event()
        self.play(*script)

    def play(self, *script):
        """Each entry is a reply, or a function of what was asked. The last one repeats."""
        self._script, self.asked = script, []

    def next_reply(self, asked):
        self.asked.append(asked)
        said = self._script[min(len(self.asked), len(self._script)) - 1]
        try:
            return said(asked) if callable(said) else said
        except Exception as error:
            print(asked.text)
            return Status(404, f"The script failed: {error!r}")


@contextmanager
def model_server(*script):
    with ModelServer(script) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
