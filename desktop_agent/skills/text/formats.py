"""Bold, headings and lists, by the shortcuts that word processors share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import folded, quoted
from desktop_agent.grounding.queries import menu_bar
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.text.changes import MOST_PLACES, PROOF, UNDO, carry_out
from desktop_agent.skills.text.document import Document, Kind, Line, Paragraph, Spot
from desktop_agent.skills.text.passages import Which, counted
from desktop_agent.skills.text.reader import the_document
from desktop_agent.skills.text.revisions import LIST_KEYS, Stroke
from desktop_agent.skills.text.words import spans_named
from desktop_agent.skills.text.writer import Writer
from desktop_agent.skills.work import Doing, Work

Style = Literal["bold", "italic", "underline", "heading1", "heading2", "heading3", "heading4", "bullets", "numbers"]

_LOOK_KEYS = {"bold": "ctrl+b", "italic": "ctrl+i", "underline": "ctrl+u"}
_TRANSLATED_KEYS = {
    "datei": {"bold": "ctrl+shift+f", "italic": "ctrl+shift+k", "underline": "ctrl+u"},
    "archivo": {"bold": "ctrl+n", "italic": "ctrl+k", "underline": "ctrl+s"},
}
"""Office suites translate these shortcuts. The name of the first menu tells the language."""


@skill(
    says="Format [{text} ][lines {lines} ][the line with {containing} ]as {style}",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={
        'Make "due today" bold': {"style": "bold", "text": "due today"},
        "Make the line Costs a heading": {"style": "heading1", "containing": "Costs"},
        "Turn paragraphs 3 to 5 into a bulleted list": {"style": "bullets", "lines": "3-5"},
    },
    rehearses=True,
)
def format_text(
    work: Work,
    style: Style,
    text: str = "",
    lines: str = "",
    containing: str = "",
    which: Which = "only",
    section: str = "",
    remove: bool = False,
) -> Doing[None]:
    """In a word processor or on slides, make a passage bold, italic or underlined, a heading or a list.

    text: The very words. A heading or a list takes their whole paragraph.
    lines: Whole paragraphs, by number: "3", "2-4", "1, 5" or "last". Blank ones count.
    containing: The whole paragraph that has these words.
    which: If the words are in several places: all, first, last, or its number.
    section: Only under this heading, or on this slide.
    remove: Take that format away.
    """
    if not (text or lines or containing or section):
        raise GiveUp('Say which passage is to be formatted; lines "1-last" are all of it.')
    document = yield from the_document(work)
    if document.kind is Kind.PLAIN:
        raise GiveUp("This is plain text, which has no formats; open it in a word processor.")
    if document.kind is Kind.FORMATTED and not any(line.format for line in document.lines):
        raise GiveUp("This program does not tell how its text is formatted, so I could not check that; do it by hand.")
    is_of_words = style in _LOOK_KEYS
    if text and not (is_of_words or containing):
        text, containing = "", text
    spans = spans_named(document, text, lines, containing, which, section)
    wanted, numbers = list(document.lines), sorted({document.line_at(start) for start, _ in spans})
    numbers = [number for number in numbers if not wanted[number].is_blank]
    if is_of_words:
        keys = _shortcut(work, document, style)
        strokes = [
            Stroke(*ends, keys=keys) for span in spans for ends in _restyle(document, wanted, span, style, not remove)
        ]
    else:
        strokes = list(_reformat(document, wanted, numbers, style, not remove))
    if not strokes:
        yield from work.conclude(True, "The passage is formatted so already.")
        return
    if len(strokes) > MOST_PLACES:
        raise GiveUp(f"That is over {MOST_PLACES:,} places; format them a section at a time.")

    def misfit(found: Document) -> str:
        unsaid = wanted if is_of_words else [_open(one) if n in numbers else one for n, one in enumerate(wanted)]
        wrong = found.first_misfit(replace(document, lines=tuple(unsaid)))
        others = (
            n
            for n in numbers
            if not is_of_words and (found.lines[n].level, found.lines[n].marker) != (wanted[n].level, wanted[n].marker)
        )
        return wrong or next((f"paragraph {number + 1} has another format" for number in others), "")

    def judged(found: Document) -> str:
        return misfit(found) if document.kind is not Kind.FORMATTED else misfit(_without_signs(found, wanted))

    passage = f"{quoted(text)} in {counted(len(spans), 'place')}" if text else counted(len(numbers), "paragraph")
    what = f"Take {style} from {passage}" if remove else f"Format {passage} as {style}"
    writer, result = Writer(work, document), replace(document, lines=tuple(wanted))
    yield from carry_out(work, document, result, what, writer, writer.write(strokes), misfit=judged)


def _shortcut(work: Work, document: Document, style: str) -> str:
    menus = [] if document.kind is Kind.FORMATTED else [folded(one.name) for one in menu_bar(work.scene)]
    return next((_TRANSLATED_KEYS[name] for name in menus if name in _TRANSLATED_KEYS), _LOOK_KEYS)[style]


def _restyle(
    document: Document, wanted: list[Line], span: tuple[int, int], style: str, on: bool
) -> Iterator[tuple[Spot, Spot]]:
    """Programs differ on what the shortcut does to a mixed passage, so only the parts that need it get it."""
    number = document.line_at(span[0])
    line, offset = wanted[number], document.starts[number]
    if span[1] - offset > len(line.text):
        raise GiveUp("Those words run over the end of a paragraph; name the paragraphs by their numbers.")
    looks = list(line.looks)
    columns = range(span[0] - offset, min(span[1] - offset, len(looks)))
    for needs_it, run in groupby(columns, lambda at: bool((look := looks[at]) and (style in look.styles) != on)):
        if needs_it:
            first, last = (own := list(run))[0], own[-1] + 1
            looks[first:last] = [one and one._replace(styles=one.styles ^ {style}) for one in looks[first:last]]
            yield document.spot(number, first, is_past_insets=True), document.spot(number, last, is_past_insets=False)
    wanted[number] = line._replace(looks=tuple(looks))


def _reformat(document: Document, wanted: list[Line], numbers: Sequence[int], style: str, on: bool) -> Iterator[Stroke]:
    """Neighbours are taken together, so that they become one list."""
    level = 0 if style in LIST_KEYS else int(style[-1])
    formats = {number: wanted[number].format or Paragraph() for number in numbers}
    numbers = [n for n, old in formats.items() if (old.level == level if level else old.marker == style) != on]
    if numbers and document.kind is Kind.SLIDES:
        raise GiveUp("On a slide the layout decides on titles and lists; fill those with set_slide.")
    if 0 in numbers and document.kind is Kind.FORMATTED:
        raise GiveUp("This program's copy may leave out the first paragraph's format, so I could not check it.")
    modifiers = "ctrl" if document.kind is Kind.OUTLINED else "ctrl+alt"
    keys = f"{modifiers}+{level * on}" if level else LIST_KEYS[style]
    for _, run in groupby(enumerate(numbers), lambda one: (one[1] - one[0], wanted[one[1]].box)):
        own = [number for _, number in run]
        for number in own:
            if level:
                wanted[number] = wanted[number]._replace(format=Paragraph("", level * on), looks=())
            else:
                marker = formats[number]._replace(marker=style if on else "")  # type: ignore[arg-type]
                wanted[number] = wanted[number]._replace(format=marker)
        yield Stroke(document.start_of(own[0]), document.end_of(own[-1]), keys=keys)


def _open(line: Line) -> Line:
    return line._replace(format=None)


def _without_signs(found: Document, wanted: Sequence[Line]) -> Document:
    """A plain copy has a list's signs in its text."""
    lines = (
        line._replace(text=want.text, looks=line.looks[-len(want.text) :])
        if want.text and line.format and line.format.marker and line.text.endswith(want.text)
        else line
        for line, want in zip(found.lines, wanted, strict=False)
    )
    return replace(found, lines=(*lines, *found.lines[len(wanted) :]))
