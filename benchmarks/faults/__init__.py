"""Plants faults in real programs, and counts false successes and wrong data."""
