"""OfficeBench's tasks on one workbook, as plans."""
