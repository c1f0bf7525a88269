"""What each system's clipboard supplies to the keeper."""

from typing import Protocol, TypeVar

Contents = TypeVar("Contents")

SAVING_S = 3.0
"""Contents that take longer to hand over are left where they are."""
TRANSIENT_ON_LINUX = {"x-kde-passwordManagerHint": b"secret"}
"""Klipper, CopyQ, GPaste and cliphist keep nothing that has this format."""
SYLK_ON_LINUX = 'application/x-openoffice-sylk;windows_formatname="Sylk"'


class Store(Protocol[Contents]):
    """Every method raises OSError when the clipboard or its owner does not answer."""

    is_taken: bool
    """A program has fetched what was put last. Always true where the system does not tell."""

    def contents(self) -> Contents:
        """In all its formats."""

    def text(self) -> str | None: ...

    def transient(self, text: str, sylk: str) -> Contents:
        """Contents that clipboard managers are asked not to keep. What is empty is left out."""

    def put(self, contents: Contents) -> None: ...

    def wait_until_replaced(self) -> None:
        """Where contents last only as long as the process that put them."""
