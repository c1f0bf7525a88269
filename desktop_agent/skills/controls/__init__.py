"""Finding, pointing at and reading a window's controls."""
