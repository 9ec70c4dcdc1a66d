"""Checking links: the queue, the reviewer's desk and the page."""
