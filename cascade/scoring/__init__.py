"""Scoring responses against keys."""
