"""Each command falls on the slide that it names. What counts is the saved file."""

import odfdo
import pytest

from tests.skills.documents.office import open_in_office, write_document

FRAME = (
    '<draw:frame presentation:style-name="Default-{0}" presentation:class="{1}" svg:x="2cm" svg:y="{2}cm" '
    'svg:width="20cm" svg:height="3cm"><draw:text-box><text:p>{3}</text:p></draw:text-box></draw:frame>'
)


def open_deck(stage, kind="outline", in_german=False):
    pages = [
        f'<draw:page draw:master-page-name="Default">{FRAME.format("title", "title", 1, title)}'
        f"{FRAME.format('outline1', kind, 5, f'Acme {title}')}</draw:page>"
        for title in ("Intro", "Plan", "End")
    ]
    file = write_document(stage.home / "talk.odp", pages)
    open_in_office(stage, file.name, in_german)
    return file


def slides_of(file):
    pages = odfdo.Document(file).body.get_elements("draw:page")
    return [[one.inner_text for one in page.get_elements("draw:frame//text:p")] for page in pages]


def test_slides_are_duplicated_moved_retitled_and_deleted(stage):
    file = open_deck(stage)
    plan = """
    steps:
    - {do: duplicate_slide, slide: 2, to: end}
    - {do: set_slide, slide: last, title: Costs}
    - {do: delete_slide, slide: Intro}
    - {do: save}
    """

    run = stage.run_plan(plan)

    assert run["outcome"] == "verified", run["reason"]
    assert slides_of(file) == [["Plan", "Acme Plan"], ["End", "Acme End"], ["Costs", "Acme Plan"]]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["outline", "subtitle"])
def test_slides_are_added_and_their_text_is_changed_in_german_from_pixels(stage, kind):
    file = open_deck(stage, kind, in_german=True)
    plan = """
    steps:
    - {do: add_slide, title: Agenda, text: [why, how], at: 2}
    - {do: move_slide, slide: End, to: start}
    - {do: replace_text, old: Acme, new: Beta, section: Plan}
    - {do: format_text, style: bold, text: how}
    - {do: save}
    - {do: export, path: handout}
    - {do: read_slides, into: slides}
    - {answer: "{count(slides)}"}
    """

    run = stage.run_plan(plan, "--no-accessibility")

    assert (run["outcome"], run["answer"]) == ("verified", "4"), run["reason"]
    assert slides_of(file) == [
        ["End", "Acme End"],
        ["Intro", "Acme Intro"],
        ["Agenda", "why", "how"],
        ["Plan", "Beta Plan"],
    ]
    assert (stage.home / "handout.pdf").read_bytes().count(b"/Type/Page/") == 4
