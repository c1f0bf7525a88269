"""Describing a thing on the screen as a recording does, and finding it again."""
