"""Generates the general English lexicons in grammars/lexicons."""
