"""The skills that list and count files."""

from decimal import Decimal

from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.values import Table
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.files.selection import Names, as_rows, entries_in, folder_of, selected, tree_of
from desktop_agent.skills.work import Doing, Work


@skill(
    says="List the files[ {names}][ where {where}][ in {folder}]",
    effect=Effect.READS,
    rehearses=True,
    gives="A table: Name, Stem, Extension (no dot), Kind (folder, document, spreadsheet, presentation, image, "
    "audio, video, archive, other), Size (bytes), Modified (date), Age (days), Folder, Path",
    proof="The folder is read from disk",
    examples={"Which files are over 5 MB?": {"where": "Size > 5000000"}},
)
def list_files(
    work: Work, names: Names = (), where: Expression | None = None, folder: str = "", deep: bool = False
) -> Doing[Table]:
    """List files, on show or not. A pattern or a condition picks folders only if `where` speaks of Kind.

    names: Names, paths, or patterns such as *.pdf.
    folder: By default the one that the file manager shows.
    deep: Its subfolders too.
    """
    place = yield from folder_of(work, folder, names)
    is_narrowed = bool(names or where)
    entries = (
        (yield from selected(work, place, names, where, deep))
        if is_narrowed
        else entries_in(tree_of(work), place, deep)
    )
    yield from work.conclude(True, f"{len(entries):,} were listed in {place}.")
    return as_rows(entries)


@skill(
    says="Count the files[ {names}][ where {where}][ in {folder}]",
    effect=Effect.READS,
    rehearses=True,
    gives="The number",
    proof="The folder is read from disk",
    examples={"How many PDFs are here?": {"names": "*.pdf"}},
)
def count_files(
    work: Work, names: Names = (), where: Expression | None = None, folder: str = "", deep: bool = False
) -> Doing[Decimal]:
    """Count files, chosen as for list_files."""
    return Decimal(len((yield from list_files(work, names or ("*",), where, folder, deep))))
