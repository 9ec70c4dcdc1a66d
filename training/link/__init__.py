"""Training the packaged models of `link`."""
