import shutil
from pathlib import Path

import pytest

from desktop_agent.skills.experience import Experience, Lesson


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).parent / "samples/v1", tmp_path / "experience")


def test_version_1_opens_and_a_later_failure_replaces_a_success(folder):
    Experience(folder).learn("Quill", Lesson(request="wrap lines", route=("View", "Wrap"), worked=False))

    known = Experience(folder).of("Quill")
    assert (known.menu_paths, [lesson.worked for lesson in known.lessons]) == ([("File", "Save")], [False])


def test_a_newer_file_is_named_and_not_written_over(folder):
    newer = (folder / "quill.json").read_text().replace('"version": 1', '"version": 2')
    (folder / "quill.json").write_text(newer)

    Experience(folder).map_menus("Quill", [("Help",)])

    assert (folder / "quill.json").read_text() == newer
    assert "newer" in Experience(folder).everything()[1][0]
