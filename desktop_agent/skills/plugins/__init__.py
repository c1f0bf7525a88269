"""The actions, checks and specialists that plugins add, as skills."""
