"""The numbered slots of MUC-3 and MUC-4.

`read(path, layout_of(domain), is_key=True)` gives each message's records, and `records` gives
those of a result's events. A record's slots hold entries, which know their alternatives.
"""

from cascade.formats.slots.entries import Entry, Record
from cascade.formats.slots.layout import Layout, is_slot_form, layout_of
from cascade.formats.slots.reader import SlotFile, read
from cascade.formats.slots.writer import records, suffixed, write

__all__ = [
    "Entry",
    "Layout",
    "Record",
    "SlotFile",
    "is_slot_form",
    "layout_of",
    "read",
    "records",
    "suffixed",
    "write",
]
