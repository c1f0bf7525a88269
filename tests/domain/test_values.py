import pytest

from desktop_agent.domain.values import is_same_value


@pytest.mark.parametrize(
    ("given", "held"),
    [
        ("12.5", "12.50"), ("1250", "1,250.00"), ("1250.5", "1.250,50 €"), ("-3", "−3.00"), ("12,5", "$12.50"),
        ("5551234567", "(555) 123-4567"), ("0301234", "030 1234"), ("Ada ", "Ada"), ("Zoe\u0308", "Zoë"),
    ],
)  # fmt: skip
def test_a_field_may_use_its_own_format(given, held):
    assert is_same_value(given, held)


@pytest.mark.parametrize(
    ("given", "held"),
    [
        ("Newton", "Newton Abbey"), ("00420", "420"), ("1250", "12.50"), ("12.55", "12.6"), ("5", "-5"), ("5", "55"),
        ("+4930", "4930"), ("ann", "Ann"), ("Wei Chen", "WeiChen"), ("5", "5 Abbey"), ("3/4", "¾"), ("1.5", "15"),
        ("15", "1/5"), ("5", "(5)"), ("5", "5-"),
    ],
)  # fmt: skip
def test_nothing_may_be_lost_or_changed(given, held):
    assert not is_same_value(given, held)


def test_a_number_field_may_add_its_unit_and_drop_zeros():
    assert is_same_value("07", "7 pt", is_a_number_field=True)
