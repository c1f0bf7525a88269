"""Routines as plans, on a still window. Moves get set verdicts, and the real ledger weighs them."""

import pytest

from desktop_agent.domain.elements import Role
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.secrecy import Secrecy, keeping, secrecy
from desktop_agent.routines.library import ROUTINE_FILE
from desktop_agent.routines.replaying import Turn, replay_moves
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.experience import Experience
from desktop_agent.skills.work import Work
from tests.planning.model.scripted import OneWindow, play
from tests.planning.still_view import element, meaning, sheet

FORM = [element(Role.BUTTON, 0, 0, "Go"), element(Role.FIELD, 0, 40, "Name", value="")]
QUIET = "{do: press, keys: tab, expect: nothing}"
CLICK = "{do: click, target: {name: Go}}"


def as_expected(move):
    return Verdict.UNCONFIRMED if isinstance(move.expect, Delivered) else Verdict.CONFIRMED


@pytest.fixture
def replay(library, tmp_path):
    def played(text, inner="", on_show=FORM, judge=as_expected, **values):
        for name, content in (("outer", text), ("inner", inner)):
            library.install(name, {ROUTINE_FILE: content.encode()}, overwrite=True)
        work = Work(OneWindow(tmp_path, on_show), meaning(), Experience(tmp_path))
        with keeping(Secrecy()):
            return play(replay_moves(library.load("outer"), Turn(values), work, library), judge)

    return played


@pytest.mark.parametrize(
    ("steps", "outcome"),
    [
        (f"[{QUIET}, {CLICK}]", Outcome.VERIFIED),
        (f"[{CLICK}, {QUIET}]", Outcome.UNVERIFIED),
        (f"- {QUIET}\n- {{do: click, target: Gone, optional: true, wait_s: 0}}\n- {CLICK}", Outcome.VERIFIED),
        (f"- repeat: 2\n  steps: [{QUIET}, {CLICK}]", Outcome.VERIFIED),
        (f"- repeat: 2\n  steps: [{CLICK}, {QUIET}]\n- {CLICK}", Outcome.UNVERIFIED),
        (f"- routine: inner\n- {CLICK}", Outcome.UNVERIFIED),
    ],
)
def test_a_call_vouches_only_within_its_round_and_routine(replay, steps, outcome):
    assert replay(steps, inner=f"[{QUIET}]").outcome is outcome


@pytest.mark.parametrize(
    ("text", "value", "kind"), [("{x}", "=1+1", "text"), ("{strip(x)}", "=1+1", "text"), ("=2*{x}", "4", "formula")]
)
def test_only_the_routines_own_text_makes_a_formula(replay, text, value, kind):
    routine = f"parameters: {{x: '1'}}\nsteps: [{{do: type, text: '{text}'}}]"
    assert [move.kind for move in replay(routine, on_show=sheet()[2], x=value).moves] == [kind]


@pytest.mark.parametrize(
    "typing", ["{do: type, text: '{x}', target: {label: Name}}", "{do: set_field, field: Name, value: '{x}'}"]
)
def test_a_line_break_that_is_handed_on_is_not_typed(replay, typing):
    played = replay('- {routine: inner, with: {x: "a\\nb"}}', f"parameters: {{x: c}}\nsteps: [{typing}]")
    assert (played.moves, played.outcome) == ([], Outcome.FAILED)


def test_the_secrets_of_a_called_routine_are_named_only_within_it(replay):
    inner, named = f"parameters: {{card: '[secret card]', note: ''}}\nsteps: [{CLICK}]", []

    def judge(move):
        named.append(set(secrecy().named))
        return Verdict.CONFIRMED

    replay(f"- routine: inner\n- {CLICK}", inner, judge=judge)

    assert named == [{"card"}, set()]
    assert replay("- {routine: inner, with: {note: '[secret card]'}}", inner).moves == []


@pytest.mark.parametrize(
    "typing", ["{do: type, target: Name, secret: pin}", "{do: set_field, field: Name, secret: pin}"]
)
def test_a_secret_is_typed_by_its_name(replay, typing):
    (move,) = replay(f"[{typing}]").moves
    assert (move.action.secret, move.action.text, str(move.action.target)) == ("pin", "", "Name")


def test_forms_and_models_see_a_target_as_plain_text():
    schema = catalogue()["click"].schema()
    assert schema["properties"]["target"]["type"] == "string" and "window" not in str(schema).lower()
