"""A formatted document keeps all that a plan does not name. What counts is the saved file."""

import odfdo
import pytest

from desktop_agent.api import Agent
from tests.skills.documents.office import open_in_office, picture, write_document

CELL = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
TABLE = (
    '<table:table><table:table-column table:number-columns-repeated="2"/>'
    f"<table:table-row>{CELL.format('Name')}{CELL.format('Acme')}</table:table-row></table:table>"
)
ITEMS = ("pears", 'apples <text:span text:style-name="B">now</text:span>', "figs")
LETTER = [
    '<text:h text:style-name="Heading_20_1" text:outline-level="1">Report</text:h>',
    '<text:p>Dear <text:span text:style-name="B">Acme</text:span>, page <text:page-number>1</text:page-number> has '
    f'{picture()} for <text:a xlink:href="http://example.org/">Acme</text:a>.</text:p>',
    '<text:list text:style-name="L">'
    + "".join(f"<text:list-item><text:p>{one}</text:p></text:list-item>" for one in ITEMS)
    + "</text:list>",
    TABLE,
    "<text:p>Costs</text:p>",
    "<text:p>Draft note</text:p>",
    "<text:p>Due today, Ann</text:p>",
]
PLAN = """
steps:
- {do: replace_text, old: Acme, new: "teh (c) Ltd"}
- {do: sort_lines, lines: 3-5}
- {do: insert_lines, text: Hello, after: Report}
- {do: delete_lines, containing: draft}
- {do: format_text, style: heading2, text: Costs}
- {do: format_text, style: bold, text: today}
- {do: move_lines, containing: Report, to: end}
- {do: save}
- {do: export}
"""


def texts(body, path):
    return [one.inner_text for one in body.get_elements(path)]


@pytest.mark.parametrize("in_german", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_letter_is_mended(stage, in_german):
    file = write_document(stage.home / "letter.odt", LETTER)
    open_in_office(stage, file.name, in_german)

    run = stage.run_plan(PLAN, *["--no-accessibility"] * in_german)

    assert run["outcome"] == "verified", run["reason"]
    document, new = odfdo.Document(file), "teh (c) Ltd"
    body = document.body
    assert texts(body, "text:h") == ["Costs", "Report"]
    assert texts(body, "text:list//text:p") == ["apples now", "figs", "pears"]
    assert texts(body, "table:table//text:p") == ["Name", new]
    assert texts(body, "text:p")[::2] == ["Hello", "Due today, Ann"]
    assert texts(body, "//text:a") == [new]
    assert [len(body.get_elements(path)) for path in ("//draw:image", "//text:page-number")] == [1, 1]
    weights = {one: document.get_style("text", one.style).get_properties() for one in body.spans}
    assert [one.inner_text for one, look in weights.items() if look.get("fo:font-weight") == "bold"] == [
        new, "now", "today",
    ]  # fmt: skip
    assert (stage.home / "letter.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.slow
def test_what_cannot_be_reached_is_not_verified_and_a_change_is_undone(stage):
    note = (
        "<text:note><text:note-citation>1</text:note-citation>"
        "<text:note-body><text:p>Acme</text:p></text:note-body></text:note>"
    )
    filler = [f"<text:p>Paragraph {n} of the text.</text:p>" for n in range(400)]
    file = write_document(stage.home / "a.odt", [TABLE, *filler, f"<text:p>See{note} Acme</text:p>"])
    open_in_office(stage, file.name)

    with Agent(environment=stage.environment) as agent:
        across = agent.run_plan([{"do": "replace_text", "old": "See Acme", "new": "x"}])
        replaced = agent.run_plan([{"do": "replace_text", "old": "Acme", "new": "Beta"}, {"do": "save"}])
        count = odfdo.Document(file).body.serialize().count("Beta")
        undone = agent.undo(replaced.id)

    assert across.outcome == "failed" and "would be lost" in across.reason
    assert (replaced.outcome, count) == ("unverified", 2) and "by hand" in replaced.reason
    assert undone.outcome == "verified", undone.reason
    assert odfdo.Document(file).body.serialize().count("Acme") == 3
