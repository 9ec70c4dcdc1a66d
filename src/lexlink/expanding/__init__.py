"""Building a wordnet for a new language from bilingual dictionaries."""
