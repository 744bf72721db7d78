"""Stories from users' files."""
