"""The calls that the manual spells out, read by one small grammar and no model."""
