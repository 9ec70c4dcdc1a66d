"""Describing a dictionary, and writing it in another format."""
