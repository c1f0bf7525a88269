"""The skills on windows that change only as a test says. Moves get set verdicts, and the real ledger weighs them."""

from dataclasses import replace

import pytest

from desktop_agent.domain.elements import Role, State
from desktop_agent.domain.events import Step
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.targets import Candidate, Grounding
from desktop_agent.planning.builtin import BuiltinPlanner
from desktop_agent.skills.controls.lookup import by_label
from desktop_agent.skills.definition import call
from desktop_agent.skills.documents.save_dialog import save
from desktop_agent.skills.experience import Experience, Lesson
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.menus.command_fit import SURE, fit_commands
from desktop_agent.skills.programs.sums import keys_for
from desktop_agent.skills.work import Work
from tests.planning.model.scripted import play
from tests.planning.still_view import MENUS, StillView, editor, element, meaning, page, planner

FOCUSED = frozenset({State.FOCUSED})


class Screen(StillView):
    def find(self, target, patience_s=0):
        found = [Candidate(one, 1, "text") for one in self.look().accessible if one.box == target.seen_at]
        return Grounding("found" if found else "not_found", tuple(found))

    def wait_until(self, look, timeout_s):
        return look()


def run(task, view, judge=lambda move: Verdict.CONFIRMED, reply=None):
    """An exact sentence, or a call."""
    builtin = BuiltinPlanner(meaning(), Experience(view.home / "experience"), planner().reader)
    turns = builtin.work(task, view) if isinstance(task, str) else builtin.follow(Plan(steps=(task,)), view)
    return play(turns, judge, reply)


def command(words, **more):
    return call("run_command", command=words, **more)


def done(played):
    return [move.action.describe() for move in played.moves if move.action.kind != "wait_for"]


@pytest.mark.parametrize(
    ("text", "held", "outcome"),
    [
        ("7", "7.00 cm", Outcome.VERIFIED),
        ("banana", "8", Outcome.FAILED),
        ("500", "32", Outcome.FAILED),
        ("2 cm", "0.79 in", Outcome.UNVERIFIED),
    ],
)
def test_a_spin_box_is_read_again_once_it_is_left(tmp_path, text, held, outcome):
    view = Screen(tmp_path, ("quill", "Quill", [element(Role.SPIN_BOX, 0, 200, label="Width", value=held)]))

    def judge(move):
        return Verdict.REFUTED if move.expect and move.expect.kind == "has_value" else Verdict.CONFIRMED

    assert run(f'Set Width to "{text}"', view, judge).outcome is outcome


@pytest.mark.parametrize("task", ["Choose Yes from Newsletter", "Set Newsletter to Yes"])
@pytest.mark.parametrize(("reply", "clicks"), [("no", 0), ("yes", 1)])
def test_the_first_of_two_like_answers_is_ticked_only_with_a_yes(tmp_path, task, reply, clicks):
    view = Screen(tmp_path, page((Role.RADIO, "Yes"), (Role.RADIO, "No"), (Role.RADIO, "Yes")))

    question, *rest = done(run(task, view, reply=reply))

    assert "the first of 2" in question and rest == ['Click "Yes"'] * clicks


def test_a_value_that_may_have_been_misread_is_shown_before_it_is_entered(tmp_path):
    shown = [element(Role.TEXT, 10, 120, "Old code: Ada"), element(Role.FIELD, 0, 400, label="Name")]

    played = run('Read "code", then type it into Name', Screen(tmp_path, ("quill", "Quill", shown)), reply="no")

    assert [move.action.kind for move in played.moves][-1] == "ask" and '"Ada"' in played.reason


def slides(tmp_path):
    view = Screen(tmp_path, ("quill", "Talk", [*MENUS, element(Role.TEXT, 0, 200, "Banana")]))
    view.menu_paths = lambda: [("Slide", "Delete Slide"), ("Slide", "Duplicate Slide"), ("Edit", "Opposite Case")]
    return view


@pytest.mark.parametrize("task", ["Delete the last slide", "Duplicate the second slide", "Duplicate the Banana slide"])
def test_a_command_does_not_fall_on_the_selection_when_another_thing_is_named(tmp_path, task):
    answered = Lesson(request=task.lower(), route=("Slide", f"{task.split()[0]} Slide"), worked=True)
    Experience(tmp_path / "experience").learn("quill", answered)

    played = run(command(task), slides(tmp_path), reply="yes")

    assert (played.outcome, played.moves) == (Outcome.FAILED, []) and "whatever is selected" in played.reason


def test_an_answer_is_not_remembered_and_proves_nothing(tmp_path, monkeypatch):
    def entry_at(work, route, way=None):
        yield from ()
        return element(Role.MENU_ITEM, 0, 20, route[-1])

    monkeypatch.setattr(navigation, "entry_at", entry_at)
    first, again = (run(command("Flip the case"), slides(tmp_path), reply=reply) for reply in ("yes", "no"))

    assert (first.outcome, done(first)[1:]) == (Outcome.UNVERIFIED, ['Click "Opposite Case"'])
    assert [move.action.kind for move in again.moves] == ["ask"]


@pytest.mark.parametrize(("after", "outcome"), [("eggs", Outcome.UNVERIFIED), ("    eggs", Outcome.VERIFIED)])
def test_a_command_is_proved_by_what_the_window_then_says(tmp_path, after, outcome):
    shown = [*MENUS, element(Role.BUTTON, 0, 20, "Indent"), element(Role.TEXT_AREA, 0, 40, value="eggs")]
    view = Screen(tmp_path, ("quill", "Quill", shown))
    view.menu_paths = lambda: [("File", "Quit")]

    def judge(move):
        view._elements[0] = [*shown[:-1], replace(shown[-1], value=after)]
        return Verdict.CONFIRMED

    assert run(command("Indent"), view, judge).outcome is outcome


@pytest.mark.parametrize(
    ("locale", "reply", "typed"),
    [
        ("en_GB.UTF-8", None, ["20310403"]),
        ("de_DE@euro", None, ["20310403"]),
        ("en_US.UTF-8", None, ["20310304"]),
        ("C.UTF-8", "april", ["20310403"]),
        ("sv_SE.UTF-8", "4 March 2031", ["20310304"]),
        ("POSIX", "2031", []),
        ("en", "", []),
    ],
)
def test_a_date_with_slashes_is_read_by_the_locale_or_asked_about(tmp_path, monkeypatch, locale, reply, typed):
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    monkeypatch.setenv("LC_TIME", locale)
    monkeypatch.delenv("LC_ALL", raising=False)
    due = element(Role.FIELD, 0, 200, label="Due", value="", description="yyyy/mm/dd", states={State.SEGMENTED})

    played = run("Set Due to 3/4/2031", Screen(tmp_path, ("surf", "Page", [due])), reply=reply)

    assert "".join(move.action.text for move in played.moves if move.action.kind == "type") == "".join(typed)
    assert (played.moves[0].action.kind == "ask") == (reply is not None)


@pytest.mark.parametrize(("hint", "typed"), [("dd/mm/yyyy", "04/03/2031"), ("", "3/4/2031")])
def test_a_plain_field_gets_a_date_in_the_order_that_it_asks_for(tmp_path, monkeypatch, hint, typed):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    view = Screen(tmp_path, ("surf", "Page", [element(Role.FIELD, 0, 200, label="Due", value="", description=hint)]))

    assert run("Set Due to 3/4/2031", view).moves[0].action.text == typed


def test_a_value_that_no_bar_asks_for_is_not_typed_over_the_document(tmp_path):
    document = element(Role.TEXT_AREA, 0, 80, value="Keep this", states=FOCUSED)
    view = Screen(tmp_path, ("quill", "Quill", [*MENUS, element(Role.BUTTON, 0, 40, "Indent"), document]))
    view.menu_paths = lambda: [("File", "Quit")]

    played = run(command("Indent", values=["3"]), view)

    assert (played.outcome, done(played)) == (Outcome.FAILED, [])


@pytest.mark.parametrize(("word", "outcome"), [("eggs", Outcome.VERIFIED), ("ham", Outcome.UNVERIFIED)])
def test_what_is_searched_for_is_typed_into_the_bar_and_must_be_there(tmp_path, word, outcome):
    program, title, shown = editor("eggs")
    view = Screen(tmp_path, (program, title, [*shown, element(Role.BUTTON, 0, 20, "Find")]))
    view.menu_paths = lambda: [("File", "Quit")]

    played = run(command("Find", values=[word]), view)

    assert (played.outcome, done(played)) == (outcome, ['Click "Find"', f'Type "{word}"', "Press Enter"])


@pytest.mark.parametrize(("request_", "is_sure"), [("go to line", False), ("move the line up", True)])
def test_a_commands_direction_must_be_asked_for(request_, is_sure):
    assert (fit_commands(meaning(), request_, [("Edit", "Move", "Line Up")])[0] >= SURE) == is_sure


@pytest.mark.parametrize("reply", ["n", "no"])
def test_no_is_not_taken_for_a_part_of_a_commands_name(tmp_path, reply):
    view = Screen(tmp_path, editor("Keep This"))
    view.menu_paths = lambda: [("Edit", "Normal Case"), ("Edit", "Opposite Case")]

    played = run(command("Flip the case"), view, reply=reply)

    assert [move.action.kind for move in played.moves] == ["ask"] and "None of the commands" in played.reason


@pytest.mark.parametrize(
    ("task", "outcome", "last"),
    [
        ("Tick Autosave", Outcome.VERIFIED, ['Click "Apply"', 'Click "Cancel"']),
        ("Tick Frobnicate", Outcome.FAILED, ['Click "Cancel"']),
        (call("set_field", field="Zoom", value="wide"), Outcome.FAILED, ['Click "Cancel"']),
    ],
)
def test_settings_are_applied_or_left(tmp_path, monkeypatch, task, outcome, last):
    _, _, controls = page(
        (Role.CHECK_BOX, "Autosave"), (Role.SLIDER, "Zoom"), (Role.BUTTON, "Apply"), (Role.BUTTON, "Cancel")
    )
    shown = [*MENUS]
    view = Screen(tmp_path, ("quill", "Quill", shown))
    view.menu_paths = lambda: [("Edit", "Settings")]

    def reach_entry(work, route):
        yield from ()
        return element(Role.MENU_ITEM, 0, 20, route[-1])

    def judge(move):
        if move.expect and move.expect.kind == "window_opens":  # They come up as a page of the same window.
            shown.extend(controls)
            return Verdict.REFUTED
        return Verdict.NO_EFFECT if move.action.kind == "scroll" else Verdict.CONFIRMED

    monkeypatch.setattr(navigation, "reach_entry", reach_entry)
    played = run(task, view, judge)

    assert (played.outcome, done(played)[-len(last) :]) == (outcome, last)


@pytest.mark.parametrize(("folder", "first"), [("a", "focus"), ("b", "press")])
def test_an_open_file_of_the_same_name_is_not_taken_for_the_one_to_open(tmp_path, folder, first):
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "notes.txt").touch()
    view = Screen(tmp_path, editor("", "~/a/notes.txt"))

    assert run(f"Open ~/{folder}/notes.txt", view).moves[0].action.kind == first


@pytest.mark.parametrize(("held", "outcome"), [("2017", Outcome.FAILED), ("", Outcome.VERIFIED)])
def test_a_value_is_not_typed_over_one_that_went_there_under_another_label(tmp_path, held, outcome):
    shown = [element(Role.FIELD, 0, 200, label="Year", value="")]
    view = Screen(tmp_path, ("surf", "Page", shown))

    def judge(move):
        shown[:] = [element(Role.FIELD, 0, 200, label="Director", value=held)]
        return Verdict.CONFIRMED

    assert run("Set Year to 2017, and set Director to Mejia", view, judge).outcome is outcome


def test_the_format_that_the_extension_names_is_kept(tmp_path):
    offers = [element(Role.BUTTON, 200 * at, 90, f"Use {name} Format!") for at, name in enumerate(["ODF", "Word"])]
    view = Screen(tmp_path, ("quill", "Save As", []), ("quill", "Confirm", offers), editor(""))
    view.windows()[:2] = [replace(one, is_dialog=True) for one in view.windows()[:2]]
    saving = save(Work(view, None, Experience(tmp_path)), "~/a.docx")
    went_through = Step(number=1, subgoal=0, action=next(saving).action, description="", verdict=Verdict.CONFIRMED)
    saving.send(went_through)
    view.current = 1
    warning = {"verdict": Verdict.REFUTED, "detail": 'The program says "Some content cannot be saved".'}

    assert saving.send(went_through.model_copy(update=warning)).action.target.name == "Use Word Format!"


@pytest.mark.parametrize(
    ("text", "keys"), [("2 + 3 * 4", ["3*4", "+2"]), ("80 * (100 - 20) / 100", ["100-20", "*80", "/100"])]
)
def test_a_sum_is_keyed_so_that_any_calculator_gets_it_right(text, keys):
    assert keys_for(text) == keys


@pytest.mark.parametrize("text", ["apples\npears\nplums", "ripe pears"])
def test_a_document_is_not_named_by_the_words_in_it(tmp_path, text):
    page_of_text = element(Role.TEXT_AREA, 0, 40, source="shape", value=text)
    view = StillView(tmp_path, ("quill", "fruit.txt - Quill", [*MENUS, page_of_text]))

    assert by_label(Work(view, None, Experience(tmp_path)), "pears", [Role.TEXT_AREA]) is None
