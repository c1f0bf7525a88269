"""Which of a model's checks may count as proof. A model can pick a check that holds and means nothing."""

import html
import os
import re
import unicodedata
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from desktop_agent.domain import expectations as checks
from desktop_agent.domain.actions import Call, Focus, Launch, Read, Type
from desktop_agent.domain.additions import Additions
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Expectation
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import View
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import folded
from desktop_agent.grounding.key_words import has_words
from desktop_agent.grounding.queries import HOLDS_A_VALUE, controls
from desktop_agent.planning.model.listing import visible_elements
from desktop_agent.planning.model.replies import Proposal
from desktop_agent.skills.files.places import folders_under

LITERAL = re.compile(
    r"\"([^\"\n]+)\"|“([^”\n]+)”|(?<!\w)'([^'\n]+)'(?!\w)|(?<![\w/~.-])([\w/~-]+\.[a-zA-Z]\w{1,3})\b|\b(\d+(?:\.\d+)?)\b"
)
"""What a task spells out: quoted text, file names and numbers."""
_WRITES_A_FILE = re.compile(r"\b(save|export)", re.I)
_ASKS = re.compile(r"\btell me\b|(^|[.?!,]\s)(what|which|who|when|where|how|is|are|does)\b", re.I)
_SHORTEST_TELLING_WORD = 4
_LARGEST_FILE_BYTES = 50_000_000
_BODY = re.compile(r"^content\.xml|word/document|sharedStrings|worksheets/sheet")


def literals_of(goal: str) -> list[str]:
    return [match[match.lastindex or 0] for match in LITERAL.finditer(goal)]


def holds_whole(text: str, value: str) -> bool:
    """ "5" is in "Total: 5." and not in "66255", "5.5" or "-5"."""
    text, value = (" ".join(unicodedata.normalize("NFKC", one).casefold().split()) for one in (text, value))
    before = r"(?<!\w)(?<!\d[.,])(?<!(?<!\w)-)" if value[:1].isdecimal() else r"(?<!\w)" * _is_spaced(value[:1])
    after = r"(?!\w|[.,]\d)" if value[-1:].isdecimal() else r"(?!\w)" * _is_spaced(value[-1:])
    return bool(value) and re.search(before + re.escape(value) + after, text) is not None


def _is_spaced(letter: str) -> bool:
    return letter.isalnum() and unicodedata.east_asian_width(letter) != "W"


def _is_same(one: str, other: str) -> bool:
    return holds_whole(one, other) and holds_whole(other, one)


@dataclass
class Evidence:
    goal: str
    _values_read: list[str]
    _handled: list[str] = field(default_factory=list)
    _typed: list[str] = field(default_factory=list)
    _has_saved: bool = False
    _first_seen: dict[int, Sequence[Element]] = field(default_factory=dict)
    """What each window showed before the run did anything in it."""

    def note(self, proposal: Proposal, step: Step) -> None:
        if step.verdict.went_through:
            self._handled += _words_of(proposal)
            self._typed += [proposal.action.text] if isinstance(proposal.action, Type) else []
            self._values_read += [step.value] if step.value else []
        self._has_saved |= isinstance(proposal.expect, checks.OnDisk) and step.verdict is Verdict.CONFIRMED

    def would_prove(self, proposal: Proposal, view: View, is_last: bool) -> bool:
        """Asked just before each step. The last subgoal's check must also speak of the task itself."""
        scene = view.look()
        if scene.window and scene.window.id not in self._first_seen:
            self._first_seen[scene.window.id] = visible_elements(scene)
        if not (proposal.completes and _can_fail(proposal, view) and self._is_the_runs_doing(proposal, view)):
            return False
        if not is_last:
            return True
        is_about_it = self._is_about_the_task(proposal) and self._is_in_its_place(proposal, view)
        return is_about_it and self._leaves_nothing_out(proposal)

    def _is_the_runs_doing(self, proposal: Proposal, view: View) -> bool:
        """What was there from the start counts only in a control that the task names."""
        match proposal.expect:
            case checks.HasValue(target=target, value=value):
                element, window = _element(view, target), view.look().window
                if not element or self._names(element):
                    return True
                earlier = self._first_seen.get(window.id, ()) if window else ()
                there = [one for one in earlier if one.box.overlap(element.box) > 0.5]
                return not any(_is_same(one.name if one.value is None else one.value, value) for one in there)
            case checks.OnDisk(parts=parts, lacks=(), text=None) as file if parts:
                held = _text_in(_file(view, file.path))
                typed = [*self._typed, *([proposal.action.text] if isinstance(proposal.action, Type) else [])]
                return any(not holds_whole(held or "", one) or holds_whole(" ".join(typed), one) for one in parts)
        return True

    def _is_in_its_place(self, proposal: Proposal, view: View) -> bool:
        """Where the task names fields, a value in another one proves nothing."""
        fields = controls(view.look(), HOLDS_A_VALUE - {Role.CHECK_BOX})
        match proposal.action, proposal.expect:
            case (_, checks.HasValue(target=target)) | (Type(target=Target() as target), None | checks.TextArrives()):
                element = _element(view, target)
            case Type(), None | checks.TextArrives():
                element = next((one for one in fields if State.FOCUSED in one.states), None)
            case _:
                return True
        return bool(element and self._names(element)) or not any(map(self._names, fields))

    def _names(self, element: Element) -> bool:
        label = element.label or (element.name if element.source == "accessibility" else "")
        return element.role in HOLDS_A_VALUE and any(map(str.isalpha, label)) and has_words(self.goal, label)

    def _is_about_the_task(self, proposal: Proposal) -> bool:
        given = [*literals_of(self.goal), *self._values_read]
        if _ASKS.search(self.goal):  # An answer in the model's own words cannot be checked.
            action = proposal.action
            if isinstance(action, Call):
                return self._mentions(action.name)
            return isinstance(action, Read) and self._mentions(str(action.target), action.target.label)
        match proposal.action, proposal.expect:
            case _, checks.OnDisk() as file:
                texts = [one for one in (file.text or "", *file.parts, *file.lacks) if folded(one)]
                names_it = any(PurePath(one).name == PurePath(file.path).name for one in literals_of(self.goal))
                is_given = any(holds_whole(text, one) for one in given for text in texts)
                return is_given or names_it or self._mentions(*texts)
            case _, checks.HasValue(value=words) | checks.Titled(words=words):
                return any(_is_same(words, one) for one in given)
            case _, checks.HasState(target=target, state=State.CHECKED):
                return self._mentions(str(target))
            case Call(name=name), None:
                return self._asks_for(name)
            case Type(text=text), None | checks.TextArrives():
                return any(_is_same(text, one) for one in given)
        return False

    def _asks_for(self, name: str) -> bool:
        """The task has an action's verb, or all the words of a check. Any check that holds would not do."""
        if not (function := Additions.loaded.functions.get(name)):
            return False
        asked = set(folded(self.goal).split())
        wordings = [folded(re.sub(r"\{\w+\}", "", one)).split() for one in (name, *function.phrases)]
        return any(asked.issuperset(words if function.is_check else words[:1]) for words in wordings)

    def _mentions(self, *texts: str) -> bool:
        telling = {word for word in folded(self.goal).split() if len(word) >= _SHORTEST_TELLING_WORD}
        return not telling.isdisjoint(folded(" ".join(texts)).split())

    def _leaves_nothing_out(self, proposal: Proposal) -> bool:
        pieces = [*self._handled, *_words_of(proposal)]
        # A number may have been clicked digit by digit.
        handled = "".join(one if len(one) == 1 else f"\n{one}\n" for one in pieces)
        has_saved = self._has_saved or isinstance(proposal.expect, checks.OnDisk)
        is_all_used = all(holds_whole(handled, one.removeprefix("~")) for one in literals_of(self.goal))
        return is_all_used and (has_saved or not _WRITES_A_FILE.search(self.goal))


def was_seen_whole(proposal: Proposal, view: View) -> bool:
    """Asked after a confirmed step. The judge and the grounder also accept a value inside a longer one."""
    match proposal.expect:
        case checks.Shows(target=target, present=True):
            matches = [one.element for one in view.find(target).candidates[:1]]
            seen = " ".join(f"{one.title} {one.value or ''}" for one in matches)
            return all(holds_whole(seen, value) for value in literals_of(str(target)))
        case checks.Titled(words=words):
            return (window := view.look().window) is not None and holds_whole(window.title, words)
        case checks.OnDisk(parts=parts) as file if parts:
            return all(holds_whole(_text_in(_file(view, file.path)) or "", part) for part in parts)
    return True


def strength_of(proof: Expectation | None) -> int:
    """What a file holds says more than that it is there, that more than a control, and that more than typing."""
    if isinstance(proof, checks.OnDisk):
        return 3 if proof.text is not None or proof.parts or proof.lacks else 2
    return int(isinstance(proof, checks.HasValue | checks.HasState))


def _element(view: View, target: Target) -> Element | None:
    match = view.find(target).match
    return match.element if match else None


def _file(view: View, name: str) -> Path:
    """Of the files that a bare name may mean, the one written last."""
    folders = [view.home] if Path(name).is_absolute() else folders_under(view.home)
    found = [folder / name for folder in folders if os.path.isfile(folder / name)]  # noqa: PTH113  It never raises.
    return max(found, key=os.path.getmtime, default=view.home / name)


def _text_in(path: Path) -> str | None:
    """Enough to tell where values begin and end: an office document's markup parts them."""
    with suppress(OSError, zipfile.BadZipFile):
        if not path.is_file() or path.stat().st_size > _LARGEST_FILE_BYTES:
            return None
        if not zipfile.is_zipfile(path):
            return path.read_text(encoding="utf-8", errors="replace")
        with zipfile.ZipFile(path) as archive:
            parts = [one for one in archive.infolist() if _BODY.search(one.filename)]
            small = [archive.read(one) for one in parts if one.file_size <= _LARGEST_FILE_BYTES]
        return html.unescape(re.sub(r"<[^>]*>", " ", b" ".join(small).decode(errors="replace")))
    return None


def _can_fail(proposal: Proposal, view: View) -> bool:
    """Any reaction at all is no proof, and neither is a sight that was there before."""
    if isinstance(proposal.action, Launch | Focus | Read):
        return True
    if isinstance(proposal.action, Call) and not proposal.expect:  # Only its plugin's check confirms it.
        return True
    match expect := proposal.expect:
        case None | checks.TextArrives():
            return isinstance(proposal.action, Type)
        case checks.Shows():
            return (view.find(expect.target).status != "not_found") != expect.present
        case checks.Titled():
            window = view.look().window
            return bool(folded(expect.words)) and not (window and folded(expect.words) in folded(window.title))
        case checks.OnDisk(entry="gone"):
            return os.path.lexists(view.home / expect.path)
    return not isinstance(expect, checks.Reacts | checks.WindowChanges | checks.Delivered)


def _words_of(proposal: Proposal) -> list[str]:
    parts = [proposal.action, *([proposal.expect] if proposal.expect else [])]
    values = [value for part in parts for name, value in part if name not in ("kind", "button")]
    if isinstance(proposal.action, Call):
        values += map(str, proposal.action.arguments.values())
    flat = [one for value in values for one in (value if isinstance(value, tuple) else [value])]
    return [str(one) for one in flat if one and not isinstance(one, int | float)]
