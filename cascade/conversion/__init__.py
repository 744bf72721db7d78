"""Converts keys: from labelling tools, and between annotated stories and the MUC forms."""
