"""Writing a dictionary's own file again, with its additions and nothing else changed."""
