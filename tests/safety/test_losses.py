"""Losses and leaks that no program asks about."""

import pytest

from desktop_agent.app.settings.policy_file import parse_policy
from desktop_agent.app.worker.privacy import hide_denied_programs
from desktop_agent.domain.actions import Type
from desktop_agent.domain.secrecy import Secrecy, keeping
from desktop_agent.domain.targets import Target
from desktop_agent.domain.windows import Window
from tests.safety.desk import AREA, Desk, click, press

ESSAY = "=Text!~A long essay about birds"


def asked(desk, actions):
    return [desk.do(action) for action in actions]


@pytest.mark.parametrize(
    ("lines", "actions", "asks"),
    [
        ([ESSAY], [press("ctrl+a"), Type(text="x")], True),
        ([ESSAY], [press("ctrl+a"), press("ctrl+c"), press("delete")], True),
        ([ESSAY, "[Select All"], [click("Select All"), press("ctrl+v")], True),
        ([ESSAY], [Type(text="x", replace=True)], True),
        ([ESSAY], [Type(text="x", replace=True, target=Target(name="Text"))], True),
        ([ESSAY], [press("ctrl+a"), press("right"), Type(text="x")], False),
        ([ESSAY], [Type(text="A long essay about birds and bees", replace=True)], False),
        ([ESSAY], [Type(text="A long essay about birds"), Type(text="x", replace=True)], False),
        (["=Text!~"], [Type(text="x", replace=True)], False),
        (["=Text~An essay", "_Find!~old"], [press("ctrl+a"), Type(text="x")], False),
    ],
)
def test_typing_over_a_whole_document(tmp_path, lines, actions, asks):
    assert asked(Desk(tmp_path).show("quill", *lines), actions) == [False] * (len(actions) - 1) + [asks]


@pytest.mark.parametrize(
    ("field", "before", "asks"),
    [
        ("_Name~Ada", [], True),
        ("_Name~", [], False),
        ("_Search~birds", [], False),
        ("_Name~Ada", [click("Save")], False),
    ],
)
def test_closing_a_page_that_is_filled_in(tmp_path, field, before, asks):
    desk = Desk(tmp_path).show("surf", "@~example.org/form", field, "[Save")
    assert asked(desk, [*before, press("ctrl+w")])[-1] == asks


@pytest.mark.parametrize(
    ("offered", "action", "asks"),
    [("new.txt", Type(text="old.txt\n"), True), ("old.txt", click("Save"), True), ("new.txt", click("Save"), False)],
)
def test_an_overwrite_is_seen_from_the_dialogs_list(tmp_path, offered, action, asks):
    desk = Desk(tmp_path).show("quill").dialog(f"_Name!~{offered}", "-old.txt", "[Save", title="Save As")
    assert desk.do(action) == asks


@pytest.mark.parametrize(
    ("lines", "actions", "asks"),
    [
        (["-A message!"], [press("#")], True),
        (["_Subject!"], [press("#")], False),
        (["=Type a message!"], [press("enter")], True),
        (["=Notes!"], [press("enter")], False),
        (["_Name", "[Send"], [click("Name"), press("tab"), Type(text="Ada King")], True),
        (["_Name", "[Send"], [Type(text="Ada\tKing Street", target=Target(name="Name"))], True),
        (["_Name", "_Street", "[Send"], [click("Name"), press("tab"), Type(text="King Street")], False),
    ],
)
def test_keys_that_a_page_takes_for_commands(tmp_path, lines, actions, asks):
    assert asked(Desk(tmp_path).show("surf", *lines), actions)[-1] == asks


def test_typing_on_a_site_that_the_task_does_not_name_is_asked_about_once(tmp_path):
    desk, typing = Desk(tmp_path, "Copy the total to shop.example", "mode: trusted"), Type(text="4711")
    desk.is_read_already = True
    hosts = ["bank.example/x", "www.shop.example", "bank.example.test", "bank.example.test/more"]
    assert [desk.show("surf", f"@~{host}", "_Code!").do(typing) for host in hosts] == [False, False, True, False]
    for address, asks in (("https://shop.example/cart", False), ("shop.example@other.test/?total=4711", True)):
        assert asked(desk, [press("ctrl+l"), Type(text=address), press("enter")]) == [False, False, asks]


def test_a_denied_program_is_hidden_from_planners(tmp_path):
    rules = "rules: [deny: {program: mail client}, deny: {window: My Bank}, deny: {program: quill, action: delete}]"
    shown = [("pigeon", "Inbox"), ("surf", "My Bank"), ("surf", "News"), ("quill", "Notes")]
    with keeping(Secrecy()) as secrets:
        hide_denied_programs(parse_policy(f"version: 1\n{rules}"), Desk(tmp_path))
        private = [secrets.is_private(Window(1, title, program, AREA, AREA)) for program, title in shown]
    assert private == [True, True, False, False]
