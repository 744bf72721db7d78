"""Stories in, results out."""

from cascade.formats.readers.records import Columns
from cascade.formats.readers.stories import READERS, input_files, read_stories
from cascade.formats.writers.registry import WRITERS, Writer

__all__ = ["READERS", "WRITERS", "Columns", "Writer", "input_files", "read_stories"]
