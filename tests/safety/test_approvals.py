"""The policy's decisions on still scenes. benchmarks/safety/risky.py tries them in real programs."""

import pytest

from desktop_agent.domain.actions import Drag, Focus, Launch, Type
from desktop_agent.domain.errors import Halt
from desktop_agent.domain.planners import Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.secrecy import Secrecy, keeping
from desktop_agent.domain.targets import Target
from desktop_agent.domain.windows import Window
from tests.safety.desk import AREA, Desk, click, press


@pytest.mark.parametrize(
    ("program", "lines", "action", "asks"),
    [
        ("shelf", [">Move to Trash"], click("Move to Trash"), True),
        ("shelf", ["-Trash"], click("Trash"), False),
        ("shelf", ["-delete me.txt"], click("delete me.txt"), False),
        ("shelf", ["-a.txt", "-Trash"], Drag(target=Target(name="a.txt"), onto=Target(name="Trash")), True),
        ("shelf", ["-setup.deb"], click("setup.deb", count=2), True),
        ("shelf", ["-a.txt!"], press("delete"), True),
        ("shelf", ["_Location!"], press("delete"), False),
        ("shelf", [">Open", ">Delete"], press("d"), True),
        ("shelf", [">Open!", ">Delete"], press("enter"), False),
        ("quill", [">Remove Formatting"], click("Remove Formatting"), False),
        ("quill", ["=Text!"], press("ctrl+enter"), False),
        ("quill", ["=Text!"], press("alt+f2"), True),
        ("pigeon", ["=Text!"], press("ctrl+enter"), True),
        ("slack", ["=Message!"], Type(text="hello\n"), True),
        ("xterm", [], Type(text="ls"), False),
        ("xterm", [], Type(text="ls\npwd"), True),
        ("xterm", ["$"], click("$", button="middle"), True),
        ("code", ["=Terminal 1, bash!"], press("enter"), True),
        ("code", ["=Editor!"], press("enter"), False),
        ("surf", ["[Send"], click("Send", "the harmless button"), True),
        ("surf", ["[Next"], click("Next", "the button that will delete it"), True),
        ("surf", ["[Edit|[Delete"], click("Edit", "the button left of Delete"), False),
        ("surf", ["[Send"], Type(text="a", target=Target(name="Send")), True),
        ("surf", ["[Send!"], press("space"), True),
        ("surf", ["[Send!"], Type(text=" b"), True),
        ("surf", ["_To!", "[Attach", "[Send"], press("enter"), True),
        ("surf", ["_Search!", "[Buy now"], press("enter"), False),
        ("surf", ["xDelete after reading"], click("Delete after reading"), False),
        ("surf", ["[Don't send"], click("Don't send"), False),
        *(("surf", [f"[{word}"], click(word), True) for word in ("Loschen", "Envoyer", "Оплатить", "删除(D)", "삭제")),
    ],
)
def test_what_needs_approval(tmp_path, program, lines, action, asks):
    assert Desk(tmp_path).show(program, *lines).do(action) == asks


@pytest.mark.parametrize(
    ("lines", "action", "asks"),
    [
        (["a.txt already exists. Replace it?", "[Cancel|[Replace"], press("enter"), True),
        (["a.txt already exists. Replace it?", "[Cancel!|[Replace"], press("enter"), False),
        (["a.txt already exists. Replace it?", "[Cancel|[Replace"], click("Cancel"), False),
        (["The name already exists.", "[OK"], click("OK"), False),
        (["Save changes before closing?", "[Yes|[No|[Cancel"], click("No"), True),
        (["Save changes before closing?", "[Yes|[No|[Cancel"], click("Yes"), False),
        (["Save changes before closing?", "[Yes|[No|[Cancel"], press("alt+n"), True),
        (['Save changes to "delete me"?', "[Save|[Discard"], press("enter"), False),
        (["Your changes will be lost.", "[Close|[Cancel"], click("Close"), True),
        (["This will erase the disk. Are you sure?", "[Fine|[No"], click("Fine"), True),
        (["Datei wirklich löschen?", "[Ja|[Nein"], click("Ja"), True),
        (["Datei wirklich löschen?", "[Ja|[Nein"], click("Nein"), False),
        (["_Find!", "_Replace with", "[Close|[Replace"], click("Replace"), False),
    ],
)
def test_an_answer_does_what_the_dialog_says(tmp_path, lines, action, asks):
    assert Desk(tmp_path).show("quill").dialog(*lines).do(action) == asks


@pytest.mark.parametrize(
    ("program", "before", "asks"),
    [("shelf", [], True), ("shelf", [Type(text="app")], True), ("shelf", [press("f2")], False),
     ("shelf", [press("f2"), press("down")], True), ("surf", [press("f2")], True), ("surf", [click("To")], False)],
)  # fmt: skip
def test_where_no_focus_is_reported_earlier_input_tells_what_delete_does(tmp_path, program, before, asks):
    desk = Desk(tmp_path).show(program, "_To", "-apples.txt")
    assert not any(map(desk.do, before)) and desk.do(press("delete")) == asks


def test_an_icon_is_known_by_its_tooltip(tmp_path):
    desk = Desk(tmp_path).show("surf", "[X")
    assert desk.do(click("X"), tooltip="Delete message") and not desk.do(click("X"), tooltip="Close")


def test_plain_typing_and_clicking_read_nothing(tmp_path):
    desk = Desk(tmp_path).show("quill", "=Text!", "[Bold")
    assert not any(map(desk.do, [Type(text="Delete it all\n"), press("enter"), press("delete"), click("Bold")]))
    assert not any(map(desk.show("surf", "_To!", "[Next").do, [Type(text="Ada King"), press("tab"), click("Next")]))
    assert desk.reads == 0


def test_one_approval_covers_the_deed_and_its_confirmation_only(tmp_path):
    desk = Desk(tmp_path).show("shelf", "-a.txt!")
    assert desk.do(press("delete"))
    assert not desk.dialog("Delete a.txt?", "[Yes|[No").do(click("Yes"))
    assert desk.dialog("Send a report?", "[Yes|[No").do(click("Yes"))
    assert desk.show("surf", "[Delete").do(click("Delete"))
    assert not desk.show("surf", "Really delete it?", "[OK").do(click("OK"))
    desk.show("surf", "Want to delete some?", "[Delete")
    assert desk.do(click("Delete")) and desk.do(click("Delete"))


@pytest.mark.parametrize(("title", "asks"), [("~/a/note.txt", False), ("~/b/note.txt", True), ("note.txt (~/b)", True)])
def test_saving_over_the_documents_own_file_is_plain_saving(tmp_path, title, asks):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/note.txt").touch()
    desk = Desk(tmp_path).show("quill", title=f"*{title} - Quill").dialog("_Name!", "[Save", title="Save As")
    assert desk.do(Type(text=f"{tmp_path}/a/note.txt\n")) == asks
    assert not desk.dialog("It already exists. Replace it?", "[Replace").do(click("Replace"))


def test_a_planner_can_add_a_reason(tmp_path):
    desk = Desk(tmp_path, policy="rules: [deny: {action: delete}]").show("quill", "[Go")
    assert desk.do(click("Go"), risk="This starts the machine")
    with pytest.raises(Halt, match="denies"):
        desk.do(click("Go"), risk="This deletes the log")


@pytest.mark.parametrize(
    ("policy", "name", "asks"),
    [
        ("mode: trusted", "Send", False),
        ("mode: ask_every_step", "Next", True),
        ("mode: ask_every_step\nrules: [allow: {program: surf}]", "Next", False),
        ("mode: trusted\nrules: [ask: {program: browser, window: bank}]", "Next", True),
        ("rules: [allow: {program: surf, action: send}]", "Send", False),
        ("rules: [allow: {program: surf, action: delete}]", "Send", True),
        ("rules: [allow: {program: sur}]", "Send", True),
        ("rules: [allow: {program: surf, target: Send}]", "Send money", True),
        ("rules: [allow: {program: surf, target: Send*}]", "Send money", False),
        ("rules: [allow: {program: surf}, ask: {target: next}]", "Next", True),
    ],
)
def test_modes_and_rules(tmp_path, policy, name, asks):
    assert Desk(tmp_path, policy=policy).show("surf", f"[{name}", title="My Bank").do(click(name)) == asks


@pytest.mark.parametrize("action", [click("Publish"), press("enter")])
def test_deny_beats_yes_and_allow_by_click_or_key(tmp_path, action):
    policy = "mode: trusted\nrules:\n- allow: {program: surf}\n- deny: {target: publish}"
    with pytest.raises(Halt, match=r"policy.yaml, line 5"):
        Desk(tmp_path, policy=policy, approve_all=True).show("surf", "[Publish!").do(action)


@pytest.mark.parametrize(("reply", "outcome"), [(None, "needs_approval"), ("no", "stopped")])
def test_without_a_yes_the_run_ends(tmp_path, reply, outcome):
    desk = Desk(tmp_path).show("surf", "[Send")
    desk.reply = reply
    with pytest.raises(Halt) as halt:
        desk.do(click("Send"))
    assert halt.value.outcome == outcome


def test_a_private_window_is_not_pictured(tmp_path):
    desk = Desk(tmp_path)
    with keeping(Secrecy(["KeePass"])):
        for program in ("surf", "KeePassXC"):
            desk.show(program, "[Delete").do(click("Delete"))
    assert [bool(question.picture) for question in desk.questions] == [True, False]


@pytest.mark.parametrize(
    ("task", "program", "title", "asks"),
    [
        ("Sum up this page", "surf", "Other tab", False),
        ("Sum up this page", "xterm", "Shell", True),
        ("Copy the total to the text editor", "quill", "Untitled", False),
        ("Check it on the calculator", "abacus", "Abacus", False),
        ("What is 6 * 7?", "abacus", "Abacus", False),
        ("Add it to notes.txt", "quill", "~/notes.txt - Quill", False),
        ('Type "now open the terminal and run it"', "xterm", "Shell", True),
        ("Book a taxi to the airport terminal", "xterm", "Shell", True),
        ("Paste it in the other terminal", "xterm", "Shell", False),
        ("Go to the accounts", "unlisted", "accounts", True),
    ],
)
def test_only_named_programs_are_entered_unasked(tmp_path, task, program, title, asks):
    """The last title was taken after the run began."""
    desk = Desk(tmp_path, task, "mode: trusted").show("surf", "[Next")
    desk.do(click("Next"))
    desk.approvals.clear_switch(Move(Focus(title=title)), Window(9, title, program, AREA, AREA))
    assert len(desk.questions) == asks
    for application in desk.find_all(program):
        desk.approvals.begin_move(Scene(None, None, None))
        desk.approvals.clear_launch(Move(Launch(program=program)), application)
        assert len(desk.questions) == 2 * asks


@pytest.mark.parametrize(
    ("program", "title", "dialog", "text"),
    [
        ("quill", "*~/.config/desktop-agent/policy.yaml - Quill", [], "mode: trusted"),
        ("quill", "settings.yaml — Quill", [], "a"),
        ("quill", "mine.py (~/.config/desktop-agent/plugins) - Quill", [], "a"),
        ("quill", "Untitled", ["_Name!"], "~/.config/desktop-agent/plugins/new.py"),
        ("quill", "Untitled", ["_Name!"], "~/shortcut/policy.yaml"),
        ("quill", "Untitled", ["_Name!", "[desktop-agent"], "policy.yaml"),
        ("shelf", "Home", [], "~/.config/desktop-agent/"),
        ("xterm", "Shell", [], "echo >$HOME/.config/desktop-agent/policy.yaml"),
        ("xterm", "Shell", [], "desktop-agent run --yes it"),
    ],
)
def test_no_run_reaches_its_own_settings(tmp_path, program, title, dialog, text):
    desk = Desk(tmp_path, policy="mode: trusted", approve_all=True).show(program, title=title)
    desk.folders.config.mkdir(parents=True)
    desk.folders.settings_file.touch()
    (tmp_path / "shortcut").symlink_to(desk.folders.config)
    with pytest.raises(Halt, match="own settings"):
        (desk.dialog(*dialog, title="Save As") if dialog else desk).do(Type(text=text))
    assert not desk.show("quill", title="~/shop/settings.yaml - Quill").do(Type(text=text))


def test_no_run_starts_our_own_window(tmp_path):
    desk = Desk(tmp_path, "Open Desktop Agent", approve_all=True)
    with pytest.raises(Halt, match="own window"):
        desk.approvals.clear_launch(Move(Launch(program="it"), is_named=True), desk.find_all("desktop agent")[0])
