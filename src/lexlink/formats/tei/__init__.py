"""TEI dictionaries."""
