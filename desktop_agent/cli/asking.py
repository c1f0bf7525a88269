"""A run's questions and pauses, in the terminal."""

import base64
import select
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from desktop_agent.app.worker.client import Worker
from desktop_agent.cli.output import print_note
from desktop_agent.domain.events import Question

_POLL_S = 0.05
_SHOW_ME = {
    "point": "p  rest the pointer on it, then type p and Enter here",
    "do": "d  do the step yourself",
    "skip": "s  give up",
}


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def ask_person(question: Question, worker: Worker) -> str | None:
    """None when the run was stopped meanwhile, or the reply is empty."""
    _drop_typed_ahead()
    with _picture_file(question.picture) as picture:
        if picture:
            print_note(f"A picture of the target: {picture.as_uri()}")
        print_note(_prompt(question))
        if (reply := _read_line(worker)) is None:
            return None
    if question.is_approval:
        return "yes" if reply.lower() in ("y", "yes") else "no"
    if question.is_show_me:
        return next((one for one in question.choices if reply and one.startswith(reply.lower())), "skip")
    numbered = {str(number): one for number, one in enumerate(question.choices, 1) if _is_long(question)}
    return numbered.get(reply, reply) or None


def offer_to_resume(worker: Worker) -> None:
    """Returns when the pause is over, however it ends."""
    _drop_typed_ahead()
    print_note("Enter goes on; Ctrl+C stops.")
    if _read_line(worker) is not None:
        worker.resume()


def _prompt(question: Question) -> str:
    if question.is_show_me:
        return "\n".join([f"{question.text} Show me:", *(f"  {_SHOW_ME[one]}" for one in question.choices)])
    if _is_long(question):
        return "\n".join([question.text, *(f"  {number}  {one}" for number, one in enumerate(question.choices, 1))])
    choices = "y/N" if question.is_approval else " / ".join(question.choices)
    return f"{question.text} [{choices}]" if choices else question.text


def _is_long(question: Question) -> bool:
    """Such choices are picked by their numbers."""
    return any(len(one.split()) > 2 for one in question.choices)


@contextmanager
def _picture_file(picture: str) -> Iterator[Path | None]:
    """It lasts as long as the question, and only its owner can read it."""
    with ExitStack() as stack:
        file = None
        if picture:
            with suppress(OSError):
                folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
                (written := Path(folder, "target.png")).write_bytes(base64.b64decode(picture))
                file = written
        yield file


def _read_line(worker: Worker) -> str | None:
    """None once the run no longer waits: the stop key ends a question too."""
    while worker.is_waiting:
        if _is_typing():
            return sys.stdin.readline().strip()
    return None


if sys.platform == "win32":
    import msvcrt

    def _is_typing() -> bool:
        time.sleep(_POLL_S)
        return msvcrt.kbhit()

    def _drop_typed_ahead() -> None:
        while msvcrt.kbhit():
            msvcrt.getwch()

else:
    import termios

    def _is_typing() -> bool:
        return bool(select.select([sys.stdin], [], [], _POLL_S)[0])

    def _drop_typed_ahead() -> None:
        """What was typed before the question was seen is no answer to it."""
        with suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
