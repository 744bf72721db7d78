"""The linked objects of MUC-5, MUC-6 and MUC-7."""

from cascade.formats.keys.objects.entries import CONTENT, ROOT, LinkedObject, ObjectEntry
from cascade.formats.keys.objects.reader import HEADER, read
from cascade.formats.keys.objects.writer import linked, render, suffixed, written

__all__ = [
    "CONTENT",
    "HEADER",
    "ROOT",
    "LinkedObject",
    "ObjectEntry",
    "linked",
    "read",
    "render",
    "suffixed",
    "written",
]
