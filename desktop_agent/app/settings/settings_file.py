"""The settings file: YAML that a person may edit."""

import yaml
from pydantic import ValidationError

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.parts import ReportProgress, Setup
from desktop_agent.domain.settings import SETTINGS_VERSION, Settings
from desktop_agent.domain.yaml_lines import decoded, read_yaml


def load_settings(folders: Folders) -> Settings:
    path = folders.settings_file
    try:
        content = yaml.safe_load(text := path.read_bytes()) or {}
    except FileNotFoundError:
        return Settings()
    except OSError as error:
        raise BadInput(f"{path} cannot be read ({error.strerror}); check its permissions.") from error
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{path}, line {mark.line + 1}," if mark else str(path)
        raise BadInput(f"{where} is not valid YAML in UTF-8; correct it or delete the file.") from error
    if not isinstance(content, dict):
        raise BadInput(f'{path} must hold lines like "max_steps: 50"; correct it or delete the file.')
    root = read_yaml(decoded(text, str(path)), str(path), lambda root: root)
    keys = [key.value for key, _ in root.value] if isinstance(root, yaml.MappingNode) else []
    if twice := next((key for key in keys if keys.count(key) > 1), None):
        raise BadInput(f'{path} has "{twice}" twice; keep one.')
    if isinstance(version := content.get("version"), int) and version > SETTINGS_VERSION:
        raise BadInput(f"{path} was written by a newer Desktop Agent; upgrade to use it.")
    try:
        return Settings.model_validate(content)
    except ValidationError as error:
        fault = error.errors()[0]
        name = ".".join(map(str, fault["loc"]))
        if fault["type"] == "extra_forbidden":
            known = ", ".join(Settings.model_fields)
            raise BadInput(f'{path} has an unknown setting "{name}"; the settings are {known}.') from error
        raise BadInput(f'{path} has a wrong value for "{name}": {fault["msg"].lower()}.') from error


def change_settings(folders: Folders, **changes: object) -> Settings:
    """Store the changes. Only what was set is written, so that later defaults reach the rest."""
    chosen = load_settings(folders).model_dump(mode="json", exclude_unset=True)
    content = {"version": SETTINGS_VERSION, **chosen, **changes}
    settings = Settings.model_validate(content)
    write_atomically(folders.settings_file, yaml.safe_dump(content, sort_keys=False, allow_unicode=True).encode())
    return settings


def load_setup(report: ReportProgress) -> Setup:
    """The person's folders and settings, as factories take them."""
    folders = Folders.default()
    return Setup(load_settings(folders), folders, report)
