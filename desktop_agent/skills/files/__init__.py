"""Files and folders, in a file manager."""
