"""The values that a plan works with, and the expressions and templates over them."""
