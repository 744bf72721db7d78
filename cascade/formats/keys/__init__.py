"""The two MUC forms, in which keys and responses are read and written."""
