"""Aids for measuring a general model with `benchmarks.plans`."""
