from desktop_agent.app import plan_changes as changes
from desktop_agent.app.plan_editing import Skills
from desktop_agent.app.routines import edits
from desktop_agent.app.routines.table_columns import open_table
from desktop_agent.plans.files import plan_as_data, plan_from_yaml
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import call

FIRST = (("all", 0),)


def test_a_header_that_names_nothing_is_still_found_below_a_title(tmp_path):
    (tmp_path / "t.csv").write_text("Customers,,\n,Who,Where\n1,Ada,Rome\n2,Max,Oslo\n")
    table = open_table("any", ["full_name"], tmp_path / "t.csv").table
    assert (table.header, [line for line, _ in table.rows]) == (("", "Who", "Where"), [3, 4])


def plan_of(text):
    return plan_from_yaml(text, "plan")


def lines(plan):
    return [" " * (len(row.address) - 1) + row.words for row in Skills().rows(plan) if row.number]


def test_a_step_that_is_parted_from_the_value_that_it_reads_is_a_mistake():
    plan = plan_of("[{do: read, target: Total, into: total}, {do: type, text: '{total}'}]")
    assert Skills().mistake(plan) == "" and changes.with_parameters_declared(plan, "{total}").parameters == {}
    for edited in (changes.without_step(plan, FIRST), changes.with_step_moved(plan, FIRST, 1)[0]):
        assert Skills().mistake(edited).startswith('Step 1: there is no value called "total"')


def test_a_step_moves_through_a_choice_and_back():
    plan = start = plan_of("[{do: press, keys: a}, {if: 'true', then: [{do: press, keys: b}]}]")
    address, seen = FIRST, []
    for by in (1, 1, 1, 1, -1, -1, -1, -1):
        plan, address = changes.with_step_moved(plan, address, by)
        seen.append(address[-1])
    assert seen[:4] == [("then", 0), ("then", 1), ("else", 0), ("all", 1)]
    assert plan_as_data(plan) == plan_as_data(start)


def test_every_step_that_is_offered_has_a_form_that_takes_back_what_it_shows():
    skills, start = Skills(), plan_of("[{do: press, keys: a}]")
    examples = [call(one.name, **given) for one in catalogue().values() for given in one.examples.values()]
    for data in (*(offer.data for offer in skills.offers()), *(one.model_dump() for one in examples)):
        plan, address = changes.with_step(start, FIRST, data)
        form, mistake = skills.form(plan.steps[1]), skills.mistake(plan)
        for field, shown in form.items():
            edited = changes.with_value(plan, address, field, shown) if shown else plan
            assert (skills.form(edited.steps[1])[field], skills.mistake(edited)) == (shown, mistake), data


def test_a_parameter_is_renamed_and_fixed_within_expressions():
    plan = plan_of("parameters: {n: '7'}\nsteps: [{if: n > 1, then: [{do: type, text: '{n} {n + len(\"n\")}'}]}]")
    assert lines(edits.rename_parameter(plan, "n", "m")) == ["If m is above 1:", ' Type "{m} {`m` + len("n")}"']
    assert lines(edits.fix_parameter(plan, "n")) == ['If "7" is above 1:', ' Type "7 {"7" + len("n")}"']
