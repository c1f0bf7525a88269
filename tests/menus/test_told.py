"""Menu paths in real toolkits and browsers. What counts is the command that the program received."""

import pytest

SEEN = {"reported": (), "pixels": ("--no-accessibility",)}
QUICK = {("gtk3", "reported")}
CASES = [
    pytest.param(kind, SEEN[seen], id=f"{kind}-{seen}", marks=() if (kind, seen) in QUICK else pytest.mark.slow)
    for kind in ("qt", "gtk3", "gtk4", "chromium", "firefox")
    for seen in SEEN
]


@pytest.mark.parametrize(("kind", "flags"), CASES)
def test_a_path_is_followed_however_each_level_opens(stage, program, flags):
    task = (
        "Choose View > Sort by > Age, then right-click a.txt and choose Send to > Desktop, "
        "then choose Menu > Settings > Dark"
    )

    result = stage.run(task, "--planner", "builtin", *flags)

    assert program.received == ["View > Sort by > Age", "a.txt > Send to > Desktop", "Menu > Settings > Dark"], result
    assert result["outcome"] == "verified", result


@pytest.mark.parametrize("kind", ["qt", pytest.param("chromium", marks=pytest.mark.slow)])
def test_a_menu_that_only_closes_proves_nothing_and_a_wrong_path_runs_nothing(stage, program):
    tasks = ("Choose Edit > Copy", "Choose View > Desktop", "Choose Menu > About > Dark")

    outcomes = [stage.run(task, "--planner", "builtin")["outcome"] for task in tasks]

    assert (outcomes, program.received) == (["unverified", "failed", "failed"], ["Edit > Copy"])
