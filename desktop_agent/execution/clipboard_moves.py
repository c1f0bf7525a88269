"""Carries out a skill's Copy and Paste. The person's clipboard is put back after each."""

from desktop_agent.domain.actions import Press
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.text_moves import Copy, Paste
from desktop_agent.execution.findings import Finding
from desktop_agent.execution.sight import Sight
from desktop_agent.execution.text_channel import TextChannel

_NO_CLIPBOARD = "The clipboard cannot be used here: the desktop has none, its owner hangs, or a secret would pass it."


class ClipboardMoves:
    def __init__(self, channel: TextChannel, sight: Sight) -> None:
        self._channel = channel
        self._sight = sight

    def copy(self, move: Copy, scene: Scene) -> Finding:
        assert isinstance(move.action, Press)
        if scene.window and (secrecy().exposed.get(scene.window.id) or secrecy().is_private(scene.window)):
            return Finding(
                Verdict.NOT_FOUND, "This window is private or shows a password, so nothing is copied from it."
            )
        with self._channel.clipboard(scene) as may_copy:
            if not may_copy:
                return Finding(Verdict.NOT_FOUND, _NO_CLIPBOARD)
            move.copied.text = self._channel.copied(scene, move.action.keys, move.patience_s)
            if move.copied.text is None:
                return Finding(Verdict.UNCONFIRMED, "The program copied nothing.")
            move.copied.formats = self._channel.formats(move.formats)
        return Finding(Verdict.CONFIRMED, f"The program gave {len(move.copied.text):,} characters.", is_exact=True)

    def paste(self, move: Paste, scene: Scene) -> Finding:
        assert isinstance(move.action, Press)
        with self._channel.clipboard(scene, move.text) as may_paste:
            if not may_paste:
                return Finding(Verdict.NOT_FOUND, _NO_CLIPBOARD)
            if not self._channel.paste(scene, move.text, move.formats, move.action.keys):
                return Finding(Verdict.NO_EFFECT, "The program did not take what was pasted.")
            # It may fetch the contents a second time, so ours stay until it is done.
            self._channel.press(scene)
            if move.until:
                self._sight.wait_until(move.until, move.patience_s)
            self._sight.settled()
        return Finding(Verdict.UNCONFIRMED, "The program took what was pasted.")
