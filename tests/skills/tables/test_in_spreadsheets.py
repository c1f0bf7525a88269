"""The skills for tables in real spreadsheets, judged by the saved file."""

import shutil
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation

from benchmarks.tasks.programs import SPREADSHEET, reset_settings
from benchmarks.tasks.screen import Screen
from desktop_agent.api import Agent
from tests.desktops import install_plugin

pytestmark = pytest.mark.filterwarnings("ignore:Workbook contains no default style")

CALC, GNUMERIC = SPREADSHEET.command, ("gnumeric", "--no-splash")
IN_GERMAN = ("env", "LANG=de_DE.UTF-8", "LC_ALL=de_DE.UTF-8", "LANGUAGE=de")
HEADS = ("Name", "Code", "Team", "Rate", "Start", "Pay")
STAFF = [
    ("Dora", "00731", "Sales", 10.5, date(2031, 3, 1)),
    ("Ben", "b", "Stores", 20, date(2031, 1, 2)),
    ("Ada", "a", "Sales", 5, None),
]
ONLY_TEXT = """
import re
from desktop_agent.skills.tables import workbook
workbook.LINK = workbook.XML = "none"
workbook._ALWAYS_RICH = re.compile("^$")
"""


def opened(stage, command):
    """The table lies at B3, under a merged title and over its total. Pay uses another sheet."""
    book = openpyxl.Workbook()
    sheet = book.active
    sheet["B1"], sheet["B7"], sheet["E7"], sheet["I5"] = "Staff", "Total", "=SUM(E4:E6)", "beside"
    sheet.merge_cells("B1:D1")
    for number, row in enumerate([HEADS, *((*one, f"=E{n}*Hours!$A$1") for n, one in enumerate(STAFF, 4))], 3):
        for column, value in enumerate(row, 2):
            sheet.cell(number, column, value).font = Font(name="Calibri", size=11, bold=number == 3)
    sheet["B6"].comment = Comment("new", "me")
    sheet.add_data_validation(rule := DataValidation(type="list", formula1='"yes,no"', showErrorMessage=True))
    rule.add("B12")
    book.create_sheet("Hours")["A1"] = 8
    book.save(path := stage.home / "staff.xlsx")
    reset_settings(stage.home, [SPREADSHEET])
    if not shutil.which(command[-2] if "gnumeric" in command else "soffice"):
        pytest.skip("The spreadsheet is not installed.")
    Screen(stage.private).start([*command, str(path)], path.name)
    return path


def rows_in(path, sheet=0, first_row=3, first_column=2):
    cells = openpyxl.load_workbook(path).worksheets[sheet].iter_rows(first_row, None, first_column, first_column + 7)
    rows = [tuple("" if cell.value is None else cell.value for cell in row) for row in cells]
    return [row[: max(at for at, one in enumerate(row) if one != "") + 1] for row in rows if any(row)]


@pytest.mark.parametrize(
    ("command", "accessibility"),
    [
        pytest.param(CALC, True, id="calc"),
        pytest.param((*IN_GERMAN, *CALC), False, id="german-pixels", marks=pytest.mark.slow),
        pytest.param(GNUMERIC, True, id="gnumeric", marks=pytest.mark.slow),
    ],
)
def test_a_table_is_changed_and_the_changes_are_taken_back(stage, command, accessibility):
    path = opened(stage, command)
    before = rows_in(path)
    plan = """
    - {do: update_rows, set: {Rate: Rate * 1.5, Code: '"=1+1"'}, where: Name == "Ada"}
    - {do: add_row, values: {Name: Cy, Code: "007", Team: Stores, Rate: 3.25, Start: 2031-07-26}}
    - {do: delete_rows, where: Name == "Ben"}
    - {do: sort_rows, by: Name}
    - {do: format_cells, column: Rate, number: percent, decimals: 1, italic: true}
    - {do: summarize, how: sum, column: Pay}
    - {do: save}
    """
    with Agent(environment=stage.environment, accessibility=accessibility) as agent:
        result = agent.run_plan(plan)

        assert (result.outcome, result.answer) == ("verified", "170"), result.reason
        assert rows_in(path) == [
            HEADS,
            ("Ada", "=1+1", "Sales", 7.5, "", "=E4*Hours!$A$1"),
            ("Cy", "007", "Stores", 3.25, datetime(2031, 7, 26), "=E5*Hours!$A$1", "", "beside"),
            ("Dora", "00731", "Sales", 10.5, datetime(2031, 3, 1), "=E6*Hours!$A$1"),
            ("Total", "", "", "=SUM(E4:E6)"),
        ]
        saved = openpyxl.load_workbook(path).active
        assert (saved["C4"].data_type, saved["E5"].number_format, saved["E5"].font.i) == ("s", "0.0%", True)
        assert saved["B4"].comment and saved["B3"].font.b and not saved["B5"].font.b

        undoing = agent.undo(result.id)

        assert (undoing.outcome, rows_in(path)) == ("verified", before), undoing.reason


@pytest.mark.slow
def test_later_work_and_an_outside_change_are_not_lost(stage):
    path = opened(stage, CALC)
    with Agent(environment=stage.environment, approve=True) as agent:
        first = agent.skills.set_cell(11, "E4")
        agent.skills.set_cell("later", "B2", sheet="Hours")
        assert "worked in" in agent.undo(first.id).reason
        agent.skills.save()
        assert (rows_in(path)[1][3], rows_in(path, 1, 2)) == (11, [("later",)])

        book = openpyxl.load_workbook(path)
        book["Hours"]["B3"] = "colleague"
        book.save(path)
        assert agent.run_plan("- {do: set_cell, cell: B2, value: x}\n- {do: save}").outcome == "needs_answer"
        assert rows_in(path, 1, 2) == [("later",), ("colleague",)]


@pytest.mark.slow
@pytest.mark.parametrize("command", [CALC, GNUMERIC], ids=["calc", "gnumeric"])
def test_columns_and_sheets(stage, command):
    path = opened(stage, command)
    result = stage.run_plan("""
    - {do: add_column, name: Twice, formula: "=[Rate]*2", after: Name}
    - {do: delete_column, column: Code}
    - {do: move_column, column: Rate, swap_with: Team}
    - {do: rename_column, column: Start, name: Since}
    - {do: swap_rows, first: Ada, second: Dora}
    - {do: filter_rows, where: Team == "Sales"}
    - {do: read_table, where: Rate > 10, into: dear}
    - {do: add_sheet, name: Dear ones}
    - {do: write_table, rows: "{dear}"}
    - {do: rename_sheet, sheet: Hours, name: Days}
    - {do: save}
    """)

    assert result["outcome"] == "verified", result["reason"]
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["Sheet", "Days", "Dear ones"] and book["Sheet"].row_dimensions[5].hidden
    assert rows_in(path)[:2] == [
        ("Name", "Twice", "Rate", "Team", "Since", "Pay"), ("Ada", "=D4*2", 5, "Sales", "", "=D4*Days!$A$1"),
    ]  # fmt: skip
    assert [row[:3] for row in rows_in(path, 2, 1, 1)] == [
        ("Name", "Twice", "Rate"),
        ("Ben", 40, 20),
        ("Dora", 21, 10.5),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("command", [CALC, GNUMERIC], ids=["calc", "gnumeric"])
def test_what_fails_leaves_the_sheet_and_the_clipboard_as_they_were(stage, command):
    path = opened(stage, command)
    before = rows_in(path)
    stage.private.spawn(["sh", "-c", "printf mine | xclip -selection clipboard"]).wait()
    first = "- {do: set_cell, row: Ben, column: Rate, value: 1}\n"
    with Agent(environment=stage.environment) as agent:
        for second, reason in [
            ("- {do: write_formula, cell: B9, formula: =NOSUCH(1)}", "gives #NAME"),
            ("- {do: set_cell, cell: B12, value: maybe}", "did not"),
            ("- {do: show_sheet, name: April}", "no sheet called"),
        ]:
            result = agent.run_plan(first + second)
            assert result.outcome == "failed" and reason in result.reason and "not undone" not in result.reason
        assert stage.tool("xclip", "-selection", "clipboard", "-out") == "mine"
        assert agent.run_plan("- {do: save}").outcome == "verified" and rows_in(path) == before

        stage.tool("xdotool", "type", "half")

        assert "being edited" in agent.run_plan(first).reason


@pytest.mark.slow
@pytest.mark.parametrize("command", [CALC, GNUMERIC], ids=["calc", "gnumeric"])
def test_a_spreadsheet_that_gives_only_text(stage, command, tmp_path):
    path = opened(stage, command)
    plan = """
    - {do: set_cell, row: Ada, column: Rate, value: 6}
    - {do: sort_rows, by: Rate}
    - {do: delete_rows, rows: "4"}
    - {do: look_up, sheet: Hours, cell: A1}
    - {do: save}
    """
    result = stage.run_plan(plan, "--yes", env=install_plugin(tmp_path / "plugin", ONLY_TEXT))

    assert (result["outcome"], result["answer"]) == ("verified", "8"), result["reason"]
    assert [(row[0], row[3]) for row in rows_in(path)[1:]] == [("Dora", 10.5), ("Ben", 20), ("Total", "=SUM(E4:E5)")]
