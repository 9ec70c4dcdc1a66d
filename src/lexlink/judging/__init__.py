"""Asking a language model about the doubtful lexemes of a review project."""
