"""The values are published test numbers, or made up."""

import numpy as np
import pytest

from desktop_agent.domain.frames import Frame
from desktop_agent.domain.geometry import Rect
from desktop_agent.domain.secrecy import Secrecy, keeping
from desktop_agent.domain.sensitive import sensitive_in
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import quoted
from desktop_agent.perception.privacy import marked_private


@pytest.mark.parametrize(
    "value",
    [
        "4111111111111111", "5555 5555 5555 4444", "3782-822463-10005", "6011 1111 1111 1117",
        "GB82 WEST 1234 5698 7654 32", "nl91abna0417164300", "FR14 2004 1010 0505 0001 3M02 606",
        "AKIA" + "IOSFODNN7EXAMPLE", "sk-proj-" + "a1B2" * 12, "xoxb-" + "123456789012-" + "a1b2" * 6,
        "https://ada:pa55word@example.org/x",
    ],
)  # fmt: skip
@pytest.mark.parametrize("text", ["{}", 'Type "{}".', "Use {} and save", "Row 12 {} 12/31"])
def test_it_is_found_among_other_words(value, text):
    assert sensitive_in(text.format(value)) == (value,)


@pytest.mark.parametrize(
    "text",
    [
        "4111111111111112", "1234567812345670", "9780306406157", "+49 30 1234 5678 9012", "0.4111111111111111",
        "DE89 3704 0044 0532 0130 01", "/home/ada/reports/2031-02-03_final.xlsx", "192.0.2.17 or 8.8.4.4",
        "3f2504e0-4f89-11d3-9a0c-0305e82c3301", "INV-2031-000417-RETURNED",
    ],
)  # fmt: skip
def test_other_numbers_and_names_are_not(text):
    assert sensitive_in(text) == ()


def test_one_that_is_only_read_is_shown_to_the_person_and_not_stored():
    secrets, text = Secrecy(), "The account that the invoice names is GB82 WEST 1234 5698 7654 32"
    assert secrets.redact(text).endswith("is [hidden 1]") and secrets.without_secrets(text) == text
    assert secrets.redact(quoted(text)).endswith('is [hidden 1]…"')


def test_a_private_window_with_no_known_place_blanks_the_whole_frame():
    whole = Rect(0, 0, 40, 30)
    editor = Window(1, "Notes", "editor", whole, whole, has_place=False)
    vault = Window(2, "Vault", "keepass", whole, whole, minimized=True, has_place=False)
    frame, windows = Frame(np.zeros((30, 40, 3), np.uint8), whole), type("NoPopups", (), {"popups": tuple})
    with keeping(Secrecy(["keepass"])):
        assert marked_private(frame, editor, [[editor]], windows).private == ()
        assert marked_private(frame, editor, [[editor, vault]], windows).private == (frame.bounds,)


def test_words_that_touch_a_number_do_not_hide_it():
    assert sensitive_in("Paid4111111111111111toNL91ABNA0417164300today") == ("NL91ABNA0417164300", "4111111111111111")
