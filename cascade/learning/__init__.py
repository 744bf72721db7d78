"""All that turns keys into rules, weights or a policy."""
