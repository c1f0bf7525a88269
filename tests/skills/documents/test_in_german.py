"""Saving and exporting where no dialog is in English."""

import openpyxl
import pytest

from desktop_agent.api import Agent
from tests.skills.documents.office import open_in_office


@pytest.mark.slow
@pytest.mark.parametrize("accessibility", [True, False])
def test_a_workbook_is_saved_and_exported(stage, accessibility):
    book = openpyxl.Workbook()
    book.active.append(["Ann", 1])
    book.create_sheet("Other").append(["Bob", 2])
    book.save(stage.home / "book.xlsx")
    (stage.home / "old.xlsx").write_text("old")
    open_in_office(stage, "book.xlsx", in_german=True)

    with Agent(environment=stage.environment, accessibility=accessibility) as agent:
        harmless = agent.run_plan([{"do": "save"}, {"do": "export"}, {"do": "export", "format": "csv"}])
    with Agent(environment=stage.environment, accessibility=accessibility, approve=True) as agent:
        overwriting = agent.run_plan([{"do": "save", "path": "old.xlsx"}])

    assert (harmless.outcome, overwriting.outcome) == ("verified", "verified"), (harmless.reason, overwriting.reason)
    assert (stage.home / "book.pdf").read_bytes().count(b"/Type/Page/") == 2
    assert (stage.home / "book.csv").read_text() == "Ann,1\n"
    assert openpyxl.load_workbook(stage.home / "old.xlsx")["Other"]["A1"].value == "Bob"
