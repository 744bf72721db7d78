"""Stories in, results out."""

from cascade.formats.stories import READERS, read_stories
from cascade.formats.writers import WRITERS, Writer

__all__ = ["READERS", "WRITERS", "Writer", "read_stories"]
