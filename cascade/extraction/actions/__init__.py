"""What rules and views compute: expressions, and the functions that they call."""
