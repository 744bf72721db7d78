"""Stories in, results out."""

from cascade.formats.records import Columns
from cascade.formats.stories import READERS, input_files, read_stories
from cascade.formats.writers import WRITERS, Writer

__all__ = ["READERS", "WRITERS", "Columns", "Writer", "input_files", "read_stories"]
