import pytest

from desktop_agent.desktop.launcher import XdgLauncher
from desktop_agent.domain.windows import Application
from tests.desktops import eventually


@pytest.fixture
def launcher(tmp_path):
    folder = tmp_path / "applications"
    folder.mkdir()
    entries = {
        "org.example.Quill": "Name=Quill\nName[de]=Feder\nGenericName=Text Editor\nExec=touch 'a b' %U",
        "office-sheets": "Name=True Sheets\nExec=true --sheets\nCategories=Office;Spreadsheet;",
        "gone": "Name=Gone\nExec=no-such-program",
        "hidden": "Name=Hidden\nExec=true\nHidden=true",
    }
    for name, fields in entries.items():
        (folder / f"{name}.desktop").write_text(f"[Desktop Entry]\n{fields}\n")
    (folder / "broken.desktop").write_bytes(b"\xff\x00")
    environment = {"XDG_DATA_DIRS": str(tmp_path), "HOME": str(tmp_path), "PATH": "/usr/bin:/bin", "LANG": "de_DE"}
    return XdgLauncher(environment)


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("quill", "Quill"),
        ("Feder", "Quill"),
        ("the text editor", "Quill"),
        ("Sheets", "True Sheets"),
        ("a spreadsheet program", "True Sheets"),
        ("Office", None),
        ("Gone", None),
        ("Hidden", None),
        ("rm", None),
    ],
)
def test_names_that_people_use(launcher, name, found):
    assert getattr(launcher.find(name), "name", None) == found


def test_the_command_runs_without_a_shell_or_field_codes(launcher, tmp_path):
    exit_status = launcher.launch(launcher.find("Quill"))

    eventually(lambda: exit_status() == 0)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a b", "applications"]


def test_only_chromium_gets_its_flag_and_every_program_the_variables(tmp_path):
    launcher = XdgLauncher({"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"})
    for name in ("google-chrome", "firefox-esr", "chromium-bsu"):
        command = ("sh", "-c", f'echo "$GNOME_ACCESSIBILITY$ACCESSIBILITY_ENABLED $*" > {name}', "sh")
        status = launcher.launch(Application(name, command, frozenset({name})))
        eventually(lambda status=status: status() == 0)

    started = [(tmp_path / name).read_text().strip() for name in ("google-chrome", "firefox-esr", "chromium-bsu")]
    assert started == ["11 --force-renderer-accessibility", "11", "11"]
