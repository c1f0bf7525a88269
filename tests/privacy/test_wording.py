import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_agent.app.worker.privacy import concealed, keeping_secrets
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.actions import Click, Type
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.events import RunEnded
from desktop_agent.domain.planners import Move
from desktop_agent.domain.secrecy import Secrecy, secrecy
from desktop_agent.domain.settings import Settings
from desktop_agent.domain.targets import Target
from desktop_agent.domain.told_passwords import conceal
from desktop_agent.domain.wording import quoted
from desktop_agent.execution.passwords import with_secrets

WORDINGS = [
    "Type @ into the Password field",
    "type @ in the password box and click Sign in",
    'Type @ into "Password"',
    "Enter @ as the password, then press Enter",
    "Put @ in the Confirm password field.",
    "Set Password to @",
    'Set "New password" to @ and click Save',
    "Set the password for my router to @.",
    "Change my password to @",
    "Fill in the password field with @",
    "Fill in Name: Ada, Password: @, Colour: Green",
    "In the Password field, type @",
    "Click the password field and type @",
    "Log in with user ada and password @",
    "Log in with the password @ and open the inbox",
    "Sign in as ada with @",
    "Sign in as ada / @",
    "The master passphrase is @",
    "Use @ for the Wi-Fi password",
    "username=ada password=@",
    "Set the API key to @",
    "Setze das Passwort: @",
]


@pytest.mark.parametrize("value", ["swordfish", "Tr0ub4dor&3", '"correct horse, and staple"', "'p@ss w0rd!'"])
def test_a_password_is_known_by_its_wording(value):
    for wording in WORDINGS:
        secrets = Secrecy()
        assert conceal(wording.replace("@", value), secrets) == wording.replace("@", '"[hidden 1]"')
        assert secrets.told == {"[hidden 1]": value.strip("\"'")}


@pytest.mark.parametrize(
    ("task", "values"),
    [
        ("Change the password from old1 to new2", ["old1", "new2"]),
        ("Type abc in Password and abc in Repeat password", ["abc"]),
        ("Set the passphrase to correct horse battery staple and click OK", ["correct horse battery staple"]),
        ("My password is S3cret! Log in with it", ["S3cret!"]),
        ("Fill in user bob, pass hunter2", ["hunter2"]),
        ("Enter the PIN 4711", ["4711"]),
        ("Unlock the database with hunter2", ["hunter2"]),
        ("Log in with ada@example.org and hunter2", ["hunter2"]),
        ('Set the password to "password"', ["password"]),
    ],
)
def test_only_the_values_are_hidden(task, values):
    conceal(task, secrets := Secrecy())
    assert list(secrets.told.values()) == values


@pytest.mark.parametrize(
    "task",
    [
        "Set the password length to 20",
        "Generate a password with 20 characters",
        "Click Change password",
        'Click "Forgot password" and then "Send"',
        "Open the password manager",
        "Copy the password to the clipboard",
        "Copy the password to Mousepad",
        'Type "my password is weak" and save it as note.txt',
        "Pin the tab to the left",
        "Sign in with Google",
        "Log in as ada",
        "Type Ada into Name and leave the password empty",
        "Type Ada into Name and click the Password field",
        "Tick Remember password and click OK",
        "Type the secret message and save it",
        "Search for password in the settings",
    ],
)
def test_other_talk_of_passwords_is_left_as_it_is(task):
    assert conceal(task, Secrecy()) == task


def test_a_field_that_shows_itself_secret_gives_its_value_away():
    assert conceal("Set Shibboleth to wheat", Secrecy(), ["Shibboleth:"]) == 'Set Shibboleth to "[hidden 1]"'


@given(st.lists(st.sampled_from([*" ".join(WORDINGS).split(), '"', "“", "”", "\n", "[hidden 1]", "\U00100000"])))
def test_a_task_changes_only_where_something_is_hidden(words):
    task = " ".join(words)
    assert conceal(task, secrets := Secrecy()) == task or secrets.told or "[hidden 1]" in task


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=6, max_size=90), st.integers(0, 60))
def test_no_message_keeps_a_secret_or_its_beginning(value, before):
    secrets = Secrecy()
    secrets.hide(value := f"q7{value}")
    for message in (quoted("." * before + value), repr(value), f"x{value}x"):
        assert value[:4] not in secrets.redact(message)


def test_a_password_that_is_a_word_of_the_format_breaks_nothing():
    secrets = Secrecy()
    for value in ("failed", "hidden", "1"):
        secrets.hide(value)
    end = secrets.redacted(RunEnded(outcome="failed", reason="It failed in 2021", seconds=1))
    assert (end.outcome, end.reason) == ("failed", "It [hidden 1] in 2021")


@keeping_secrets()
def test_only_marks_of_the_task_are_filled_in(monkeypatch):
    monkeypatch.setenv("DESKTOP_AGENT_SECRET_MAIL", "m4il-value")
    monkeypatch.setenv("DESKTOP_AGENT_SECRET_BANK", "b4nk-value")
    request = concealed(RunRequest(goal='Type the secret "mail", then set the PIN to 4711'), Settings())

    assert request.goal == 'Type "[secret mail]", then set the PIN to "[hidden 1]"'
    typed = with_secrets(Move(Type(text="[secret mail] [hidden 1] [secret bank]"))).action.text
    assert typed == "m4il-value 4711 [secret bank]"
    assert with_secrets(Move(Click(target=Target(name="[hidden 1]")))).action.target.name == "4711"


@keeping_secrets()
def test_a_table_cannot_name_a_secret():
    concealed(RunRequest(goal="Replay add: Add [secret bank]", arguments={"routine": "add"}), Settings())
    assert with_secrets(Move(Type(text="[secret bank]"))).action.text == "[secret bank]"


@keeping_secrets()
def test_a_task_from_the_history_asks_for_its_password_again():
    with pytest.raises(BadInput, match="tell it again"):
        concealed(RunRequest(goal='Set Password to "[hidden 1]"'), Settings())


@keeping_secrets()
def test_a_traceback_in_the_log_has_no_secret(caplog):
    secrecy().hide(value := "hunter" + "2")
    try:
        int(value)
    except ValueError:
        logging.getLogger("plugin").exception("Could not use %s", value)
    assert "ValueError" in caplog.text and "Could not use [hidden 1]" in caplog.text and value not in caplog.text
