"""What each system's clipboard supplies to the keeper."""

from collections.abc import Mapping
from typing import Protocol, TypeVar

Contents = TypeVar("Contents")

SAVING_S = 3.0
"""Contents that take longer to hand over are left where they are."""
TRANSIENT_ON_LINUX = {"x-kde-passwordManagerHint": b"secret"}
"""Klipper, CopyQ, GPaste and cliphist keep nothing that has this format."""


class Store(Protocol[Contents]):
    """Every method raises OSError when the clipboard or its owner does not answer."""

    is_taken: bool
    """A program has fetched what was put last. Always true where the system does not tell."""

    def contents(self) -> Contents:
        """In all its formats."""

    def text(self) -> str | None: ...

    def data(self, name: str) -> bytes | None:
        """In the format that has this name on Linux."""

    def transient(self, text: str, formats: Mapping[str, bytes]) -> Contents:
        """Contents that clipboard managers are asked not to keep. What is empty is left out."""

    def put(self, contents: Contents) -> None: ...

    def wait_until_replaced(self) -> None:
        """Where contents last only as long as the process that put them."""
