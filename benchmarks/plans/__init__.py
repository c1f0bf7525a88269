"""Office work as plans or as tasks for a general model, judged by the saved files."""
