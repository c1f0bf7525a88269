"""What a program answers to a commit."""
