"""The grammar language: parse, load, resolve, check and build."""
