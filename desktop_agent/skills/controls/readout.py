"""Reading values and answers off the screen."""

import re
from typing import Annotated

from pydantic import Field

from desktop_agent.domain.actions import Click, Read
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.expectations import Delivered, Titled
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.key_words import has_words, key_words, naming_words
from desktop_agent.grounding.queries import HOLDS_A_VALUE, controls, is_named, pinned, select
from desktop_agent.skills.controls.facts import ASKING_WORDS, Fact, fact_about
from desktop_agent.skills.controls.lookup import by_label, missing
from desktop_agent.skills.controls.search import await_loading, reveal
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.programs.calculator import display, is_calculator
from desktop_agent.skills.recorded.declaring import also_recorded
from desktop_agent.skills.tables import cells
from desktop_agent.skills.tables.facts import cell_about
from desktop_agent.skills.tables.model.addresses import address, area_of
from desktop_agent.skills.tables.workbook import sheet_of
from desktop_agent.skills.work import Doing, Work

_RESULT = re.compile(r"(?:the )?(?:result|answer|display|sum|total|number|calculator|left|it)\b", re.IGNORECASE)


@also_recorded
@skill(
    says="Read {target}[ of {row}]",
    effect=Effect.READS,
    gives="Its text",
    proof="The reading",
    examples={
        "Read the Total field": {"target": "Total"},
        "What is Maria's extension?": {"target": "extension", "row": "Maria"},
    },
)
def read(work: Work, target: str, row: str = "") -> Doing[str]:
    """Read one value: a field's, what stands after a label, or where a row and a column meet.

    target: The label, or the column's head.
    row: Words of the row, line or card.
    """
    scene, target = work.scene, f"{row} {target}".strip()
    if cells.name_box(scene) and (held := (yield from _in_the_sheet(work, target))) is not None:
        return held

    def look() -> Fact | None:
        return _fact(work, target, scene)

    fact = look() or (yield from reveal(work, target, look)) or await_loading(work, look)
    if not fact:
        raise missing(work, target)
    work.doubts |= not fact.is_sure
    yield from work.prove(Read(target=pinned(fact.element)))
    return fact.answer


@skill(says="Read the window's title", effect=Effect.READS, gives="The title", proof="The reading",
       examples={"What is the window's title?": {}})  # fmt: skip
def read_title(work: Work) -> Doing[str]:
    """Read the title of the window."""
    if not (window := work.scene.window):
        raise GiveUp("No window is open.")
    yield from work.check(Titled(words=window.title))
    return window.title


@skill(
    says="Read the text[ in {field}]",
    effect=Effect.READS,
    gives="The text",
    proof="The reading",
    examples={"Read the text in Comments": {"field": "Comments"}},
)
def read_text_area(work: Work, field: str = "") -> Doing[str]:
    """Read all that a box of several lines holds; by default the largest."""
    found = by_label(work, field, [Role.TEXT_AREA, Role.FIELD]) if field else None
    areas = [found.element] if found else controls(work.scene, [Role.TEXT_AREA])
    if not (area := max(areas, key=lambda one: one.box.area, default=None)):
        return (yield from read(work, field or "the text"))
    if area.source == "accessibility":
        return (yield from work.prove(Read(target=pinned(area)))).value or ""
    # Pixels show only the part that is scrolled into view.
    yield from work.must(Move(Click(target=pinned(area)), Delivered(), is_probe=True))
    yield from work.tap("ctrl+a")
    text = (yield from work.copy()).text
    yield from work.tap("ctrl+end")
    yield from work.conclude(text is not None, "The text was read." if text else "The text could not be copied.")
    return text or ""


@skill(
    says="See whether {text} shows",
    effect=Effect.READS,
    gives="true or false",
    proof="The look",
    examples={"Is there a Next button?": {"text": "Next"}},
)
def shows(work: Work, text: str, wait_s: Annotated[float, Field(ge=0, le=3600)] = 1) -> Doing[bool]:
    """Tell whether these words, or an enabled control that is called so, are on show. It does not scroll."""

    def look() -> list[Element] | None:
        fitting = select(work.scene, lambda one: is_named(one, text) or has_words(one.name, text))
        return [one for one in fitting if State.DISABLED not in one.states] or None

    is_there = bool(work.view.wait_until(look, wait_s))
    yield from work.conclude(True, f"{quoted(text)} {'shows' if is_there else 'does not show'}.")
    return is_there


def _in_the_sheet(work: Work, target: str) -> Doing[str | None]:
    """None if the words name no cell. They may name one of the program's own fields."""
    sheet = yield from sheet_of(work)
    if area := area_of(cells.cell_in(target) or ""):
        place, is_sure = area.corner, area.size == 1
    elif found := cell_about(sheet, key_words(target) - ASKING_WORDS, ASKING_WORDS):
        place, is_sure = found
    else:
        return None
    work.doubts |= not is_sure
    yield from work.conclude(True, f"{address(place)} holds {quoted(sheet.cell(place))}.")
    return sheet.cell(place)


def _fact(work: Work, phrase: str, first_seen: Scene) -> Fact | None:
    scene = work.scene
    if _RESULT.match(phrase) and is_calculator(scene) and (shown := display(scene)):
        return Fact(shown, (shown.value or shown.name).strip(), merit=1)
    control = by_label(work, phrase, HOLDS_A_VALUE - {Role.TEXT_AREA}) if len(phrase.split()) <= 5 else None
    held = None
    if control and control.element.value is not None and naming_words(phrase):
        held = Fact(control.element, control.element.value, merit=1)
    # An empty field may only stand beneath the words that were asked about.
    return held if held and held.answer else fact_about(scene, phrase, first_seen) or held
