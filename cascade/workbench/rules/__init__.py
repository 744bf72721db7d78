"""The Rules view: editing grammar files, and trying each edit on the stories."""
