"""What the spreadsheet plugin leaves of a file that it writes to."""

import subprocess
import zipfile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

from desktop_agent.plugin import ActionError
from desktop_agent_plugins.spreadsheets import append_row, read_cell, write_cell

SHEET = "xl/worksheets/sheet1.xml"
EXTENSION = b'<extLst><ext xmlns:x="urn:example" uri="{1}"><x:sparkline><x:f>B2:B3</x:f></x:sparkline></ext></extLst>'


def parts(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def file(tmp_path):
    book = Workbook()
    page = book.active
    for row in (["Name", "Amount"], ["Ada", 1], ["Bob", 2, None, '=A2&"!"'], [], ["Merged"]):
        page.append(row)
    page["A2"].font, page["F1"] = Font(bold=True), ArrayFormula("F1:F2", "=B2:B3*2")
    page.merge_cells("A5:B5")
    page.add_table(Table(displayName="People", ref="A1:B3"))
    (chart := BarChart()).add_data(Reference(page, 2, 1, 2, 3))
    page.add_chart(chart)
    book.save(path := tmp_path / "book.xlsx")
    content = parts(path) | {"customXml/item1.xml": b"<own/>"}
    content[SHEET] = content[SHEET].replace(b"</worksheet>", EXTENSION + b"</worksheet>")
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in content.items():
            archive.writestr(name, part)
    return path


@pytest.mark.filterwarnings("ignore:Unknown extension")
def test_extensions_charts_and_unknown_parts_are_kept(file):
    before = parts(file)
    for cell, value in (("A2", "007"), ("C3", "=1+1"), ("B4", " <&> ")):
        write_cell(file, cell, value)
        assert read_cell(file, cell) == value
    assert append_row(file, ["Cy", "3/4"]) == 6
    after = parts(file)
    assert {name for name in before if after[name] != before[name]} <= {SHEET, "xl/styles.xml", "xl/workbook.xml"}
    assert EXTENSION in after[SHEET]
    page = load_workbook(file).active
    assert (page["A2"].font.bold, page["A2"].number_format, page["D3"].value) == (True, "@", '=A2&"!"')


@pytest.mark.parametrize(("cell", "why"), [("B5", "merged"), ("F2", "other cells share"), ("B1", "heading of a table")])
def test_a_cell_that_others_depend_on_is_refused(file, cell, why):
    before = file.read_bytes()
    with pytest.raises(ActionError, match=why):
        write_cell(file, cell, "x")
    assert file.read_bytes() == before


def test_loose_quotes_in_a_text_file_are_not_lost(tmp_path):
    (file := tmp_path / "a.csv").write_text('name,town\n"Slim" Jim,Hull\n')
    with pytest.raises(ActionError, match="loose quotes"):
        write_cell(file, "B2", "York")


@pytest.mark.slow
def test_libreoffice_opens_the_file_and_works_out_its_formulas_anew(file, tmp_path):
    def converted(source, kind):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        subprocess.run(["soffice", profile, "--headless", "--convert-to", kind, "--outdir", tmp_path / kind, source])
        return tmp_path / kind / f"book.{kind}"

    saved = converted(file, "xlsx")
    assert read_cell(saved, "D3") == "Ada!"
    write_cell(saved, "A2", "007")
    assert "Bob,2,,007!" in converted(saved, "csv").read_text()
