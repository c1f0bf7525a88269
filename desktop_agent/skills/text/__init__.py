"""The text of a document."""
