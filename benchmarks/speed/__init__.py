"""The time and memory of every command, each beside its baseline."""
