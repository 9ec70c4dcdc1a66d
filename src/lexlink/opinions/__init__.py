"""What a language model said of some lexemes, and how much that counts beside the offline scores."""
