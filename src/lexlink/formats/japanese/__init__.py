"""The dictionaries of the Electronic Dictionary Research and Development Group."""
