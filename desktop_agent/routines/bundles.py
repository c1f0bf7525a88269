"""A routine and its pictures as one zip file."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from desktop_agent.domain.descriptions import PICTURE_NAME
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.plan import MOST_STATEMENTS
from desktop_agent.domain.wording import quoted
from desktop_agent.domain.yaml_lines import decoded
from desktop_agent.plans.files import LARGEST_PLAN_BYTES
from desktop_agent.routines.contents import pictures_of
from desktop_agent.routines.files import routine_from_yaml
from desktop_agent.routines.library import ROUTINE_FILE, Library

SUFFIX = ".routine"
_LARGEST_BYTES = 50_000_000


def packed(library: Library, name: str) -> bytes:
    folder, buffer = library.folder(name), io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for file_name in (ROUTINE_FILE, *sorted(pictures_of(library.load(name)))):
            archive.writestr(file_name, (folder / file_name).read_bytes())
    return buffer.getvalue()


def unpack(library: Library, bundle: Path, name: str, overwrite: bool) -> Path:
    """Nothing is written unless all of it is sound."""
    library.check_new_name(name, overwrite)
    try:
        with zipfile.ZipFile(bundle) as archive:
            _check_entries(archive.infolist(), bundle)
            files = {entry.filename: archive.read(entry) for entry in archive.infolist()}
    except OSError as error:
        raise BadInput(f"{bundle} cannot be read ({error.strerror}); check the path.") from error
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise BadInput(f"{bundle} is damaged or no routine; make one with `desktop-agent routines export`.") from error
    source = f"{ROUTINE_FILE} in {bundle}"
    routine_from_yaml(decoded(files[ROUTINE_FILE], source), source, set(files), library.more_skills)
    return library.install(name, files, overwrite)


def _check_entries(entries: list[zipfile.ZipInfo], bundle: Path) -> None:
    sizes = {entry.filename: entry.file_size for entry in entries}
    for file_name in sizes:
        if file_name != ROUTINE_FILE and not re.fullmatch(PICTURE_NAME, file_name):
            raise BadInput(f"{bundle} holds {quoted(file_name)}, which is no part of a routine; nothing was imported.")
    if ROUTINE_FILE not in sizes:
        raise BadInput(f"{bundle} holds no {ROUTINE_FILE}; make one with `desktop-agent routines export`.")
    too_large = sum(entry.file_size for entry in entries) > _LARGEST_BYTES or sizes[ROUTINE_FILE] > LARGEST_PLAN_BYTES
    if too_large or len(entries) > 4 * MOST_STATEMENTS:
        raise BadInput(f"{bundle} unpacks to more than a routine may hold (50 MB); nothing was imported.")
