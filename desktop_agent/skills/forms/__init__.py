"""Fields, choices and whole forms."""
