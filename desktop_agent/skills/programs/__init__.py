"""Starting programs, and opening and closing things in them."""
