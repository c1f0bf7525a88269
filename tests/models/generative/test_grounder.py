import numpy as np
import pytest

from desktop_agent.domain.elements import Element, Role, Word
from desktop_agent.domain.geometry import Box, Pixel
from desktop_agent.domain.targets import Target
from desktop_agent_models.generative.families import families
from desktop_agent_models.generative.grounder import GenerativeGrounder
from desktop_agent_models.generative.pointing import Reply, UnreadableReply
from desktop_agent_models.generative.snapping import snap
from tests.models.generative.examples import ScriptedPointer, picture_with, scene_of

SAVE = Element(Role.BUTTON, Box(1480, 180, 1520, 220), "shape", name="Save")
OPEN = Element(Role.BUTTON, Box(1180, 380, 1220, 420), "shape", name="Open")
IMAGE = picture_with(SAVE.box, (2000, 1000))
SCENE = scene_of(IMAGE, [SAVE, OPEN])


def locate(*replies, scene=SCENE, **target):
    pointer = ScriptedPointer(list(replies))
    return GenerativeGrounder(pointer).locate(Target(**target or {"phrase": "save"}), scene), pointer


@pytest.mark.parametrize("family", families().values(), ids=list(families()))
def test_a_model_that_sees_rightly_is_understood_in_a_window_off_the_origin(family):
    pointer = ScriptedPointer(family=family)
    scene = scene_of(IMAGE, region=Box(333, 77, 1777, 911))
    match = GenerativeGrounder(pointer).locate(Target(phrase="the red square"), scene).match
    assert abs(match.element.box.center.x - 1500) <= 1 and abs(match.element.box.center.y - 200) <= 1
    assert match.element.source == "model"
    whole, zoomed = ((np.asarray(question.picture)[..., 1] < 100).sum() for question in pointer.asked)
    assert zoomed > 3 * whole


def test_the_closer_look_corrects_a_near_miss():
    grounding, _ = locate("(725, 230)")
    assert (grounding.match.element, grounding.match.source) == (SAVE, "scripted")


def test_looks_that_disagree_are_ambiguous():
    grounding, _ = locate("(600, 400)")
    assert grounding.status == "ambiguous"
    assert [each.element for each in grounding.candidates] == [SAVE, OPEN]


def test_not_found_is_honoured_at_either_look():
    absent = families()["qwen3-vl"].absent_answer
    grounding, pointer = locate(absent)
    assert (grounding.status, grounding.candidates, len(pointer.asked)) == ("not_found", (), 1)
    grounding, _ = locate("(750, 200)", absent)
    assert (grounding.status, grounding.candidates[0].element) == ("not_found", SAVE)


def test_an_unconfirmed_point_is_less_sure():
    assert locate("(750, 200)", "Hm.", "Hm.")[0].match.confidence < locate()[0].match.confidence


def test_a_bad_reply_gets_one_reminder_and_then_an_error_that_shows_it():
    grounding, pointer = locate("It is 2nd of 3.")
    assert grounding.match.element == SAVE
    assert "[X, Y]" in pointer.asked[1].text
    with pytest.raises(UnreadableReply, match=r"points outside the picture \('\(4000, 20\)'\)"):
        locate("{}", "(4000, 20)")
    with pytest.raises(UnreadableReply, match="was cut off"):
        locate(*[Reply("(750, 200)", cut_off=True)] * 2)


def test_a_literal_name_must_be_the_elements():
    grounding, pointer = locate(name="Save…", role=Role.BUTTON)
    assert grounding.match.element == SAVE
    assert pointer.asked[0].text == 'the button "Save…"'
    assert locate(name="Save As")[0].status == "not_found"


def test_a_popup_alone_is_shown_and_needs_no_closer_look():
    scene = scene_of(IMAGE, [SAVE], popups=(Box(0, 0, 50, 50), Box(1400, 100, 1700, 500)))
    grounding, pointer = locate(scene=scene, phrase="save", in_popup=True)
    assert (grounding.match.element, len(pointer.asked)) == (SAVE, 1)
    assert locate(phrase="save", in_popup=True)[0].status == "not_found"


@pytest.mark.parametrize("region", [Box(3000, 0, 3100, 100), Box(0, 0, 2000, 2)])
def test_a_region_with_nothing_to_show_asks_nothing(region):
    grounding, pointer = locate(scene=scene_of(IMAGE, region=region))
    assert (grounding.status, pointer.asked) == ("not_found", [])


def test_snapping_prefers_the_control_to_its_words_and_its_container():
    words = Element(Role.TEXT, Box(1490, 195, 1510, 205), "text", name="Save")
    table = Element(Role.TABLE, Box(0, 0, 2000, 1000), "accessibility")
    scene = scene_of(IMAGE, [table, words, SAVE])
    assert snap(Pixel(1500, 200), scene) == SAVE
    assert snap(Pixel(100, 900), scene).box.center == Pixel(100, 900)


def test_snapping_reaches_further_on_a_dense_screen():
    assert snap(Pixel(1532, 200), SCENE).source == "model"
    assert snap(Pixel(1532, 200), scene_of(IMAGE, [SAVE], scale=2.0)) == SAVE


def test_snapping_ignores_what_a_menu_covers():
    item = Element(Role.MENU_ITEM, Box(1490, 190, 1700, 215), "text", name="Print")
    assert snap(Pixel(1500, 200), scene_of(IMAGE, [SAVE, item], popups=(Box(1490, 100, 1700, 500),))) == item


def test_snapping_keeps_to_the_word_in_a_sentence():
    words = tuple(Word(text, Box(50 * n, 0, 50 * n + 45, 20)) for n, text in enumerate("abcdefg"))
    sentence = Element(Role.TEXT, Box(0, 0, 345, 20), "text", name="a b c d e f g", words=words)
    assert snap(Pixel(320, 10), scene_of(IMAGE, [sentence])).box == words[6].box


def test_a_family_that_cannot_say_not_found_does_not_find_another_control():
    grounder = GenerativeGrounder(ScriptedPointer(family=families()["holo2"]))
    assert grounder.locate(Target(phrase="the save button"), SCENE).match.element == SAVE
    assert grounder.locate(Target(phrase="the print button"), SCENE).status == "not_found"
