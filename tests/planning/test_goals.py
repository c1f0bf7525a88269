import pytest
from desktop_agent.planning.goals.documents import LONGEST_TEXT

from desktop_agent.domain.elements import Role
from desktop_agent.domain.planners import GiveUp
from desktop_agent.skills.controls.lookup import by_label
from desktop_agent.skills.experience import Experience
from desktop_agent.skills.work import Work
from tests.planning.still_view import MENUS, StillView, calculator, editor, element, file_manager, page, plan, sheet

SAVE = ("Save", "")
TOO_LONG = " " * LONGEST_TEXT
"""With it, a document is not edited exactly, and the looser readers take over."""
STOCK = sheet(("Item", "Count", "Cost"), ("Nails", 40, 3), ("Screws", 25, 7))
CONTACT = page((Role.FIELD, "Full name"), (Role.FIELD, "E-mail"), (Role.TEXT_AREA, "Message"), (Role.BUTTON, "Send"))


def cases(expected, *tasks):
    return [pytest.param(task, expected, id=task) for task in tasks]


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        *cases(
            [("enter", "Buy milk", "end"), SAVE],
            'Add "Buy milk" to the end and save',
            'Tack "Buy milk" on at the bottom of the file and save it',
            'This note should finish with the line "Buy milk". Save the change.',
            'Below everything else, write "Buy milk"; then save',
            'Put one more line, "Buy milk", after the existing text and save the document',
        ),
        *cases(
            [("ReplaceText", "colour", "color"), SAVE],
            "Replace every colour with color and save",
            "Change colour to color throughout, then save",
            "Change colour to color and save the file",
            'Change "colour" to "color" and save',
            "I wrote colour but meant color. Fix them all and save.",
            'All the "colour"s need to become "color", and save the file',
            "Use color instead of colour everywhere in this document and save",
        ),
        *cases(
            [("enter", "Closed", "whole"), SAVE],
            'Make the file say only "Closed" and save',
            'Throw away what is here, type "Closed" in its place and save',
            'The document should contain nothing but "Closed". Save it.',
        ),
        *cases([("enter", "milk", "end")], "Append milk"),
        *cases([("Command", "Change it to lower case", ())], "Change it to lower case"),
        *cases(
            [("RemoveLine", "eggs"), SAVE],
            "Cross eggs off the list and save",
            "We have eggs already, so remove that line and save",
            "Get rid of the eggs line, then save the list",
        ),
        *cases(
            [("Save", "b.txt")],
            "Save a copy as b.txt",
            "I want this document stored as b.txt",
            "Write it to a new file b.txt",
        ),
    ],
)
def test_goals_for_a_document(tmp_path, task, expected):
    assert plan(task, StillView(tmp_path, editor(f"the colour of it\neggs\nanother colour\n{TOO_LONG}"))) == expected


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        *cases(
            [("rename", "a.txt", "b.txt")],
            "Rename a.txt to b.txt",
            "Change a.txt's name to b.txt",
            "b.txt would be a better name for a.txt",
            "Give a.txt the name b.txt",
            "Turn a.txt into b.txt",
        ),
        *cases(
            [("move", "a.txt", "Old")],
            "Move a.txt to Old",
            "File a.txt away under Old",
            "Take a.txt out of here and drop it in the Old folder",
        ),
        *cases(
            [("copy", "a.txt", "Old")], "Copy a.txt into Old", "I want a.txt in Old as well", "Back up a.txt to Old"
        ),
        *cases([("delete", "a.txt", "")], "Delete a.txt", "a.txt can go in the trash", "Please bin a.txt"),
        *cases(
            [("create", "Tax 2031", "home")],
            "Set up a folder named Tax 2031",
            "There should be a folder called Tax 2031 here",
            'Start a new "Tax 2031" directory',
        ),
    ],
)
def test_goals_for_a_file_manager(tmp_path, task, expected):
    home = tmp_path / "home"
    (home / "Old").mkdir(parents=True)
    (home / "a.txt").touch()

    assert plan(task, StillView(home, file_manager(home))) == expected


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        *cases(
            [("enter", "42", "B3")],
            "Put 42 in B3",
            "B3 needs to be 42",
            "Overwrite cell B3 with 42",
            "The count of Screws is now 42",
        ),
        *cases([("enter", "=SUM(B2:B3)", "B4")], "Sum B2 to B3 in B4", "B4 should show the total of the Count column"),
        *cases(
            [("TableOrder", "add_row", {"values": {"Item": "Bolts", "Count": "9", "Cost": "2"}})],
            "Add a row with Cost 2, Item Bolts and Count 9",
            "Append Bolts to the table with a count of 9 and a cost of 2",
            "We have a new item: Bolts, count 9, cost 2. Add it to the table.",
        ),
        ("Delete row 2", [("TableOrder", "delete_rows", {"rows": "2"})]),
        (
            "We no longer stock Nails; take that row out",
            [("TableOrder", "delete_rows", {"where": "row_number(row) == 2"})],
        ),
    ],
)
def test_goals_for_a_spreadsheet(tmp_path, task, expected):
    assert plan(task, StillView(tmp_path, STOCK)) == expected


@pytest.mark.parametrize(
    ("task", "expression"),
    [
        ("What do you get when you multiply 6 by 7?", "6 * 7"),
        ("Get the display to show 6 x 7", "6 * 7"),
        ("I need 6 x 7 worked out", "6 * 7"),
        ("How many times does 7 go into 42?", "42 / 7"),
        ("Split 42 into 7 equal parts", "42 / 7"),
        ("Start with 5, add 6 and take away 2", "(5 + 6) - 2"),
    ],
)
def test_goals_for_a_calculator(tmp_path, task, expression):
    assert plan(task, StillView(tmp_path, calculator())) == [("Calculate", expression)]


@pytest.mark.parametrize(
    "task",
    [
        'Fill in name Ada Byron, email ada@example.org and message "Hi", and send it',
        'Write to them as Ada Byron (ada@example.org), saying "Hi"',
        'Submit the form: "Hi" is the message, Ada Byron the name, ada@example.org the address',
    ],
)
def test_goals_for_a_form(tmp_path, task):
    assert sorted(plan(task, StillView(tmp_path, CONTACT))) == [
        ("click", "Send"),
        ("enter", "Ada Byron", "Full name"),
        ("enter", "Hi", "Message"),
        ("enter", "ada@example.org", "E-mail"),
    ]


def test_what_is_not_wanted_is_unticked(tmp_path):
    topics = page((Role.CHECK_BOX, "Music"), (Role.CHECK_BOX, "Sport", True), (Role.BUTTON, "Apply"))

    assert plan("I am tired of Sport, sign me up for Music instead", StillView(tmp_path, topics)) == [
        ("Tick", "Music", True),
        ("Tick", "Sport", False),
        ("click", "Apply"),
    ]


@pytest.mark.parametrize(
    ("task", "windows", "expected"),
    [
        (
            "D2 of the spreadsheet should get the total that invoice.txt shows",
            [editor("Total: 5", "invoice.txt"), STOCK],
            [("read", "quill"), ("enter", "carried", "D2")],
        ),
        (
            "Find out what Nails cost in the spreadsheet and append it to my notes",
            [STOCK, editor("")],
            [("read", "ledger"), ("enter", "carried", "end")],
        ),
        (
            "Have the calculator do 6 times 7, and note the answer at the bottom of notes.txt",
            [calculator(), editor("")],
            [("Calculate", "6 * 7"), ("enter", "carried", "end")],
        ),
        (
            "Multiply 6 by 7 on the calculator and put the answer in D2 of the spreadsheet",
            [calculator(), STOCK],
            [("Calculate", "6 * 7"), ("enter", "carried", "D2")],
        ),
        (
            "What is the invoice total times 3? Use the calculator.",
            [editor("Total: 5", "invoice.txt"), calculator()],
            [("read", "quill"), ("Calculate", "x * 3")],
        ),
    ],
)
def test_a_value_is_carried_between_programs(tmp_path, task, windows, expected):
    assert plan(task, StillView(tmp_path, *windows)) == expected


@pytest.mark.parametrize(
    "task",
    [
        'Put "Buy milk" somewhere near the bottom of it all. The cat must be fed at noon as well.',
        'Tack "Buy milk" on at the bottom, "Buy tea" in the middle',
        "Do not delete the eggs line",
    ],
)
def test_a_goal_is_refused_whole_when_a_part_is_not_accounted_for(tmp_path, task):
    with pytest.raises(GiveUp):
        plan(task, StillView(tmp_path, editor("eggs\n")))


@pytest.mark.parametrize("text", ["apples\npears\nplums", "ripe pears"])
def test_a_document_is_not_named_by_the_words_in_it(tmp_path, text):
    page_of_text = element(Role.TEXT_AREA, 0, 40, source="shape", value=text)
    view = StillView(tmp_path, ("quill", "fruit.txt - Quill", [*MENUS, page_of_text]))

    assert by_label(Work(view, None, Experience(tmp_path)), "pears", [Role.TEXT_AREA]) is None


def test_a_command_for_a_shell_is_not_typed_into_a_document(tmp_path):
    steps = plan('Run the shell command "df -h"', StillView(tmp_path, editor("notes")))

    assert [kind for kind, *_ in steps] == ["Command"]


@pytest.mark.parametrize(
    ("task", "change"),
    [
        ("Increase the Count of Nails by 2", "+ 2"),
        ("Add 2 to B2", "+ 2"),
        ("The count of Nails went up by 2", "+ 2"),
        ("Take 5 off the Nails count", "- 5"),
        ("Reduce cell B2 by 10%", "* (100 - 10) / 100"),
        ("Double the count for Nails", "* 2"),
        ("Multiply B2 by 1.5", "* 1.5"),
    ],
)
def test_a_relative_change_starts_from_the_cell(tmp_path, task, change):
    assert plan(task, StillView(tmp_path, STOCK)) == [("ChangeCell", "B2", change)]


def order_form(quantity, source="accessibility"):
    field = element(Role.FIELD, 100, 200, label="Quantity", value=quantity, source=source)
    return "surf", "Page - Surf", [field, element(Role.BUTTON, 100, 240, "Submit")]


@pytest.mark.parametrize(
    ("task", "held", "expected"),
    [
        ("Raise the quantity by 2 and submit", "3", [("enter", "5", "Quantity"), ("click", "Submit")]),
        ("Lower Quantity by 10%", "1.1", [("enter", "0.99", "Quantity")]),
        ("Halve the quantity", "200", [("enter", "100", "Quantity")]),
        ("Add 2 to the quantity", "", [("enter", "2", "Quantity")]),
        ("Increase the quantity to 2", "1", [("enter", "2", "the quantity")]),
    ],
)
def test_a_relative_change_starts_from_the_field(tmp_path, task, held, expected):
    assert plan(task, StillView(tmp_path, order_form(held))) == expected


@pytest.mark.parametrize(
    ("task", "window"),
    [
        ("Make B2 2 higher", STOCK),
        ("Increase the font size of B2 by 2", STOCK),
        ("Increase the quantity by 2", order_form("3", source="shape")),
        ("Increase the quantity by 2", order_form("1,5")),
        ("Divide the quantity by 3", order_form("1")),
        ("Divide the quantity by 0", order_form("1")),
    ],
)
def test_a_relative_change_that_is_not_sure_is_refused(tmp_path, task, window):
    with pytest.raises(GiveUp, match=r"say the new value|by zero"):
        plan(task, StillView(tmp_path, window))


def test_a_number_beside_the_table_is_no_head(tmp_path):
    view = StillView(tmp_path, sheet(("Item", "Count", "Cost", "", 3), ("Nails", 40, 3)))

    steps = plan("Add a row for Bolts with Count 9 and Cost 3", view)

    assert steps == [("TableOrder", "add_row", {"values": {"Item": "Bolts", "Count": "9", "Cost": "3"}})]


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        *cases(("InsertLine", "tea", "milk", True), 'Add "tea" on a new line after milk', 'Put "tea" below line 1'),
        *cases(("InsertLine", "tea", "rye bread", False), 'Insert "tea" above "rye bread"'),
        *cases(("ReplaceText", "rye", "dark rye"), 'Put "dark" before rye'),
        *cases(("enter", "tea", "end"), 'Add "tea" after the last line', 'Write "tea" below the others'),
        *cases(("RemoveLine", "butter"), "Delete the last line", "Remove line 3"),
        *cases(("ReplaceText", "rye ", ""), "Delete the word rye"),
    ],
)
def test_a_place_within_a_document_is_heeded(tmp_path, task, expected):
    assert plan(task, StillView(tmp_path, editor(f"milk\nrye bread\nbutter\n{TOO_LONG}"))) == [expected]
