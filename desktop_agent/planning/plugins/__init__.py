"""How a task reaches the actions, checks and specialists that plugins add."""
