"""An approval holds only for what was shown."""

import pytest

from desktop_agent.domain.actions import Type
from desktop_agent.domain.errors import Halt
from tests.safety.desk import Desk, click, press


@pytest.mark.parametrize(
    ("before", "after", "action", "questions"),
    [
        (["Ada|[Delete", "Bob"], ["Bob|[Delete", "Ada"], click("Delete"), 2),
        (["Total 10.00", "[Pay"], ["Total 990.00", "[Pay"], click("Pay"), 2),
        (["-a.txt*", "-b.txt*", "-c.txt"], ["-a.txt*", "-b.txt", "-c.txt*"], press("delete"), 2),
        (["It is 10:15:01", "Ada|[Delete"], ["It is 10:15:09", "Ada|[Delete"], click("Delete"), 1),
    ],
)
def test_a_target_that_changed_during_the_question_is_asked_about_again(tmp_path, before, after, action, questions):
    desk = Desk(tmp_path).show("shelf", *before)
    desk.changes = [after]
    desk.do(action)
    assert len(desk.questions) == questions


def test_a_target_that_keeps_changing_is_not_pressed(tmp_path):
    desk = Desk(tmp_path).show("surf", "Price 10|[Buy")
    desk.changes = [[f"Price {price}|[Buy"] for price in range(11, 30)]
    with pytest.raises(Halt, match="changed each time"):
        desk.do(click("Buy"))


@pytest.mark.parametrize(
    ("label", "question", "answer", "asks"),
    [
        ("Delete", 'Delete "a.txt"?', "Yes", False),
        ("Delete", "This cannot be undone.", "OK", False),
        ("Delete", 'Delete "b.txt"?', "Yes", True),
        ("Delete", "Delete these 300 files?", "Yes", True),
        ("Delete", "Also delete the backups?", "Yes", True),
        ("Delete", "Delete the file?", "Yes to All", True),
        ("Delete", "Your membership will end today.", "OK", True),
        ("Move to Trash", "The file cannot be moved. Delete it permanently?", "Yes", True),
        ("Pay", "Your card will be charged $25.", "OK", False),
        ("Pay", "Your card will be charged $2500.", "OK", True),
        ("Revoke key", "Revoke this key?", "Yes", False),
        ("Revoke key", "Ban this member?", "Yes", True),
    ],
)
def test_a_confirmation_is_covered_only_if_it_says_nothing_new(tmp_path, label, question, answer, asks):
    desk = Desk(tmp_path).show("shelf", "-a.txt*", "-b.txt", "$25", f"[{label}")
    assert desk.do(click(label))
    assert desk.dialog(question, f"[{answer}").do(click(answer)) == asks


def test_a_page_that_asks_about_another_row_is_not_covered(tmp_path):
    for name, asks in (("Ada", False), ("Bob", True)):
        desk = Desk(tmp_path).show("surf", "Ada|[Delete", "Bob")
        desk.do(click("Delete"))
        assert desk.show("surf", f"Really delete {name}?", "[OK").do(click("OK")) == asks


def test_only_one_confirmation_is_covered(tmp_path):
    desk = Desk(tmp_path).show("shelf", "[Delete")
    desk.do(click("Delete"))
    assert [desk.dialog("Delete the file?", "[Yes").do(click("Yes")) for _ in range(2)] == [False, True]


def test_the_whole_command_is_shown(tmp_path):
    desk, command = Desk(tmp_path).show("xterm"), "echo " + "harmless " * 20 + "; touch the-end"
    desk.do(Type(text=f"{command}\n"))
    desk.do(Type(text=command))
    desk.do(press("enter"))
    assert [command in question.text for question in desk.questions] == [True, True]


def test_a_rule_that_allows_one_deed_does_not_hide_the_planners_reason(tmp_path):
    desk = Desk(tmp_path, policy="rules: [allow: {program: surf, action: send}]").show("surf", "[Send")
    assert desk.do(click("Send"), risk="This pays the invoice") and "pays" in desk.questions[0].text
