"""Runs that are cut into parts, which can be made anywhere and made again."""
