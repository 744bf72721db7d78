"""Training the model that gives each event its probability of being right."""
