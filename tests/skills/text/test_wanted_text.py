"""What each text skill makes of a text."""

import pytest

from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp
from desktop_agent.skills.definition import call
from tests.skills.text.rehearsing import rehearsed

LIST = "milk|rye bread|eggs|butter"
SETTINGS = '[main]|port = 80  # web|name = "a b"||[spare]|port=80|max_size: 3'
NOTES = "# A|one cat|## B|two cats||# C|cat"


def after(lines, do, /, **arguments):
    return rehearsed(lines.replace("|", "\n"), [call(do, **arguments)])[0].replace("\n", "|")


@pytest.mark.parametrize(
    ("before", "arguments", "expected"),
    [
        ("Cat, cats, category, bobcat, CAT", {}, "Dog, dogs, category, bobcat, CAT"),
        ("Cat, cats, cat", {"match": "exact_word"}, "Dog, cats, dog"),
        ("Cat, bobcat", {"match": "anywhere", "case": "exact"}, "Cat, bobdog"),
        ("Cat, CAT", {"case": "any"}, "dog, dog"),
        ("cat cat cat", {"which": "last"}, "cat cat dog"),
        ("cat cat cat", {"which": 2}, "cat dog cat"),
        ("cat|cat|a cat", {"lines": "2"}, "cat|dog|a cat"),
        ("cat|a cat", {"containing": "a"}, "cat|a dog"),
        (NOTES, {"section": "A"}, "# A|one dog|## B|two dogs||# C|cat"),
        ("the cat in the category", {"old": "the cat", "new": "a dog"}, "a dog in the category"),
        ("Cat and cat", {"new": "big cat"}, "Big cat and big cat"),
        ("5, 3.5, 55, 5.1", {"old": "5", "new": "6"}, "6, 3.5, 55, 5.1"),
        ("a{x}b", {"old": "{x}", "new": "C:\\1 $& "}, "aC:\\1 $& b"),
        ("黒猫が", {"old": "猫", "new": "犬"}, "黒犬が"),
        ("a|b|", {"old": "a\nb", "new": "c"}, "c|"),
    ],
)
def test_a_replacement(before, arguments, expected):
    assert after(before, "replace_text", **{"old": "cat", "new": "dog", **arguments}) == expected


@pytest.mark.parametrize("end", ["", "|"])
@pytest.mark.parametrize(
    ("do", "arguments", "expected"),
    [
        ("insert_lines", {"text": "tea"}, "milk|rye bread|eggs|butter|tea"),
        ("insert_lines", {"text": ["a", "b"], "before": "Egg"}, None),
        ("insert_lines", {"text": ["a", "b"], "before": "egg"}, "milk|rye bread|a|b|eggs|butter"),
        ("insert_lines", {"text": "tea", "at": "start"}, "tea|milk|rye bread|eggs|butter"),
        ("delete_lines", {"lines": "1, 3-last"}, "rye bread"),
        ("delete_lines", {"lines": "-2"}, "milk|rye bread|butter"),
        ("delete_lines", {"where": "len(text) < 5"}, "rye bread|butter"),
        ("delete_lines", {"containing": "ham"}, None),
        ("delete_lines", {"lines": "9"}, None),
        ("delete_lines", {}, None),
        ("move_lines", {"lines": "1", "to": "3"}, "rye bread|eggs|milk|butter"),
        ("move_lines", {"lines": "1-2", "to": "end"}, "eggs|butter|milk|rye bread"),
        ("move_lines", {"containing": "butter", "after": "milk"}, "milk|butter|rye bread|eggs"),
        ("sort_lines", {"lines": "2-last"}, "milk|butter|eggs|rye bread"),
        ("sort_lines", {"by": "number"}, None),
        ("change_lines", {"prefix": "- ", "lines": "1-2"}, "- milk|- rye bread|eggs|butter"),
        ("change_lines", {"text": "tea", "containing": "rye"}, "milk|tea|eggs|butter"),
        ("change_case", {"to": "title", "lines": "2"}, "milk|Rye Bread|eggs|butter"),
        ("change_case", {"to": "upper", "text": "rye"}, "milk|RYE bread|eggs|butter"),
        ("format_text", {"style": "bold", "text": "rye"}, None),
    ],
)
def test_lines_and_the_final_break(do, arguments, expected, end):
    if expected is None:
        with pytest.raises(GiveUp):
            after(LIST + end, do, **arguments)
    else:
        assert after(LIST + end, do, **arguments) == expected + end


def test_blanks_duplicates_and_numbers():
    assert after("b|| |a|b", "delete_lines", kind="blank") == "b|a|b"
    assert after("b|||a|b", "delete_lines", kind="duplicate") == "b|||a"
    assert after("x 10|y 9||Z -1", "sort_lines", by="number") == "Z -1|y 9||x 10"
    assert after("Zoe|Émile|adam", "sort_lines") == "adam|Émile|Zoe"
    assert after("straße", "change_case", to="upper") == "STRASSE"


@pytest.mark.parametrize(
    ("arguments", "old", "new"),
    [
        ({"key": "port", "section": "main"}, "port = 80", "port = 9"),
        ({"key": "port", "section": "[spare]"}, "port=80", "port=9"),
        ({"key": "name"}, '"a b"', '"9"'),
        ({"key": "max size"}, ": 3", ": 9"),
        ({"key": "retries", "section": "main", "add": True}, '"a b"', '"a b"|retries = 9'),
    ],
)
def test_a_key(arguments, old, new):
    assert after(SETTINGS, "set_key", value="9", **arguments) == SETTINGS.replace(old, new)


@pytest.mark.parametrize(
    ("do", "arguments"), [("set_key", {"key": "port", "value": "1"}), ("delete_lines", {"containing": "port"})]
)
def test_what_fits_twice_is_asked_about(do, arguments):
    with pytest.raises(GiveUp, match="fits 2 places") as refusal:
        after(SETTINGS, do, **arguments)

    assert refusal.value.outcome is Outcome.NEEDS_ANSWER


def test_reading_and_counting():
    def result(do, **arguments):
        return rehearsed(NOTES.replace("|", "\n"), [call(do, **arguments)])[1]

    assert result("read_text", section="B") == "two cats"
    assert [row["number"] for row in result("find_lines", containing="cat")] == [2, 4, 7]
    assert [result("count_text", text="CAT"), result("count_text", unit="lines"), result("count_text")] == [2, 7, 11]


@pytest.mark.parametrize(("old", "new"), [("true", "false"), ("Yes", "No"), ("1", "0"), ("on", "off"), ("loud", "off")])
def test_a_switch_keeps_the_files_own_words(old, new):
    assert after(f"debug = {old}", "set_key", key="debug", value="off") == f"debug = {new}"
