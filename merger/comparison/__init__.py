"""Which pairs of templates are compared, and the features of each pair."""
