"""Trains the learned phase from annotated stories."""
