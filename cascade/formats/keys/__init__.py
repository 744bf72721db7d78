"""The forms of keys and responses: annotated stories, and the two MUC forms."""
