"""A story as a whole: its analysed sentences, and which phrases refer to the same thing."""
