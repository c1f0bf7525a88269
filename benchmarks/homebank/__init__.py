"""Enters a table of transactions into HomeBank from one demo, and checks its saved file."""
