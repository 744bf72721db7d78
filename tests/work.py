"""A measure of work that does not depend on the clock."""

import sys


def lines_run(extractor, text):
    """The lines of Python that extracting runs, with a call or a return as one more."""
    count, before = 0, sys.gettrace()

    def note(*_):
        nonlocal count
        count += 1
        return note

    sys.settrace(note)
    try:
        extractor.extract(text)
    finally:
        sys.settrace(before)
    return count
