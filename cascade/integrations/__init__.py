"""Cascade inside other tools: spaCy and pytest."""
