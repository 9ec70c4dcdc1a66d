"""Dictionaries whose articles are running text: StarDict, dictd, DSL, XDXF and MDict."""
