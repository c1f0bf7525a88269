"""The person's routines, for a process in which no plugins are loaded."""

from desktop_agent.app.plugins.skill_survey import added_skills
from desktop_agent.domain.folders import Folders
from desktop_agent.routines.library import Library


def open_library() -> Library:
    return Library(Folders.default().routines, added_skills)
