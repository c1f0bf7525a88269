"""Saving and exporting."""
