"""Tells the format of some keys by their suffix or their content."""

from __future__ import annotations

import json
from pathlib import Path

from cascade.conversion import brat, docbin
from cascade.errors import InputError, Place
from cascade.files.reading import inner_suffix, read_unpacked
from cascade.formats.readers.text import holds_templates

_PRODIGY_FIELDS = {"spans", "relations", "answer", "_input_hash"}


def format_of(path: Path) -> str:
    if path.is_dir():
        if any(path.rglob(f"*{brat.SUFFIX}")):
            return "brat"
        if any(path.glob(f"*{docbin.SUFFIX}")):
            return "spacy"
        if any(file.is_file() and holds_templates(file) for file in path.iterdir()):
            return "muc"
        message = "This folder has no brat, DocBin or MUC files. Name the files to convert."
        raise InputError(message, Place(str(path)))
    if name := {brat.SUFFIX: "brat", docbin.SUFFIX: "spacy"}.get(inner_suffix(path)):
        return name
    if name := _json_format(read_unpacked(path).lstrip()):
        return name
    if holds_templates(path):
        return "muc"
    raise InputError("Cannot tell this file's format. Name it with --from.", Place(str(path)))


def _json_format(text: str) -> str | None:
    if text.startswith("["):
        return "label-studio"
    try:
        first, _ = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        return None
    fields = set(first) if isinstance(first, dict) else set()
    if "events" in fields:
        return "results" if "templates" in fields else "annotated"
    if {"data", "annotations"} <= fields:
        return "label-studio"
    return "prodigy" if fields & _PRODIGY_FIELDS else None
