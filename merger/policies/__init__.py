"""The merge policies: the baseline, the gated and clustering ones, and Wrap-Up."""
