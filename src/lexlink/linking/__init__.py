"""Linking the senses of two dictionaries."""
