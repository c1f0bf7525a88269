"""Tables in spreadsheets."""
