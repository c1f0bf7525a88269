"""The person's routines, for the planners that match or recall them."""

import logging

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.plan import Plan

_log = logging.getLogger(__name__)


def readable_routines(folders: Folders) -> dict[str, Plan]:
    """By name. One that cannot be read is passed over."""
    if not any(folders.routines.glob("*/*.yaml")):
        return {}
    # Imported here, so that a person with no routines does not wait for it.
    from desktop_agent.routines.library import Library

    library, routines = Library(folders.routines), {}
    for name in library.names():
        try:
            routines[name] = library.load(name)
        except BadInput as problem:
            _log.warning("A routine was passed over: %s", problem)
    return routines
