"""The numbered slots of MUC-3 and MUC-4.

`read(path, layout_of(domain), is_key=True)` gives each message's records, and `records` gives
those of a result's events. A record's slots hold entries, which know their alternatives.
"""

from cascade.formats.keys.slots.entries import Record, SlotEntry
from cascade.formats.keys.slots.layout import SlotLayout, layout_of
from cascade.formats.keys.slots.reader import SlotFile, read
from cascade.formats.keys.slots.writer import records, render, suffixed

__all__ = [
    "Record",
    "SlotEntry",
    "SlotFile",
    "SlotLayout",
    "layout_of",
    "read",
    "records",
    "render",
    "suffixed",
]
