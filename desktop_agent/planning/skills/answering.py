"""Reading values and answers off the screen."""

import re

from desktop_agent.domain.actions import Click, Read, WaitFor
from desktop_agent.domain.desktop import Direction
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.expectations import Delivered, Titled
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import quoted
from desktop_agent.planning.matching import naming_words
from desktop_agent.planning.reading.intents import Find, Value
from desktop_agent.planning.seeing import HOLDS_A_VALUE, controls, pinned
from desktop_agent.planning.skills import cells
from desktop_agent.planning.skills.calculating import display, is_calculator
from desktop_agent.planning.skills.facts import Fact, fact_about
from desktop_agent.planning.skills.finding import by_label, missing
from desktop_agent.planning.skills.revealing import await_loading, reveal, scroll_once
from desktop_agent.planning.skills.rows import find_anchor
from desktop_agent.planning.work import Doing, Work

_ASKING = re.compile(
    r"^(?:what(?:['’]s| is| are| was| does| do)?|which|who is|how much is)\s+(?:written |shown )?(?:in |on )?"
    r"|(?<!\bthe)\s+(?:is|are|says?|shows?|reads?|holds?|contains?|displays?|(?:is )?(?:shown|displayed)|now)$",
    re.IGNORECASE,
)
_PART = re.compile(r"(?:the )?(first|second|third|last) (word|line)(?: (?:in|of|from) (.+))?", re.IGNORECASE)
_WHOLE_TEXT = re.compile(
    r"(?:the |all the |this )?(?:text|contents?|document|file|note|everything|it)(?: (?:in|of|from) (.+))?", re.I
)
_RESULT = re.compile(r"(?:the )?(?:result|answer|display|sum|total|number|calculator|left|it)\b", re.IGNORECASE)
_ORDINALS = {"first": 0, "second": 1, "third": 2, "last": -1}


def find(work: Work, intent: Find) -> Doing[None]:
    whole, work.is_in_clipboard = _WHOLE_TEXT.fullmatch(intent.phrase), False
    if whole and intent.words.lower().startswith("copy") and (yield from _copy_text(work, whole[1] or "")):
        return
    if intent.is_question or not work.next_is_a_click:
        work.doubts |= work.is_last and not intent.is_question  # More than reading may have been meant.
        work.carried = yield from read_out(work, intent.phrase)
        work.is_carried_a_guess = work.doubts
        work.answer = work.carried if intent.is_question or work.is_last else work.answer
    else:
        anchor = yield from find_anchor(work, intent.phrase)
        work.row = intent.phrase
        yield from work.prove(WaitFor(target=pinned(anchor)))


def text_for(work: Work, value: Value) -> Doing[str]:
    if value.source == "screen":
        text = yield from read_out(work, value.text, proves=False)
        if work.doubts:
            yield from ask_about_reading(work, text)
    elif value.source == "carried":
        if work.carried is None:
            raise GiveUp("I have not read anything that I could enter; say where to find it first.")
        text = work.carried
    else:
        text = value.text
    return text.upper() if value.case == "upper" else text.lower() if value.case == "lower" else text


def ask_about_reading(work: Work, text: str) -> Doing[None]:
    yield from work.ask_first(f"I am not sure that I read the right thing. I would use {quoted(text, 200)}.")


def read_out(work: Work, question: str, proves: bool = True) -> Doing[str]:
    phrase = _ASKING.sub("", _ASKING.sub("", question))
    scene = work.scene
    if (reference := cells.cell_in(phrase)) and cells.name_box(scene):
        return (yield from cells.read_cell(work, reference, proves))
    if re.fullmatch(r"(?:the )?(?:window(?:'s)? )?title(?: of (?:the|this) window)?", phrase, re.I) and scene.window:
        yield from work.must(Move(WaitFor(), Titled(words=scene.window.title), proves=proves))
        return scene.window.title
    if part := _PART.fullmatch(phrase):
        text = yield from _whole_text(work, part[3] or "", proves, "down" if part[1].lower() == "last" else "up")
        pieces = text.split() if part[2].lower() == "word" else text.strip().splitlines()
        if len(pieces) <= max(_ORDINALS[part[1].lower()], 0):
            raise GiveUp(f"There is no {part[1]} {part[2]} in {quoted(text)}.")
        piece = pieces[_ORDINALS[part[1].lower()]]
        return piece.strip(".,;:!?") if part[2].lower() == "word" else piece
    whole = _WHOLE_TEXT.fullmatch(phrase)
    if whole and (text := (yield from _whole_text(work, whole[1] or "", proves))):
        return text

    def look() -> Fact | None:
        return _fact(work, phrase, question, scene)

    fact = look() or (yield from reveal(work, phrase, look)) or await_loading(work, look)
    if not fact:
        raise missing(work, phrase)
    work.doubts |= not fact.is_sure
    yield from work.must(Move(Read(target=pinned(fact.element)), proves=proves))
    return fact.answer


def _fact(work: Work, phrase: str, question: str, first_seen: Scene) -> Fact | None:
    scene = work.scene
    if _RESULT.match(phrase) and is_calculator(scene) and (shown := display(scene)):
        return Fact(shown, (shown.value or shown.name).strip(), merit=1)
    control = by_label(work, phrase, HOLDS_A_VALUE - {Role.TEXT_AREA}) if len(phrase.split()) <= 5 else None
    held = None
    if control and control.element.value is not None and naming_words(phrase):
        held = Fact(control.element, control.element.value, merit=1)
    # An empty field may only stand beneath the words that were asked about.
    return held if held and held.answer else fact_about(scene, question, first_seen) or held


def _text_area(work: Work, place: str) -> Element | None:
    found = by_label(work, place, [Role.TEXT_AREA, Role.FIELD]) if place else None
    areas = [found.element] if found else controls(work.scene, [Role.TEXT_AREA])
    return max(areas, key=lambda one: one.box.area, default=None)


def _whole_text(work: Work, place: str, proves: bool, end: Direction | None = None) -> Doing[str]:
    """Pixels show only the part that is scrolled into view, so `end` says which part matters."""
    if not (area := _text_area(work, place)):
        return ""
    if area.source == "accessibility":
        return (yield from work.must(Move(Read(target=pinned(area)), proves=proves))).value or ""
    work.doubts = True
    if end:
        yield from scroll_once(work, end, 100, pinned(area))
    yield from work.must(Read(target=pinned(area)))
    lines = [one for one in work.scene.elements if one.role is Role.TEXT and area.box.contains(one.box.center)]
    # What stands alone at the right edge is a scroll bar or a grip.
    return "\n".join(one.name for one in lines if one.box.left < area.box.right - 2 * one.box.height)


def _copy_text(work: Work, place: str) -> Doing[bool]:
    """The program's own Copy takes the whole text, exactly, where pixels could only read what shows."""
    area = _text_area(work, place)
    if not area or area.source == "accessibility":
        return False
    yield from work.must(Move(Click(target=pinned(area)), Delivered()))
    yield from work.tap("ctrl+a")
    yield from work.tap("ctrl+c")
    work.carried, work.is_in_clipboard = area.value or "", True
    return True
