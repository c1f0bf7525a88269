"""What the skills make of a sheet, worked out as in a rehearsal."""

from collections import ChainMap
from datetime import date
from decimal import Decimal

import pytest

from desktop_agent.domain.planners import GiveUp
from desktop_agent.expressions.values import ExpressionError, Table
from desktop_agent.plans.arguments import arguments_of
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import call
from desktop_agent.skills.tables import workbook
from desktop_agent.skills.tables.model import formulas
from desktop_agent.skills.tables.model.addresses import Area
from desktop_agent.skills.tables.model.comparison import differences
from desktop_agent.skills.tables.model.layout import table_on, totals_left_behind
from desktop_agent.skills.tables.model.sheet import TextCell
from desktop_agent.skills.tables.programs.general import Spreadsheet
from desktop_agent.skills.work import Work
from tests.planning.still_view import StillView, sheet
from tests.skills.tables.sheets import rows_of, sheet_with

HEADS = ("Item", "Count", "Cost")
NAILS, SCREWS, BOLTS = ("Nails", 40, "=B2*2"), ("Screws", 25, "=B3*2"), ("Bolts", 9, "=B4*2")
STOCK = sheet_with(HEADS, NAILS, SCREWS, BOLTS, ("Total", "=SUM(B2:B4)"))


def rehearsed(before, do, known=None, /, **arguments):
    """The skill's result, and the rows afterwards."""
    work = Work(StillView(None, sheet()), None, None)
    workbook.note_changed(work, Spreadsheet(work.scene.window), before)
    work.is_rehearsal, work.things = True, ChainMap({}, *work.things.maps)
    skill, written = catalogue()[do], call(do).model_copy(update=arguments)
    with pytest.raises(StopIteration) as end:
        next(skill.function(work, **arguments_of(written, skill, known or {})))
    return end.value.value, rows_of(workbook.known_sheet(work))


def after(before, do, /, **arguments):
    return rehearsed(before, do, **arguments)[1]


def added(before, row, **arguments):
    return rehearsed(before, "add_row", {"row": row}, **{"values": "{row}", **arguments})[1]


@pytest.mark.parametrize(
    ("rows", "heads", "numbers"),
    [
        ([("Stock",), (), ("", "A b", "C"), ("", "x", 1), (), ("", "y", 2)], ["A b", "C"], (4, 6)),
        ([("Stock",), HEADS, ("x", 1, 2), ("Total", 1, 2), (), ("Prices are net",)], HEADS, (3,)),
        ([("Date:", "today"), (), HEADS, ("x", 1, 2), ("y", 1, 2)], HEADS, (4, 5)),
        ([("Date:", "today"), HEADS, ("x", 1, 2), ("y", 1, 2)], HEADS, (3, 4)),
        ([("Item", 2030, 2031), ("Rent", 900, 950)], ["Item", "2030", "2031"], (2,)),
        ([("apples", 3), ("pears", 4)], ["A", "B"], (1, 2)),
        ([("Class list",), (), ("Name",), ("Ada",), (), ("Ben",)], ["Name"], (4, 6)),
        ([("Name", "", "Town"), ("Ada", "", "Ulm"), ("Ben", "", "Rom")], ["Name", "B", "Town"], (2, 3)),
        ([(*HEADS, "", "Tax"), ("x", 1, 2, "", 0.2), ("y", 1, 2)], HEADS, (2, 3)),
        ([HEADS, ("x", 1, 2), ("y", 1, 2), ("All", "=SUM(B2:B3)"), (), ("", "", "=B4*2")], HEADS, (2, 3)),
    ],
)
def test_a_table_is_found_wherever_it_lies(rows, heads, numbers):
    layout = table_on(sheet_with(*rows))

    assert (layout.heads.names, layout.rows) == (tuple(heads), numbers)


def test_of_two_tables_the_one_with_the_named_column_is_taken():
    both = sheet_with(HEADS, ("x", 1, 2), ("y", 3, 4), (), ("Town", "Size"), ("Ulm", 7), ("Rom", 8))

    assert rehearsed(both, "summarize", how="sum", column="Size")[0] == 15
    assert rehearsed(both, "summarize", how="sum", column="Count")[0] == 4


def test_figures_leave_the_totals_out():
    assert rehearsed(STOCK, "summarize", how="count")[0] == 3
    assert rehearsed(STOCK, "summarize", how="sum", column="count", where="Count > 10")[0] == 65
    assert rehearsed(STOCK, "look_up", column="Item", where="Count == min(table.Count)")[0] == "Bolts"


@pytest.mark.parametrize(
    ("given", "held"),
    [
        ("12.5", Decimal("12.5")), ("00731", "00731"), ("=1+1", "=1+1"), ("+49 30 123", "+49 30 123"),
        ("5%", Decimal("0.05")), ("$1,200.50", Decimal("1200.5")), ("12,5", Decimal("12.5")), ("1-2", "1-2"),
        ("2031-07-26", date(2031, 7, 26)), ("4111111111111111111", "4111111111111111111"), (TextCell("12"), "12"),
    ],
)  # fmt: skip
def test_text_becomes_a_number_only_where_it_plainly_is_one(given, held):
    rows = rehearsed(STOCK, "set_cell", {"it": given}, row="nails", column="Count", value="{it}")[1]

    assert rows[1][1] == held


def test_a_column_of_codes_stays_text():
    assert after(sheet_with(("Town", "Zip"), ("Ulm", "08907")), "set_cell", cell="B3", value="10115")[2][1] == "10115"


def test_a_new_row_gets_the_formulas_and_is_totalled():
    rows = added(STOCK, {"Item": "Nuts", "Count": 3})

    assert rows[4:] == [("Nuts", 3, "=B5*2"), ("Total", "=SUM(B2:B5)")]
    assert added(STOCK, {"Item": "Nuts"}, at=2)[1::4] == [("Nuts", "", "=B2*2"), ("Total", "=SUM(B2:B5)")]
    assert added(STOCK, {"Item": "Average", "Count": 3})[4:] == [("Total", "=SUM(B2:B4)"), ("Average", 3)]


def test_deleting_rows_keeps_references_and_what_stands_beside():
    before = sheet_with(HEADS, (*NAILS, "", "Tax"), SCREWS, BOLTS, ("Total", "=SUM(B2:B4)"))

    assert after(before, "delete_rows", where="Count != 25") == [
        HEADS, ("Screws", 25, "=B2*2", "", "Tax"), ("Total", "=SUM(B2:B2)"),
    ]  # fmt: skip


def test_empty_and_repeated_rows_are_deleted():
    before = sheet_with(("Name", "Age"), ("Ada", 3), (), ("ada ", 3), ("Ada", 4))

    assert after(before, "delete_rows", where="empty(Name)")[1:] == [("Ada", 3), ("ada ", 3), ("Ada", 4)]
    assert after(before, "remove_duplicate_rows")[1:] == [("Ada", 3), (), ("Ada", 4)]
    assert after(before, "remove_duplicate_rows", columns="Name")[1:] == [("Ada", 3)]


def test_sorting_moves_formulas_with_their_rows_and_puts_gaps_last():
    names = sheet_with(("Name", "Age"), ("Zoe", 3), ("Bo", ""), ("Ärne", 3), ("Cy", 10))

    assert after(STOCK, "sort_rows", by="Count")[1::3] == [("Bolts", 9, "=B2*2"), ("Total", "=SUM(B2:B4)")]
    assert [row[0] for row in after(names, "sort_rows", by=["-Age", "Name"])[1:]] == ["Cy", "Ärne", "Zoe", "Bo"]


def test_formulas_follow_their_columns():
    assert after(STOCK, "move_column", column="Count", before="Item")[1::3] == [
        (40, "Nails", "=A2*2"), ("=SUM(A2:A4)", "Total"),
    ]  # fmt: skip
    assert after(STOCK, "add_column", name="Net", formula="=[Cost]-B2", after="Item")[2] == (
        "Screws", "=D3-C3", 25, "=C3*2",
    )  # fmt: skip
    assert after(STOCK, "write_formula", row="Total", column="Cost", formula="=SUM([Cost])")[4][2] == "=SUM(C2:C4)"


def test_a_title_outlasts_the_column_under_it():
    before = sheet_with(("Stock",), (), ("Id", "Item", "Count"), (1, "Nails", 40))

    assert after(before, "delete_column", column="Id") == [("Stock",), (), ("Item", "Count"), ("Nails", 40)]


def test_a_table_is_written_with_its_heads_or_under_those_that_are_there():
    rows = {"rows": Table.of(["count", "item"], [["3", "=cmd()"]])}

    assert rehearsed(sheet_with(), "write_table", rows, rows="{rows}")[1] == [("count", "item"), (3, "=cmd()")]
    assert rehearsed(STOCK, "write_table", rows, rows="{rows}")[1][4] == ("=cmd()", 3, "=B5*2")


def test_a_row_that_was_read_is_found_after_it_has_moved():
    bolts = table_on(sheet_with(HEADS[:2], NAILS[:2], BOLTS[:2])).table[1]
    moved = sheet_with(HEADS[:2], BOLTS[:2], NAILS[:2])

    assert rehearsed(moved, "set_cell", {"it": bolts}, row="{it}", column="Count", value="1")[1][1] == ("Bolts", 1)


@pytest.mark.parametrize(
    ("before", "do", "arguments", "reason"),
    [
        (STOCK, "delete_column", {"column": "Count"}, "formula in C2 needs"),
        (STOCK, "delete_rows", {"where": "Count > 99"}, "No row fits"),
        (STOCK, "delete_rows", {}, "Say which rows"),
        (STOCK, "set_cell", {"row": "Nuts", "column": "Count", "value": "1"}, "No row has"),
        (STOCK, "set_cell", {"row": "Nails", "column": "Price", "value": "1"}, "no column"),
        (STOCK, "set_cell", {"cell": "A1:XFD1048576", "value": "1"}, "smaller range"),
        (STOCK, "write_formula", {"cell": "B3", "formula": "=SUM(B2:B4)"}, "its own result"),
        (STOCK, "rename_column", {"column": "Cost", "name": "count"}, "already"),
        (sheet_with(HEADS, NAILS, NAILS), "look_up", {"row": "Nails", "column": "Count"}, "fits rows 2, 3"),
        (sheet_with(HEADS, ("b", 1, "=B2"), ("a", 2, "=C2+B3")), "sort_rows", {"by": "Item"}, "uses another row"),
        (sheet_with(HEADS, NAILS, BOLTS, hidden=frozenset({2})), "sort_rows", {"by": "Item"}, "is hidden"),
        (sheet_with(HEADS, merged=(Area(2, 1, 2, 2),)), "set_cell", {"cell": "B2", "value": "1"}, "merged"),
    ],
)
def test_what_would_go_wrong_is_refused(before, do, arguments, reason):
    with pytest.raises((GiveUp, ExpressionError), match=reason):
        rehearsed(before, do, **arguments)


def test_only_references_are_shifted_in_a_formula():
    formula = formulas.standard("=LOG10(A1)+$B$2+SUM(C:C;$'My tab'.D1:D3;1,5)&\"A1;x\"")

    assert formulas.copied(formula, 1, 1) == "=LOG10(B2)+$B$2+SUM(D:D,'My tab'!E2:E4,1.5)&\"A1;x\""


@pytest.mark.parametrize(
    "found",
    [
        sheet_with(("a", 1, "=B1"), ("stray",)), sheet_with(("a", "1", "=B1")), sheet_with(("a", 1, "=B2")),
        sheet_with(("a", 1)), sheet_with(("a", 1, "=B1"), notes={(1, 1): "new"}),
    ],
)  # fmt: skip
def test_any_other_change_is_a_difference(found):
    wanted = sheet_with(("a", 1, "=B1"))

    assert list(differences(wanted, found, [])) and not list(differences(wanted, wanted, []))


@pytest.mark.parametrize("due", ["=B4+B5+B6", "=SUM(B4:B6)"])
def test_what_follows_a_subtotal_is_no_data(due):
    closing = [("Net", "=SUM(B2:B3)"), ("Postage", 5), ("VAT 20%", "=B4*0.2"), ("To pay", due)]
    invoice = sheet_with(("Item", "Amount"), ("Desk", 300), ("Lamp", 40), *closing)
    assert rehearsed(invoice, "summarize", how="sum", column="Amount")[0] == 340
    assert after(invoice, "add_row", values={"Item": "Shelf", "Amount": 80})[3:5] == [
        ("Shelf", 80),
        ("Net", "=SUM(B2:B4)"),
    ]


def test_groups_between_subtotals_are_data():
    rows = [("a", 1), ("b", 2), ("A", "=SUM(B2:B3)"), ("c", 3), ("d", 4), ("B", "=SUM(B5:B6)"), ("All", "=B4+B7")]
    assert table_on(sheet_with(("Item", "Amount"), *rows)).rows == (2, 3, 5, 6)


def test_a_running_balance_goes_through_a_new_row():
    rows = [("a", 100, "=B2"), ("b", -40, "=C2+B3"), ("c", 25, "=C3+B4"), ("d", -5, "=C4+B5")]
    ledger = sheet_with(("Text", "Amount", "Balance"), *rows)
    for at in (3, 4, 6):
        balances = [row[2] for row in after(ledger, "add_row", values={"Text": "Tax", "Amount": -10}, at=at)[1:]]
        assert balances == ["=B2", "=C2+B3", "=C3+B4", "=C4+B5", "=C5+B6"]
    with pytest.raises(GiveUp, match="builds on the row above"):
        after(ledger, "add_row", values={"Text": "Tax", "Amount": -10}, at=2)


def test_a_new_row_gets_the_usual_formula_and_joins_a_sum_that_names_each_row():
    before = sheet_with(HEADS, NAILS, SCREWS, ("Bolts", 9, 30), ("All", "=B2+B3+B4"))
    assert after(before, "add_row", values={"Item": "Nuts", "Count": 1})[3:] == [
        ("Bolts", 9, 30), ("Nuts", 1, "=B5*2"), ("All", "=B2+B3+B4+B5"),
    ]  # fmt: skip


def test_a_footer_is_not_sorted_and_a_typed_total_that_is_left_behind_is_named():
    rows = [("Name", "Team", "Hours"), ("Zoe", "A", 1), ("Max", "B", 2)]
    signed = sheet_with(*rows, (), ("Approved by", "Carl"))
    assert after(signed, "sort_rows", by=["Name"])[1:] == [rows[2], rows[1], (), ("Approved by", "Carl")]
    typed, longer = sheet_with(*rows, ("Total", "", 3)), sheet_with(*rows, ("Bea", "A", 4), ("Total", "", 3))
    assert (totals_left_behind(typed, longer), totals_left_behind(typed, typed)) == (["C5"], [])


TEAMS = sheet_with(("Name", "Team", "Room"), ("Ada", "Dispatch", 4), ("Bo of dispatch", "Dispatchers", 7))


def test_one_row_is_named_by_a_value_and_must_be_the_only_one():
    assert after(TEAMS, "delete_rows", row="last") == after(TEAMS, "delete_rows", rows="3")
    assert after(TEAMS, "update_rows", set={"Room": "Room + 1"}, row="Ada")[1:] == [
        ("Ada", "Dispatch", 5),
        ("Bo of dispatch", "Dispatchers", 7),
    ]
    with pytest.raises(GiveUp, match="fits rows"):
        after(sheet_with(("Name", "Room"), ("Ada", 1), ("Ada", 2)), "delete_rows", row="Ada")


def test_whole_words_are_replaced_in_every_cell():
    rows = after(TEAMS, "replace_in_cells", old="Dispatch", new="=Post")
    assert rows[1:] == [("Ada", "=Post", 4), ("Bo of =Post", "Dispatchers", 7)]


def test_two_rows_trade_one_value():
    assert [row[2] for row in after(TEAMS, "swap_rows", first="Ada", second="row 3", column="Room")] == ["Room", 7, 4]


def test_a_total_goes_under_its_column():
    assert after(TEAMS, "add_total", columns="Room", label="All")[-1] == ("All", "", "=SUM(C2:C3)")
