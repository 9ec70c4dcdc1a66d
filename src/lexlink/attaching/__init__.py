"""Attaching a Wiktionary edition's translations to their senses."""
