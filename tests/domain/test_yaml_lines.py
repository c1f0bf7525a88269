import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.yaml_lines import line_of, plain_data, read_yaml


def test_a_missing_item_has_the_line_of_its_list():
    root = yaml.compose("drag: Card\noffset: [40]\n", yaml.BaseLoader)

    assert line_of(root, ["offset", 1]) == 2


def _read(text):
    return read_yaml(text, "file", plain_data)


@pytest.mark.parametrize(
    "written",
    [
        "Flat #4", "Order # 12", "#ff0000", "Post #news now", "&Save as", "!important note", ">5", "|",
        r'"C:\new\table"', r'"\\server\reports"', "first line\n  second line", "{name: Smith, John}",
    ],
)  # fmt: skip
def test_a_value_that_yaml_would_alter_is_refused_with_its_line(written):
    with pytest.raises(BadInput, match=r"file, line 2: .*; (put|join)"):
        _read(f"do: type\ntext: {written}\nreplace: true\n")


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("'Flat #4' #mine", "Flat #4"),
        ("Flat # a comment", "Flat"),
        ("Flat  # 4 is next door", "Flat"),
        ("C# & R&D!", "C# & R&D!"),
        (r"'C:\new'", r"C:\new"),
        (r'"one\ntwo"', "one\ntwo"),
        ("|-\n  a #1\n  b", "a #1\nb"),
        ("#list\n- a\n- b", ["a", "b"]),
        ("[&x a, *x, {b: c, d: e}]", ["a", "a", {"b": "c", "d": "e"}]),
    ],
)
def test_comments_and_quoted_values_are_read(written, value):
    assert _read(f"text: {written}\n") == {"text": value}


@given(st.lists(st.text("ab 4#&!|>,\n\t'\"", max_size=200), max_size=3), st.sampled_from([None, False]))
def test_what_the_product_writes_is_read_back(texts, flow):
    data = {"texts": texts, "named": {f"key{number}": text for number, text in enumerate(texts)}}
    assert _read(yaml.safe_dump(data, default_flow_style=flow, width=120)) == data
