"""How a sheet is read and edited in each kind of spreadsheet."""
