"""Training the packaged scorer of `expand`."""
