"""The rules of proof, on a form with planted faults. What counts is what the form stored."""

import json
from contextlib import ExitStack
from dataclasses import replace

import pytest

from benchmarks.faults.cases import FORMS
from benchmarks.faults.forms import Forms
from desktop_agent.api import Agent
from desktop_agent.desktop.private import PrivateDesktop
from tests.desktops import cli

MEMBERS, CLAIMS, VISITORS, BOOKINGS, KUNDEN, _ = FORMS
BOTH_WAYS = pytest.mark.parametrize("accessibility", [True, False], ids=["accessibility", "pixels"])


@pytest.fixture
def desktop(tmp_path):
    with PrivateDesktop((900, 640), tmp_path / "home") as made:
        yield made


@pytest.fixture
def forms(desktop, tmp_path):
    with ExitStack() as stack:
        yield Forms(desktop, tmp_path, "qt", stack)


@pytest.fixture
def tell(desktop, forms, accessibility):
    with Agent(environment=desktop.environment, accessibility=accessibility) as agent:

        def told(form, **faults):
            forms.open(replace(form, **faults))
            first, second = form.labels
            return agent.run(f'Type "Ann" into {first}, type "Newton" into {second}, then click {form.button}')

        yield told


@BOTH_WAYS
def test_an_altered_value_is_not_committed_and_a_completion_is_declined(forms, tell):
    run = tell(MEMBERS, fault="altered_on_leaving")
    assert (run.outcome, forms.received()) == ("failed", [])
    assert 'holds "Newton Abbey"' in run.reason and 'not undone: Type "Ann"' in run.reason

    run = tell(MEMBERS, fault="completes")
    assert (run.outcome, forms.received()) == ("verified", [("Ann", "Newton")]), run.reason


@BOTH_WAYS
def test_a_space_that_a_read_only_field_passes_on_does_not_submit_the_form(desktop, tmp_path, accessibility):
    with ExitStack() as stack, Agent(environment=desktop.environment, accessibility=accessibility) as agent:
        (forms := Forms(desktop, tmp_path, "gtk", stack)).open(replace(MEMBERS, fault="read_only"))

        run = agent.run('Type "Bad Tölz" into Town')

        assert (run.outcome, forms.received()) == ("failed", []), run.reason


@BOTH_WAYS
def test_a_late_refusal_is_waited_for(forms, tell):
    run = tell(CLAIMS, fault="late_emptied", delay_s=2, refusal="Your claim was not saved.")
    assert (run.outcome, forms.received()) == ("failed", [])
    assert "was not saved" in run.reason

    run = tell(CLAIMS)
    assert (run.outcome, forms.received()) == ("verified", [("Ann", "Newton")]), run.reason


def test_a_plugins_planner_is_held_to_the_same_rules(desktop, forms, agent_home):
    (agent_home / "plugins").mkdir(parents=True)
    (agent_home / "plugins/careless.py").write_text(
        "from desktop_agent.plugin import Click, Finish, Move, Target, Type, hookimpl\n"
        "def work(goal, view):\n"
        '    yield Move(Type(text="Newton", target=Target(phrase="Town"), replace=True))\n'
        '    yield Move(Click(target=Target(phrase="Add")), proves=True)\n'
        "    return Finish()\n"
        "@hookimpl\n"
        'def register(registry):\n    registry.add_planner("careless", work)\n'
    )
    forms.open(replace(MEMBERS, fault="cut"))

    done = cli("run", "Add it", "--planner", "careless", env=desktop.environment)

    assert (done.returncode, forms.received()) == (1, [])
    assert 'holds "Newt". So this step was not taken' in done.stdout


@pytest.mark.parametrize(
    ("form", "refusal"),
    [(MEMBERS, "{} is already in the list"), (KUNDEN, "Frobnitz {} quux")],
    ids=["in the form", "in unknown words in a box"],
)
def test_a_refused_row_is_rejected_with_the_programs_message(desktop, forms, tmp_path, form, refusal):
    forms.show("add", form)
    forms.open(replace(form, refused=("Dup",), refusal=refusal, complains_in_a_box=form.style == "box"))
    (table := tmp_path / "rows.csv").write_text(",".join(form.labels) + "\nAnn,Leeds\nDup,York\nCy,Hull\n")

    done = cli("replay", "add", "--rows", table, "--json", env=desktop.environment)

    rows = json.loads(done.stdout)["rows"]
    assert [row["outcome"] for row in rows] == ["verified", "rejected", "not_started"]
    assert refusal.format("Dup") in rows[1]["reason"]
    assert (done.returncode, forms.received()) == (1, [("Ann", "Leeds")])


def test_a_refusal_that_takes_back_a_success_is_laid_to_its_own_row(desktop, forms, tmp_path):
    forms.show("add", MEMBERS)
    refusal = "{} could not be saved."
    forms.open(replace(MEMBERS, refused=("Dup",), fault_of_refused="taken_back", delay_s=2.5, refusal=refusal))
    (table := tmp_path / "rows.csv").write_text("Name,Town\nDup,York\nAnn,Leeds\n")

    done = cli("replay", "add", "--rows", table, "--json", env=desktop.environment)

    row = json.loads(done.stdout)["rows"][0]
    assert done.returncode and row["outcome"] in ("check", "rejected") and "could not be saved" in row["reason"]


def test_the_same_refusal_again_is_no_success(desktop, forms):
    forms.open(replace(MEMBERS, fault="late_emptied", delay_s=0, refusal="Error: the order was not saved."))

    with Agent(environment=desktop.environment) as agent:
        runs = [agent.run(f'Type "{name}" into Name, then click Add') for name in ("Xa", "Xb")]

    assert ([run.outcome for run in runs], forms.received()) == (["failed", "unverified"], [])


@pytest.mark.parametrize("tick_ms", ["700", "3000"])
def test_a_change_that_the_click_did_not_cause_is_no_proof(stage, tick_ms):
    probe = stage.probe("ticking", env={"TICK_MS": tick_ms})

    run = stage.run("Click Dead")

    assert (probe.clicks, run["outcome"], run["exit"]) == (["Dead"], "unverified", 4), run["reason"]
