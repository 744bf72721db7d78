"""From characters to sentences of classified tokens."""
