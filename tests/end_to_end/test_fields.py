"""One form with every kind of field. What counts is what the form received."""

import shutil
import subprocess

import pytest

from benchmarks.fields.filling import WAYS, fill_in_every_way
from benchmarks.fields.forms import TOOLKITS

NEEDS = {
    "gtk4": ["/usr/bin/python3", "-c", "import gi; gi.require_version('Gtk', '4.0')"],
    "firefox": ["firefox-esr", "--version"],
}
QUICK = [("qt", "told"), ("chromium", "told")]


@pytest.mark.parametrize(
    ("toolkit", "way"),
    [
        pytest.param(toolkit, way, marks=() if (toolkit, way) in QUICK else pytest.mark.slow)
        for toolkit in TOOLKITS
        for way in WAYS
    ],
)
def test_every_kind_of_field_is_filled_exactly(tmp_path, toolkit, way):
    if (check := NEEDS.get(toolkit)) and (not shutil.which(check[0]) or subprocess.run(check).returncode):
        pytest.skip(f"Needs {toolkit}.")

    (result,) = fill_in_every_way(toolkit, tmp_path, [way])

    assert (result["outcome"], result["wrong"], result["exact"]) == ("verified", {}, True), result["reason"]
