"""Training the packaged word vectors."""
