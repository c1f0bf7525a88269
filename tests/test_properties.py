"""Whatever a person, a file or a model says gives a result or a plain refusal."""

import json
from pathlib import Path

import numpy as np
import yaml
from hypothesis import given
from hypothesis import strategies as st

from desktop_agent.domain.chat import Completion
from desktop_agent.domain.coordinates import ModelPoint, from_model, to_box, to_pixel, to_point
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.frames import Frame
from desktop_agent.domain.geometry import Box, Pixel, Point, Rect
from desktop_agent.domain.quotes import Quotes
from desktop_agent.planning.exact.parser import exact_clauses
from desktop_agent.planning.model.replies import BadReply, read_reply
from desktop_agent.plans.files import plan_as_data, plan_to_yaml
from desktop_agent.routines.files import routine_from_yaml
from desktop_agent.skills.definition import call
from tests.model_servers import reply, step

ROUTINE = (Path(__file__).parent / "routines" / "samples" / "routine_v1.yaml").read_text(encoding="utf-8")
REPLY = reply(
    step("click", target="Go", count=2),
    step("read", target="the box", into="total"),
    {"if": "total > 3", "then": [step("press", keys="ctrl+s")], "else": [step("drag", target="Go", offset=[3, 4])]},
    {"for_each": "n", "in": "range(2)", "steps": [step("type", text="well done {n}")]},
    {"answer": "{total}"},
)
TYPABLE = st.text(st.characters(exclude_categories=["Cs", "Cc"], exclude_characters='"\\'), min_size=1)
ANY_DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.sampled_from(["e1", "²", "{x}"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["kind", "do", "name", "x"]), inner),
    max_leaves=5,
)


def with_one_part_replaced(content, data):
    if not (content and isinstance(content, dict | list)) or data.draw(st.integers(0, 9)) == 9:
        return data.draw(ANY_DATA)
    key = data.draw(st.sampled_from(list(content) if isinstance(content, dict) else range(len(content))))
    changed = content.copy()
    changed[key] = with_one_part_replaced(content[key], data)
    return changed


@given(
    st.lists(TYPABLE | st.sampled_from([" and then ", ", click OK", " into Name", "'", ". "]), min_size=1, max_size=4)
)
def test_quoted_text_is_typed_exactly_and_is_never_an_instruction(parts):
    text = "".join(parts)
    (clause,) = exact_clauses(f'Type "{text}"', None)
    assert clause.steps == (call("type", text=text),)


@given(st.text("ab \"'“”\\,.\n\U00100000"))
def test_marking_the_quotes_of_a_task_loses_nothing(task):
    quotes = Quotes(task)
    assert quotes.as_written(quotes.marked) == task


@given(st.data())
def test_a_reply_with_anything_in_any_place_is_read_or_refused(data):
    written = json.dumps(with_one_part_replaced(json.loads(REPLY), data))
    try:
        assert read_reply(Completion(written)).steps
    except BadReply as refusal:
        assert 0 < len(str(refusal)) < 900


@given(st.integers(0, len(REPLY) - 1), st.text(max_size=5))
def test_a_reply_that_breaks_off_gives_no_step(length, rest):
    assert len(read_reply(Completion(REPLY)).steps) == 5
    try:
        read_reply(Completion(REPLY[:length] + rest))
    except BadReply:
        return
    assert (REPLY[:length] + rest).strip() == REPLY


def assert_loaded_whole_or_refused(text):
    try:
        routine = routine_from_yaml(text, "routine.yaml", set())
    except BadInput as refusal:
        assert str(refusal).startswith("routine.yaml")
    else:
        assert plan_as_data(routine_from_yaml(plan_to_yaml(routine), "again", set())) == plan_as_data(routine)


@given(st.data())
def test_a_routine_with_anything_in_any_place_is_loaded_or_refused(data):
    assert_loaded_whole_or_refused(yaml.safe_dump(with_one_part_replaced(yaml.safe_load(ROUTINE), data)))


@given(st.integers(0, len(ROUTINE)), st.integers(0, 30), st.text("-:{}[]&*!|>'\"#\n\t a1\0", max_size=4))
def test_a_routine_with_any_slip_of_the_hand_is_loaded_or_refused(start, length, typed):
    assert_loaded_whole_or_refused(ROUTINE[:start] + typed + ROUTINE[start + length :])


SIDES, ORIGINS = st.integers(1, 4000), st.integers(-4000, 4000)


@given(ORIGINS, ORIGINS, SIDES, SIDES, st.floats(1, 3), st.data())
def test_every_pixel_is_on_its_monitor_and_every_point_in_its_own_box(left, top, width, height, scale, data):
    area = Rect(left, top, left + width, top + height)
    frame = Frame(np.broadcast_to(np.uint8(0), (round(height * scale), round(width * scale), 3)), area)
    pixel = Pixel(*(data.draw(st.integers(0, side - 1)) for side in (frame.bounds.width, frame.bounds.height)))

    point = to_point(pixel, frame)

    assert area.contains(point) and to_point(to_pixel(point, frame), frame) == Point(point.x, point.y)
    assert to_box(Rect(point.x, point.y, point.x + 1, point.y + 1), frame).contains(to_pixel(point, frame))


@given(st.floats(-1e6, 1e6), st.floats(-1e6, 1e6), SIDES, SIDES, ORIGINS, SIDES, SIDES)
def test_a_models_point_never_leaves_what_it_was_shown(x, y, grid_width, grid_height, origin, width, height):
    shown = Box(origin, origin, origin + width, origin + height)
    assert shown.contains(from_model(ModelPoint(x, y, grid_width, grid_height), shown))
