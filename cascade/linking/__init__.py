"""Linking: from the rows that single stories give to one row for each real event."""
