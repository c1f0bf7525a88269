"""Calls that a recording wrote: their targets are descriptions, and they are judged against the demo."""
