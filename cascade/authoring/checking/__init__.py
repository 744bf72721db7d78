"""Finding the mistakes and the dead weight in a domain."""
