"""Tools for writing domains."""
