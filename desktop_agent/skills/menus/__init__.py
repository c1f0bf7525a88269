"""Menus, and the commands in them."""
