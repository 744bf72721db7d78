"""Reading and writing files, and where Cascade's own data is."""

from cascade.files.writing import write_atomically, write_output

__all__ = ["write_atomically", "write_output"]
