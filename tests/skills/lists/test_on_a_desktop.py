import sys
from pathlib import Path

import pytest

from benchmarks.plans.episodes import serving
from benchmarks.plans.programs import DEVELOPED

ROW = """<tr><td>No. {0}<td>${0}0.50<td><form method=post style=margin:0>
<input type=hidden name=id value={0}><button>Flag</button></form>"""
FORM = """<title>Order</title><table><tr><th>Item<th>Sum<tr><td>Tea<td>4</table><form method=post>
<p><label>Name <input name=name></label><p><label>Colour <select name=colour><option>Red<option>Blue</select></label>
<p><label><input type=checkbox name=wrap> Gift wrap</label><p><label>Note <input name=note value=old></label>
<p><button>Next</button></form>"""
PLAN = """
- {do: read_list, into: invoices}
- {do: click_in_rows, button: Flag, where: "Amount in [20.5, 330.5]"}
- {do: open, thing: "ADDRESSorder.html"}
- {do: fill_form, values: {Name: "{invoices[-1].Invoice}", Colour: Blue, Gift wrap: x, Note: ""}}
- {do: read_form, into: form}
- {do: submit, into: said}
- answer: "{sum(invoices.Amount)}; {form}; {said}"
"""


def page(numbers, link):
    return (
        f"<title>Invoices</title><table><tr><th>Invoice<th>Amount<th>{''.join(map(ROW.format, numbers))}</table>{link}"
    )


def test_rows_of_two_pages_are_read_and_acted_in_and_feed_a_form(stage, tmp_path):
    (tmp_path / "1.html").write_text(page(range(1, 32), "<a href=2.html>Next</a>"))
    (tmp_path / "2.html").write_text(page(range(32, 35), "<a href=1.html>Previous</a>"))
    (tmp_path / "order.html").write_text(FORM)
    with serving(tmp_path) as (address, received):
        stage.open(*DEVELOPED["web"].command, f"{address}order.html")
        step_of_a_form = stage.run_plan("- {do: read_list}")
        assert (step_of_a_form["outcome"], received) == ("unverified", [])
        run = stage.run_plan(f"- {{do: open, thing: '{address}1.html'}}{PLAN.replace('ADDRESS', address)}", "--yes")

    assert received == [{"id": "2"}, {"id": "33"}, {"name": "No. 34", "colour": "Blue", "wrap": "on"}], run["reason"]
    assert run["outcome"] == "verified", run["reason"]
    assert run["answer"].startswith("5967.00; Name: No. 34, Colour: Blue, Gift wrap: yes, Note: ; Thank you.")


@pytest.mark.slow
def test_a_programs_own_table_is_read_across_scrolling(stage):
    stage.open(sys.executable, Path(__file__).with_name("table_app.py"))
    run = stage.run_plan("- {do: read_list, into: rows}\n- answer: '{count(rows)} {sum(rows.Count)}'")
    assert (run["outcome"], run["answer"]) == ("verified", "60 1770")
