import pytest

from desktop_agent.skills.lists.markup import read_page

TABLE = """<h2>Orders</h2><table><thead><tr><td>No<td>Who<td>Paid<td></thead>
<tr><td rowspan=2>007<td><b>A</b>da <a href=/a>Lee</a><td><input type=checkbox checked><td><button>Edit</button>
<tr><td colspan=2>Bo<br>Ray<tr hidden><td>gone</tr><tfoot><tr><td>Total<td>2</table>"""
CARDS = """<nav><ul><li>Home<li>Shop<li>Help</ul></nav><div>
<div class="card new"><h3>Lamp</h3><span class=unit-price>4 €</span><p>Stock: 7</p><button>Buy</button></div>
<div class=card><h3>Rug</h3><span class=unit-price>9 €</span></div></div>"""


@pytest.mark.parametrize(
    ("html", "heads", "rows"),
    [
        (
            TABLE,
            ("No", "Who", "Paid", "Column 4"),
            (("007", "Ada Lee", "yes", "Edit"), ("007", "Bo Ray", "Bo Ray", "")),
        ),
        (CARDS, ("Title", "Unit price", "Stock"), (("Lamp", "4 €", "7"), ("Rug", "9 €", ""))),
        ("<ol><li>tea<li>milk <i>and</i> honey</ol>", ("Column 1",), (("tea",), ("milk and honey",))),
    ],
)
def test_the_largest_list_is_read(html, heads, rows):
    found = read_page(html).lists[0]
    assert (found.heads, found.rows) == (heads, rows)
