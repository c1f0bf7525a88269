"""Reading, searching and counting in a document."""

from decimal import Decimal
from typing import Literal

from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.values import Table
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.text.passages import Match, as_rows, counted, holding, matches, pattern_for, scope
from desktop_agent.skills.text.reader import the_document
from desktop_agent.skills.work import Doing, Work

_PROOF = "The program copied the whole document"


@skill(
    says="Read the text[ of lines {lines}][ under {section}]",
    effect=Effect.READS,
    proof=_PROOF,
    gives="The text",
    examples={"Read the document": {}, "What does line 3 say?": {"lines": "3"}},
    rehearses=True,
)
def read_text(work: Work, lines: str = "", section: str = "") -> Doing[str]:
    """Read the open text or document, whole or in part, also what does not show.

    lines: Only these lines or paragraphs: "3", "2-4", "1, 5" or "last".
    section: Only under this heading or [section], or on this slide.
    """
    document = yield from the_document(work)
    numbers = scope(document, lines, section, with_title=True)
    yield from work.conclude(True, f"Read {counted(len(numbers), document.noun)}.")
    return "\n".join(document.lines[number].text for number in numbers).replace("\v", "\n")


@skill(
    says="Find the lines[ with {containing}][ where {where}][ under {section}]",
    effect=Effect.READS,
    proof=_PROOF,
    gives="A table with the columns number and text; it may be empty",
    examples={"Which lines mention Ann?": {"containing": "Ann"}},
    rehearses=True,
)
def find_lines(work: Work, containing: str = "", where: Expression | None = None, section: str = "") -> Doing[Table]:
    """List the lines or paragraphs of the document that fit, or all that are not blank.

    containing: Whole words that the line has, in any case.
    where: A condition on each line's text and number.
    section: Only under this heading or [section], or on this slide.
    """
    document = yield from the_document(work)
    numbers = [n for n in scope(document, section=section, with_title=True) if where or not document.lines[n].is_blank]
    rows = as_rows(document, holding(document, numbers, containing) if containing else numbers)
    rows = Table(rows.heads, where.select(rows)) if where else rows
    yield from work.conclude(True, f"Found {counted(len(rows), document.noun)}.")
    return rows


@skill(
    says=lambda given: f"Count {given.get('text') or 'the ' + given.get('unit', 'words')} in the document",
    effect=Effect.READS,
    proof=_PROOF,
    gives="The number",
    examples={"How many words are there?": {}, "How often does Acme occur?": {"text": "Acme"}},
    rehearses=True,
)
def count_text(
    work: Work,
    text: str = "",
    unit: Literal["words", "lines", "characters"] = "words",
    match: Match = "exact_word",
    section: str = "",
) -> Doing[Decimal]:
    """Count how often a text occurs in the document, in any case, or count its words, lines or characters.

    unit: With a text, "lines" counts those that have it. A document's lines are its paragraphs; blank ones count
        too. Characters are counted with spaces, and without line breaks.
    match: "exact_word" takes only cat, "word" also cats, and "anywhere" also category.
    section: Only under this heading or [section], or on this slide.
    """
    document = yield from the_document(work)
    numbers = scope(document, section=section, with_title=True)
    texts = [document.lines[number].text for number in numbers]
    if text:
        found = matches(document, pattern_for([text], match, ignores_case=True), numbers)
        count = len({document.line_at(one.start()) for one in found}) if unit == "lines" else len(found)
    else:
        count = len(texts) if unit == "lines" else sum(len(one.split() if unit == "words" else one) for one in texts)
    yield from work.conclude(True, f"Counted {count:,}.")
    return Decimal(count)
