"""Learning policies from keyed stories. This needs the `train` extra."""
