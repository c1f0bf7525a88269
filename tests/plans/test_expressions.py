from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_agent.expressions import expression
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.templates import escaped, filled
from desktop_agent.expressions.values import Cell, ExpressionError, Table, as_text

STAFF = Table.of(
    ["Name", "Team", "Hourly rate", "Since", "Code"],
    [
        ["Ada", "Sales", "12.50", "2019-03-01", "007"],
        ["Bo", "sales ", Cell("1.200,00 €", Decimal(1200)), Cell("02.01.2024", date(2024, 1, 2)), "7"],
        ["Cy", "Support", "", "", "__import__('os')"],
        ["Di", "Support", "n/a", "2030-01-01", "{1 + 1}"],
    ],
    first_number=2,
)


def value(text):
    return as_text(Expression(text, {"staff": STAFF, "team": "Support"}).value())


def names_where(text):
    return [row["name"] for row in Expression(text, {"team": "Support"}).select(STAFF)]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("0.1 + 0.2", "0.3"),
        ("round(2.675, 2)", "2.68"),
        ("1 / 3", "0.333333333333333"),
        ("100 / 0.5", "200"),
        ("floor(400000 / 365)", "1095"),
        ("round(staff[0].`Hourly rate` * 1.05, 2)", "13.13"),
        ("sum([p.hourly_rate for p in staff if p.Team == 'SALES'])", "1212.50"),
        ("staff[1].Since + 30", "2024-02-01"),
        ("staff[1].Since.year", "2024"),
        ("', '.join(staff.Name[:2]).upper()", "ADA, BO"),
        ("count(staff.Since)", "3"),
        ("last(sorted(staff[:2], 'Hourly rate')).Name", "Bo"),
        ("date('26.07.2031', 'dmy')", "2031-07-26"),
        ("staff[2].Code", "__import__('os')"),
    ],
)
def test_values(text, result):
    assert value(text) == result


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Team == 'Sales'", ["Ada", "Bo"]),
        ("Team == team", ["Cy", "Di"]),
        ("Team == {team}", ["Cy", "Di"]),
        ("`Hourly rate` < 100", ["Ada"]),
        ("Since >= '2020-01-01'", ["Bo", "Di"]),
        ("Code == '007'", ["Ada"]),
        ("empty(Since)", ["Cy"]),
        ("Since == max(table.Since)", ["Di"]),
        ("Name in ['bo', 'cy'] and row_number(row) > 3", ["Cy"]),
    ],
)
def test_conditions(text, names):
    assert names_where(text) == names


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Team = 'Sales'", "compare with =="),
        ("false and Tema == 1", 'no column "Tema"'),
        ("Team == '{team}'", "no quotes and no braces"),
        ("`Hourly rate` * 2 > 1", "in row 4: an empty value is no number"),
        ("Code > '2020-01-01'", "cannot compare"),
        ("Name.__class__", "no row, table or date"),
        ("open('x')", 'no function "open"'),
        ("(lambda: 1)()", "no function"),
        ("9 ** 9 ** 9 ** 9", "cannot be worked out"),
    ],
)
def test_a_mistake_names_its_cause(text, said):
    with pytest.raises(ExpressionError, match=said):
        names_where(text)


def test_an_endless_expression_is_cut_off(monkeypatch):
    monkeypatch.setattr(expression, "TIME_LIMIT_S", 0.05)
    with pytest.raises(ExpressionError, match="takes more than"):
        value("[a * b for a in range(1000) for b in range(1000)]")


def test_the_locale_settles_a_number_that_could_be_either(monkeypatch):
    monkeypatch.setenv("LC_NUMERIC", "de_DE.UTF-8")
    assert (value("'1.234' * 1"), value("'1,234' * 1"), value("'1.25' * 1")) == ("1234", "1.234", "1.25")
    monkeypatch.setenv("LC_NUMERIC", "en_GB.UTF-8")
    assert (value("'1.234' * 1"), value("'1,234' * 1")) == ("1.234", "1234")


def test_what_was_read_is_never_worked_out():
    assert filled("Code: {person.Code}", {"person": STAFF[3]}) == "Code: {1 + 1}"
    assert filled("{staff}", {"staff": STAFF}) is STAFF


@given(st.text("{}ab "))
def test_escaped_text_comes_back_as_it_was(text):
    assert filled(escaped(text), {}) == text
