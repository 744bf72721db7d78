"""The Label view: correcting events, saving them as keys, and retraining from them."""
