"""Sizes past which input is refused. Each is far above any real dictionary."""

SENSES = 1_000  # of one lexeme, on one side; WordNet's most is 59
RECORD = 32 * 2**20  # bytes of one entry, line or row
TEXT = 100_000  # characters of one definition, example or other field
NESTING = 50  # levels of senses within senses, or of included files
JSON_DEPTH = 500  # levels of objects and lists in JSON-LD
