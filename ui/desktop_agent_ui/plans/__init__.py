"""Showing and editing a plan."""
