"""Patterns over items, and the automata that match them."""
