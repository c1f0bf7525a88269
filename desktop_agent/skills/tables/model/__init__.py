"""A sheet as data, and what edits make of it. Nothing here touches the desktop."""
