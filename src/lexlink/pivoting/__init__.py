"""Deriving a bilingual dictionary through a pivot language."""
