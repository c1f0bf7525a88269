import pytest

from desktop_agent.domain.cells import cell_kind


@pytest.mark.parametrize(
    ("text", "from_a_table", "told"),
    [
        *[(text, "number", "number") for text in ("0", "-3", "12.50", "0.005", "999999999999999")],
        *[(text, "text", "text") for text in ("00420", "3/4", "+44", "1e5", "1234567890123456", "Ann", "=", "٣", " 7")],
        *[(text, "text", "quantity") for text in ("2026-01-05", "5%", "12,5")],
        ("=1+1", "text", "formula"),
    ],
)
def test_only_the_persons_own_words_are_left_to_the_spreadsheet(text, from_a_table, told):
    assert (cell_kind(text, is_own=False), cell_kind(text, is_own=True)) == (from_a_table, told)
