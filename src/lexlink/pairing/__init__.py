"""Which senses are compared."""
