"""The kinds of file that Cascade writes, and how to tell each one by its content."""

from __future__ import annotations

import json
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from cascade.files.parquet import is_own_parquet

Lines = Iterator[str]

_TABLE_TOTAL = re.compile(r"[\d,]+ (?:event|row)s? in [\d,]+ stor(?:y|ies)|[\d,]+ rows?")
_STORY_COLUMNS = ["story_id", "story_title", "story_date"]
_LINKED_COLUMNS = {"story_ids", "first_date", "last_date", "confidence", "sentence"}
_MUC_START = re.compile(r"0\.\s+MESSAGE: ID|<TEMPLATE-\S+-1> :=$")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_OBJECT_LINE = re.compile(r"<\S+> :=| {4}(?!COMMENT:|OBJ_STATUS:)\S+: [^/\s].*| {5,}[^/\s].*")
_SLOT_LINE = re.compile(r"|(?:\d+\.| {36}).*")
_KEY_SYNTAX_IN_A_SLOT = re.compile(r"\(OPTIONAL\)|\s\? | / ")


class Kind(NamedTuple):
    description: str
    recognises: Callable[[Lines], bool]
    """Whether a file with these lines, which have no line ends, is of this kind."""
    may_be_gzipped: bool = False


class BinaryKind(NamedTuple):
    description: str
    recognises: Callable[[Path], bool]
    may_be_gzipped: bool = False


def _starts_with(opening: str, lines: Lines) -> bool:
    return next(lines, "").startswith(opening)


def _fields(text: str) -> list[str]:
    """The names in a JSON object. Any other text has none."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return []
    return list(data) if isinstance(data, dict) else []


def _is_object_with(fields: set[str], text: str) -> bool:
    present = _fields(text)
    # Stories that someone has joined with their results are more than results.
    return fields.issubset(present) and "text" not in present


def _are_flat_columns(names: list[str]) -> bool:
    """Those of a flat view, extracted or linked. A column after ours is the user's own work."""
    if _LINKED_COLUMNS.issubset(names):
        return names[-1] in _LINKED_COLUMNS
    return names[:3] == _STORY_COLUMNS and names[-2:] == ["confidence", "sentence"]


def _is_json_results(lines: Lines) -> bool:
    first = next(lines, None)
    # A flat view that finds no event writes no line.
    if first is None or _is_object_with({"id", "events", "templates"}, first):
        return True
    return _are_flat_columns(_fields(first))


def _is_csv_results(lines: Lines) -> bool:
    names = next(lines, "").split(",")
    return names[:5] == [*_STORY_COLUMNS, "event_number", "event_type"] or _are_flat_columns(names)


def _first_line_has(fields: set[str], lines: Lines) -> bool:
    return _is_object_with(fields, next(lines, ""))


def _is_table(lines: Lines) -> bool:
    return any(map(_TABLE_TOTAL.fullmatch, deque(lines, maxlen=1)))


def _is_report(lines: Lines) -> bool:
    head = "\n".join(islice(lines, 12))
    return "<title>Cascade" in head and "default-src 'none'" in head


def _is_muc_response(lines: Lines) -> bool:
    """A key has the same form, but for comments, alternatives, optional parts and its layout."""
    first = next(lines, "")
    if not _MUC_START.match(first):
        return False
    unquoted = (_STRING.sub('""', line) for line in chain([first], lines))
    if first.startswith("<"):
        return all(map(_OBJECT_LINE.fullmatch, unquoted))
    return all(_SLOT_LINE.fullmatch(x) and not _KEY_SYNTAX_IN_A_SLOT.search(x) for x in unquoted)


KINDS: Mapping[str, Kind | BinaryKind] = {
    "jsonl": Kind("Cascade's results as JSON Lines", _is_json_results, may_be_gzipped=True),
    "csv": Kind("Cascade's results as CSV", _is_csv_results, may_be_gzipped=True),
    "parquet": BinaryKind("Cascade's results as Parquet", is_own_parquet),
    "table": Kind("Cascade's results as a table", _is_table, may_be_gzipped=True),
    "muc": Kind("a MUC response as Cascade writes it", _is_muc_response, may_be_gzipped=True),
    "html": Kind("a Cascade report", _is_report, may_be_gzipped=True),
    "model": Kind("a trained model", partial(_first_line_has, {"format", "policy", "model"})),
    "linker": Kind("a trained linker", partial(_first_line_has, {"format", "linker"})),
    "tagger": Kind("a learned phase", partial(_first_line_has, {"format", "tagger"})),
    "grammar": Kind("a grammar of learned rules", partial(_starts_with, "# Learned from ")),
    "baseline": Kind("a baseline", partial(_starts_with, "cascade baseline ")),
    # A person fills in exported merges, so no run can make that file again.
    "labels": Kind("replaced, as it may hold your labels", lambda _: False),
    "keys": Kind("replaced, as it may hold your corrections", lambda _: False, may_be_gzipped=True),
    "manifest": Kind(
        "the manifest of a run on a cluster",
        lambda lines: _is_object_with({"parts", "failures"}, "".join(lines)),
    ),
}
