"""The reader alone, on sentences with known calls."""
