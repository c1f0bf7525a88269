"""The front of the reader: what its model is told, what it may write, and whether a reading may run."""
