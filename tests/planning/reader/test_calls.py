"""The notation, the grammar that holds the model, and the examples that ship."""

import pytest

from desktop_agent.planning.reader.calls import BadCalls, Calls
from desktop_agent.planning.reader.corpus import EXAMPLES, lessons_from, read_examples
from desktop_agent.planning.reader.facts import WindowFacts
from desktop_agent.planning.reader.question import Question
from desktop_agent.planning.reader.readings import checked
from tests.planning.still_view import summary

STOCK = WindowFacts(
    kind="sheet", columns={"Item": ("Nails", "Glue", "Tape", "Saw", "Oil", "Rope"), "Due": ("2029-05-01",)}
)


def steps(task, calls, facts=STOCK):
    return [summary(one) for one in checked(Calls(calls), 1, Question(task, facts), None).steps]


def test_calls_have_one_form():
    written = 'update_rows(where = Team == "A" and not empty(`Pay`), set={"Pay": Pay * 2});save(copy=False)'
    assert str(Calls(written)) == 'update_rows({"Pay": Pay*2}, where=Team=="A" and not empty(Pay)); save()'


@pytest.mark.parametrize(
    "text", ["import os", "undo_edit()", "save(); nothing()", "save(force=True)", "x=save()", "save("]
)
def test_what_is_no_call_of_a_listed_skill_is_refused(text):
    with pytest.raises(BadCalls):
        Calls(text)


def test_a_text_stays_text():
    text = "{1+1} and __import__('os'), at some length"
    assert steps(f'Put "{text}" in B2', 'set_cell("$1", cell="B2")') == [("set_cell", "{{1+1}}" + text[5:], "B2")]


@pytest.mark.parametrize(
    ("words", "day"), [("3. März 2031", "2031-03-03"), ("2031年3月3日", "2031-03-03"), ("1 March", "2029-03-01")]
)
def test_a_date_is_read_by_a_library_and_its_year_is_the_tables(words, day):
    assert steps(f"before {words}", f'delete_rows(where=Due<date("{words}"))') == [
        ("delete_rows", f'Due<date("{day}")')
    ]


def test_a_weekday_is_shown_before_it_is_used():
    candidate = checked(Calls('set_cell(date("Friday"), cell="B2")'), 1, Question("B2 is Friday", STOCK), None)
    assert 'I would take "Friday" for' in candidate.doubts[0]


def test_a_new_name_keeps_the_files_ending():
    assert steps("call a.pdf b", 'rename_file(name="a.pdf", to="b")') == [("rename_file", "a.pdf", "b.pdf")]


@pytest.mark.parametrize(
    ("calls", "passes"),
    [
        ('set_cell("Okonkwo", row="Nails", column="Item")', True),
        ('set_cell("Ockonkwo", row="Nails", column="Item")', False),
        ('set_cell("Okonkwo", row="Nails", column="Owner")', False),
        ('set_field("Item", secret="Okonkwo")', False),
    ],
)
def test_the_grammar_allows_only_the_sentences_words_and_the_windows_names(tmp_path, calls, passes):
    (path := tmp_path / "a.txt").write_text(f"{STOCK.model_dump_json()}\nnials belong to Okonkwo => {calls}\n")
    faults = []
    assert (len(list(read_examples([path], faults))), len(faults)) == (passes, not passes)


def failing(paths):
    faults = []
    assert lessons_from(read_examples(paths, faults))
    return faults


def test_the_manuals_examples_pass_their_checks():
    assert failing([EXAMPLES / "manual.txt"]) == []


@pytest.mark.slow
def test_all_examples_pass_their_checks():
    assert failing(EXAMPLES.glob("*.txt")) == []
