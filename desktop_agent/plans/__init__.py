"""Reading, checking, describing and running plans."""
