"""The arguments and flags that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

Yes = Annotated[bool, typer.Option("--yes", help="Approve risky steps, such as overwriting a file.")]
Private = Annotated[bool, typer.Option("--private", help="Work on an unseen desktop, with your files.")]
NoAccessibility = Annotated[bool, typer.Option("--no-accessibility", help="Use pixels alone.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace what is there.")]
Values = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A parameter's value.")]
Rows = Annotated[Path | None, typer.Option(metavar="TABLE", help="Once for each row of a CSV file or a spreadsheet.")]
Ignored = Annotated[list[str] | None, typer.Option("--ignore", metavar="COLUMN", help="A column that is not needed.")]
RunId = Annotated[str, typer.Argument(metavar="ID", help="A run's id, or a part that fits only one.")]
