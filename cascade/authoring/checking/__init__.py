"""Finds a domain's errors, and the parts of it that do nothing or that nothing tests."""
