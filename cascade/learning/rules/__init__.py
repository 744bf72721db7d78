"""Proposing rules from texts and keys, in the manner of AutoSlog (Riloff, 1993)."""
