"""Editions of Wiktionary, from wiktextract or DBnary."""
