"""Training a domain's policies from texts and keys."""
