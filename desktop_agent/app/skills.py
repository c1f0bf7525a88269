"""The catalogue, with what the person's plugins add, for the command line, the API and MCP."""

from desktop_agent.app.plugins.loading import load_plugins
from desktop_agent.app.settings.settings_file import load_settings
from desktop_agent.domain.folders import Folders
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Skill


def listed_skills() -> dict[str, Skill]:
    folders = Folders.default()
    load_plugins(folders, load_settings(folders))
    return {name: one for name, one in catalogue().items() if one.is_listed}
