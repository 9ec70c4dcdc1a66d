"""OntoLex-Lemon."""
