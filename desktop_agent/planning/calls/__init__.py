"""Turns what the word patterns have read into calls of skills."""
