"""How long work on many rows, much text and many files takes. Each module runs with `python -m`."""
