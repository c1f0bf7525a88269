"""Carries out a skill's Copy and Paste. The person's clipboard is put back after each."""

from desktop_agent.domain.actions import Press
from desktop_agent.domain.keys import only_moves
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.text_moves import Copy, Keys, Paste
from desktop_agent.execution.findings import Finding
from desktop_agent.execution.sight import Sight
from desktop_agent.execution.text_channel import TextChannel

_NO_CLIPBOARD = "The clipboard cannot be used here: the desktop has none, its owner hangs, or a secret would pass it."


class ClipboardMoves:
    def __init__(self, channel: TextChannel, sight: Sight) -> None:
        self._channel = channel
        self._sight = sight

    def move_caret(self, keys: Keys, scene: Scene) -> None:
        """The policy has not seen these keys, so they must change nothing."""
        if not all(only_moves(chord) for chord, _ in keys):
            raise ValueError(f"{keys} do more than select.")
        for chord, times in keys:
            self._channel.press(scene, chord, times=times)

    def copy(self, move: Copy, scene: Scene) -> Finding:
        finding = self._copy(move, scene)
        self.move_caret(move.leaving, scene)
        return finding

    def _copy(self, move: Copy, scene: Scene) -> Finding:
        assert isinstance(move.action, Press)
        shows_a_password = scene.window and secrecy().exposed.get(scene.window.id) and secrecy().has_passwords
        if shows_a_password or (scene.window and secrecy().is_private(scene.window)):
            return Finding(
                Verdict.NOT_FOUND, "This window is private or shows a password, so nothing is copied from it."
            )
        with self._channel.clipboard(scene, is_in_a_document=move.is_in_a_document) as may_copy:
            if not may_copy:
                return Finding(Verdict.NOT_FOUND, _NO_CLIPBOARD)
            move.copied.text = self._channel.copied(scene, move.action.keys, move.patience_s)
            if move.wants_one_format:
                move.copied.formats = next(filter(None, (self._channel.formats([one]) for one in move.formats)), {})
            elif not 0 < move.most_cells < sum(map((move.copied.text or "").count, "\t\n")):
                move.copied.formats = self._channel.formats(move.formats)
        if move.copied.text is None and not move.copied.formats:
            return Finding(Verdict.UNCONFIRMED, "The program copied nothing.")
        size = "what is selected" if move.copied.text is None else f"{len(move.copied.text):,} characters"
        return Finding(Verdict.CONFIRMED, f"The program gave {size}.", is_exact=True)

    def paste(self, move: Paste, scene: Scene) -> Finding:
        assert isinstance(move.action, Press)
        with self._channel.clipboard(scene, move.text, move.is_in_a_document) as may_paste:
            if not may_paste:
                return Finding(Verdict.NOT_FOUND, _NO_CLIPBOARD)
            if move.copies_first:
                self._channel.copied(scene, "ctrl+c", move.patience_s)
                self._channel.press(scene, move.action.keys)
            elif not self._channel.paste(scene, move.text, move.formats, move.action.keys):
                return Finding(Verdict.NO_EFFECT, "The program did not take what was pasted.")
            # It may fetch the contents a second time, so ours stay until it is done.
            self._channel.press(scene)
            if move.until:
                self._sight.wait_until(move.until, move.patience_s)
            self._sight.settled()
        return Finding(Verdict.UNCONFIRMED, "The program took what was pasted.")
