"""The plan language on a still window. Moves get set verdicts, and the real ledger weighs them."""

from pathlib import Path

import pytest
import yaml

from desktop_agent.domain.elements import Role
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.policy import Deed
from desktop_agent.plans.arguments import arguments_of
from desktop_agent.plans.check import PlanMistake, check_plan
from desktop_agent.plans.files import plan_from_yaml, plan_to_yaml
from desktop_agent.plans.interpreter import Interpreter
from desktop_agent.plans.reference import reference_page
from desktop_agent.plans.schema import plan_schema
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Effect, call
from desktop_agent.skills.experience import Experience
from desktop_agent.skills.work import Work
from tests.planning.model.scripted import OneWindow, play
from tests.planning.still_view import element, meaning


class Shelf(dict):
    def load(self, name):
        if name not in self:
            raise BadInput(f'There is no routine called "{name}".')
        return plan_from_yaml(self[name], name)


ROUTINES = Shelf(
    greet="""
        parameters: {who: you}
        steps: [{do: set_field, field: Name, value: 'Hi {who}'}, {do: read, target: Price}]
    """,
    again="- routine: again",
)


@pytest.fixture
def run(tmp_path):
    def played(text, judge=lambda move: Verdict.CONFIRMED, price="12.50"):
        fields = [element(Role.FIELD, 0, 40, "Name", value=""), element(Role.FIELD, 0, 80, "Price", value=price)]
        view = OneWindow(tmp_path, [element(Role.BUTTON, 0, 0, "Go"), *fields])
        work = Work(view, meaning(), Experience(tmp_path))
        return play(Interpreter(work, ROUTINES).run(plan_from_yaml(text, "plan")), judge)

    return played


def typed(played):
    return [move.action.text for move in played.moves if move.action.kind == "type"]


EVERYTHING = """\
task: All of it
parameters: {rise: '0.05'}
steps:
- {do: read, target: Price, into: price}
- {let: new, be: 'round(price * (1 + rise), 2)'}
- for_each: name
  in: "['Ada', 'Bo', 'Cy']"
  where: name != 'bo'
  steps:
  - if: name == 'Ada'
    then:
    - {do: set_field, field: Name, value: '{name} pays {new} {{net}}'}
    else:
    - {routine: greet, with: {who: '{name}'}, into: seen}
- {let: n, be: '0'}
- repeat: 9
  until: n == 2
  steps:
  - {do: set_field, field: Name, value: '007'}
  - {let: n, be: n + 1}
- answer: '{new}'
"""


def test_every_kind_of_statement(run):
    played = run(EVERYTHING)
    assert typed(played) == ["Ada pays 13.13 {net}", "Hi Cy", "007", "007"]
    assert (played.outcome, played.answer) == (Outcome.VERIFIED, "13.13")
    assert played.plan[2:6] == (
        "For each name in ['Ada', 'Bo', 'Cy'] where name is not 'bo' (2 of them):",
        "    If name is 'Ada':",
        '        Set "Name" to "{name} pays {new} {net}"',
        "    Otherwise:",
    )


def test_a_plan_is_written_as_it_was_read_and_fits_the_schema():
    from jsonschema import validate

    plan = plan_from_yaml(EVERYTHING, "plan")
    assert plan_from_yaml(plan_to_yaml(plan), "again").model_dump() == plan.model_dump()
    validate(yaml.safe_load(plan_to_yaml(plan)), plan_schema(one for one in catalogue().values() if one.is_listed))


def test_each_round_needs_its_own_proof(run):
    verdicts = iter([Verdict.CONFIRMED, Verdict.UNCONFIRMED, Verdict.CONFIRMED])
    assert run("- {repeat: 3, steps: [{do: click, target: Go}]}", lambda move: next(verdicts)).outcome == "unverified"


def test_a_repeat_that_does_not_come_to_its_end_fails(run):
    played = run("- {repeat: 2, until: 'false', steps: [{do: click, target: Go}]}")
    assert played.outcome == "failed" and "after 2 rounds" in played.reason.lower()


@pytest.mark.parametrize(("otherwise", "outcome"), [("[{do: click, target: Go}]", "verified"), ("[]", "unverified")])
def test_a_failure_that_is_caught_is_verified_only_by_another_way(run, otherwise, outcome):
    played = run(f"- {{do: read, target: Price}}\n- try: [{{do: halt, reason: No way.}}]\n  else: {otherwise}")
    assert played.outcome == outcome


def test_a_value_that_does_not_fit_is_found_before_any_input(run):
    played = run("- {let: n, be: \"'x' * 2\"}\n- {do: click, target: Go}")
    assert not played.moves and played.reason.startswith("Line 1 (")


def test_what_was_read_is_only_typed(run):
    text = "- {do: read, target: Price, into: p}\n- {do: set_field, field: Name, value: '{p}'}"
    assert typed(run(text, price="{open('x')}")) == ["{open('x')}"]


def test_many_rounds_are_approved_once(run):
    (approval,) = run("- {for_each: n, in: 'range(40)', steps: [{do: click, target: Go}]}").approvals
    assert approval.lines == ("For each n in range(40) (40 of them):", '    Click "Go"')
    assert ([risk.deed for risk in approval.risks], approval.pressed) == ([Deed.OTHER_RISK], ("Go",))


@pytest.mark.parametrize(
    ("second", "said"),
    [
        ("{do: clik, target: Go}", "did you mean click?"),
        ("{do: click, targte: Go}", "`targte` means nothing to click, which takes target"),
        ("{do: click}", "`target` is missing"),
        ("{do: click, target: Go, count: many}", '`count` cannot be "many"'),
        ("{do: click, target: '{prize}'}", "did you mean price?"),
        ("{do: click, target: Go, into: x}", "gives no value"),
        ("{do: press, keys: '{price}'}", "must be written out"),
        ("{do: set_field, field: Name, value: '[hidden 1]'}", "was not stored"),
        ("{if: price = 3, then: []}", "compare with =="),
        ("{routine: gone}", "no routine called"),
        ("{routine: again}", "would call itself"),
        ("{routine: greet, with: {whom: Bo}}", "it has who"),
        ("{repeat: 2, steps: [{later: Do it}]}", "`later` cannot stand inside"),
    ],
)
def test_a_mistake_names_its_line_and_its_fix(second, said):
    with pytest.raises(PlanMistake, match=r"^line 2: ") as mistake:
        check_plan(plan_from_yaml(f"- {{do: read, target: Price, into: price}}\n- {second}", "plan"), ROUTINES)
    assert said in str(mistake.value)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("steps:\n- {do: save}\n- {click: Go}", "line 3: a step needs one of"),
        ("steps:\n- {do: save}\n- repeat: 5000\n  steps: []", "line 3: `repeat` cannot be"),
        ("steps:\n- for_each: x\n  steps: []", "line 2: `in` is missing"),
        ("version: 99\nsteps: []", "line 1: it was made by a newer"),
        ("Click OK", "line 1: a plan has a list"),
    ],
)
def test_a_file_that_is_no_plan_is_refused(text, said):
    with pytest.raises(BadInput, match=said):
        plan_from_yaml(text, "plan")


@pytest.mark.parametrize(
    "skill", [one for one in catalogue().values() if not one.is_from_a_plugin], ids=lambda s: s.name
)
def test_a_skill_says_what_the_catalogue_needs(skill):
    assert skill.description and skill.proof
    if skill.is_listed:
        assert skill.examples and (skill.undo or skill.effect is not Effect.CHANGES)
    for given in skill.examples.values():
        if "{" not in "".join(map(str, (one for one in given.values() if isinstance(one, str)))):
            arguments_of(call(skill.name, **given), skill, {})


def test_the_reference_page_is_current():
    page = reference_page(one for one in catalogue().values() if one.is_listed and not one.is_from_a_plugin)
    written = (Path(__file__).parents[2] / "docs/skills.md").read_text(encoding="utf-8")
    assert written == page, "Run: desktop-agent skills reference > docs/skills.md"
