from dataclasses import replace
from datetime import date, datetime, time, timedelta

import pytest
from openpyxl import Workbook
from python_calamine import CalamineWorkbook

from benchmarks.tasks.workbooks import workbook
from desktop_agent.domain.errors import BadInput
from desktop_agent.routines.tables.entries import entries_of
from desktop_agent.routines.tables.journal import Journal
from desktop_agent.routines.tables.notes import RowNote
from desktop_agent.routines.tables.number_formats import shown
from desktop_agent.routines.tables.reading import read_table
from desktop_agent.routines.tables.results import results_file

PLAIN = "full_name,email\nJürgen Müller,007\nRenée,=1+1\n"
VALUES = [{"full_name": "Jürgen Müller", "email": "007"}, {"full_name": "Renée", "email": "=1+1"}]


@pytest.fixture
def entries(routine, tmp_path):
    def read(content, **options):
        (tmp_path / "table").write_bytes(content if isinstance(content, bytes) else content.encode())
        return entries_of(read_table(tmp_path / "table", list(routine.parameters), **options), routine, {})

    return read


def _xlsx(tmp_path, *sheets):
    book = Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    return (tmp_path / "book.xlsx").read_bytes()


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.replace(",", separator) for separator in (",", ";", "\t", "|", ", ")),
        *(PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        *(PLAIN.replace("\n", ending) for ending in ("\r\n", "\r", "\n\n", "\n,\n", ",\n")),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "Contacts, March\n\nEmail\n" + PLAIN,
        PLAIN.replace("full_name,email", " Full Name ,E-Mail"),
        PLAIN.replace("007", '="007"'),
        workbook(
            {"Notes": [["Nothing"]], "People": [["Title"], [""], *(line.split(",") for line in PLAIN.split("\n"))]}
        ),
    ],
    ids=lambda content: "",
)
def test_tables_as_people_save_them(entries, content):
    assert [entry.values for entry in entries(content)] == VALUES


def test_cyrillic_from_windows(entries):
    assert (
        entries("full_name\nИван Петров\nМария Смирнова\n".encode("cp1251"))[1].values["full_name"] == "Мария Смирнова"
    )


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (7, "00000", "00007"),
        (0.1 + 0.2, "General", "0.3"),
        (4915112345678, "General", "4915112345678"),
        (1234.5, "#,##0.00", "1,234.50"),
        (-2.675, '0.00" kg"', "-2.68 kg"),
        (-5, "[$€-407]#,##0;[Red](#,##0)", "(5)"),
        (0.125, "0.0%", "12.5%"),
        (5551234, "000-0000", "555-1234"),
        (date(2031, 2, 3), "DD.MM.YYYY", "03.02.2031"),
        (date(2031, 2, 3), r"yyyy\-mm\-dd", "2031-02-03"),
        (datetime(2031, 2, 3, 14, 5), "m/d/yy h:mm AM/PM", "2/3/31 2:05 PM"),
        (date(2031, 2, 3), "[$-409]d mmm yyyy;@", "3 Feb 2031"),
        (time(9, 5), "hh:mm", "09:05"),
        (True, "General", "TRUE"),
        (-0.00001, "General", "-0.00001"),
        (-5, 'General" kg"', "-5 kg"),
        (4915112345678, "@", "4915112345678"),
        (0, '0.00;-0.00;"-"', "-"),
        (7654321, '0.0,,"M"', "7.7M"),
        (2025550143, "[<=9999999]###-####;(###) ###-####", "(202) 555-0143"),
        (1.25, "# ?/?", "1 1/4"),
        (timedelta(hours=26, minutes=1), "[h]:mm", "26:01"),
        (date(2031, 10, 3), "[$-40C]d mmmm yyyy", "3 octobre 2031"),
    ],
)
def test_cells_are_read_as_shown(value, code, text, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    assert shown(value, code) == text


def test_numbers_and_the_standard_date_follow_the_region(monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert shown(1234.5, '#,##0.00" Stk."') == "1.234,50 Stk."
    assert shown(0.5, "General") == "0,5"
    assert shown(date(2031, 2, 3), "mm-dd-yy") == "03.02.2031"


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_sheet_with_merged_cells_a_filter_and_a_sum(samples, suffix, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    table = read_table(samples / f"orders.{suffix}", ["who", "town"])
    assert table.header == ("Who", "Town", "Code", "Day", "Amount")
    assert table.rows == (
        (4, ["Ines  Roy", "Lille", "00731", "03.02.2031", "10.50"]),
        (5, ["Olaf", "Lille", "00007", "04.02.2031", "2.00"]),
        (7, ["Uma", "Graz", "00042", "06.02.2031", "1,000.00"]),
    )
    assert (table.hidden, table.sums) == ((6,), (8,))


@pytest.mark.parametrize(
    ("rows", "names", "sums"),
    [
        ('"Slim" Jim,a\n3" nail,b\n"Doe, ""J""" ,c', ['"Slim" Jim', '3" nail', 'Doe, "J"'], ()),
        ("Esso,Kiel\nTotal,Nice", ["Esso", "Total"], ()),
        ("a,1\nTotal,7\nb,3", ["a", "Total", "b"], ()),
        ("a,1\nb,2\nc,3", ["a", "b", "c"], ()),
        ("a,5\nb,6\nTotal North,11\nc,2\nSubtotal,2\nGrand total,13", ["a", "b", "c"], (4, 6, 7)),
        ('a,"1.000,50 €"\nb,"2,00 €"\n,"1.002,50 €"', ["a", "b"], (4,)),
        ("a,x\n\nb,y\nc,z", ["a", "b", "c"], ()),
    ],
)
def test_records_are_kept_and_sums_are_named(tmp_path, rows, names, sums):
    (path := tmp_path / "table.csv").write_text(f"name,value\n{rows}\n", "utf-8")
    table = read_table(path, ["name"])
    assert ([cells[0] for _, cells in table.rows], table.sums) == (names, sums)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("full_name,email\n", "no rows"),
        ("who,where\na,b\n", "no header that names"),
        ("full_name,emial\na,b\n", 'no column for "email"'),
        ("full_name,email,Email\na,b,c\n", "two columns"),
        (PLAIN + "Doe, Jane,x\n", "line 4: it has more cells"),
        (PLAIN + '"Doe,x\nEve,y\n', "line 4: a quote is never closed"),
        (PLAIN + '"two\nlines",x\n', "line 4: the value of .* line break"),
        (PLAIN + "Eve,#N/A\n", "line 4: a formula gives"),
        (PLAIN + "Total,12.5\n", "line 4: this looks like a total"),
        ("full_name,email\n,(kg)\na,b\n", "line 2: this looks like units"),
        ("full_name,email\na,4\nb,5\nc,8\nYhteensä,17\n", "line 5: this looks like a total"),
        ("full_name,email\na,b\nc,d\n\nItem,Price\nGlue,4\n", "line 5: this looks like a note or a second table"),
        ("full_name,email\na,b\nc,d\n\nPrinted on 3 May,\n", "line 5: this looks like a note"),
        (b"PK\x03\x04broken", "damaged"),
        (b"\xd0\xcf\x11\xe0", "save it as xlsx"),
    ],
)
def test_the_whole_table_is_checked(entries, content, message):
    with pytest.raises(BadInput, match=message):
        entries(content)


def test_sheets_and_formulas_are_not_guessed_at(entries, tmp_path):
    book = _xlsx(tmp_path, [["Email"], [12]], [["Email"], ["=1+1"]])
    with pytest.raises(BadInput, match="--sheet"):
        entries(book)
    assert entries(book, sheet="Sheet")[0].values == {"email": "12"}
    with pytest.raises(BadInput, match="UNCALCULATED"):
        entries(book, sheet="Sheet1")


def test_results_keep_text_as_text(entries, tmp_path):
    rows = entries(PLAIN)
    notes = [RowNote(key=row.key, line=row.line, outcome="verified", read={"total": "=2+2"}) for row in rows]
    for name in ("results.xlsx", "results.csv"):
        (path := tmp_path / name).write_bytes(results_file(path.suffix, ["full_name", "email"], rows, notes))
    cells = CalamineWorkbook.from_path(tmp_path / "results.xlsx").get_sheet_by_index(0).to_python()
    assert [row[2:5] for row in cells[1:]] == [["007", "=2+2", "verified"], ["=1+1", "=2+2", "verified"]]
    assert '"\'=1+1","\'=2+2"' in (tmp_path / "results.csv").read_text()


@pytest.mark.parametrize(("version", "second"), [(1, "check"), (2, "rejected")])
def test_a_journal_of_each_version_cut_off_by_a_crash(entries, samples, version, second):
    rows = [replace(row, key=f"{row.values['email']}-1") for row in entries("email\na\nb\nc\n")]
    notes = Journal(samples / f"journal_v{version}.jsonl").notes_for(rows)
    assert [note.outcome for note in notes] == ["verified", second, "not_started"]
    assert (notes[0].run, notes[0].read) == ("20260101-090000-ab12", {"total": "7"})


def test_a_note_beside_the_table_is_no_row(entries, tmp_path):
    note = [None, None, "Checked in May"]
    book = _xlsx(tmp_path, [["Email"], note, ["a@example.org"], note])
    assert [entry.values for entry in entries(book)] == [{"email": "a@example.org"}]
