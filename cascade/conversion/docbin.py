"""Reads the entities and span groups of spaCy's `DocBin` files."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cascade.conversion.annotations import Annotations, Node, Notes, span_of
from cascade.errors import InputError, Place
from cascade.files.reading import unpacked
from cascade.text.story import Story

SUFFIX = ".spacy"


def read(path: Path, notes: Notes) -> Iterator[Annotations]:
    try:
        from spacy.tokens import DocBin
        from spacy.vocab import Vocab
    except ImportError:
        message = "Reading a DocBin needs spaCy: pip install 'cascade-ie[spacy]'"
        raise InputError(message, Place(str(path))) from None
    with unpacked(path) as stream:
        data = stream.read()
    try:
        docs = list(DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab()))
    except (ValueError, LookupError, TypeError):
        raise InputError("This is not a DocBin that spaCy can read.", Place(str(path))) from None
    for number, doc in enumerate(docs, 1):
        yield _annotations(doc, f"{path.stem}-{number}", notes)


def _annotations(doc: Any, default_id: str, notes: Notes) -> Annotations:
    data = doc.user_data
    story = Story(doc.text, data.get("id", default_id), data.get("title"), data.get("date"))
    found = Annotations(story)
    if doc.cats:
        notes.add("labels of a whole text are left out", story.id)
    for group, spans in [("ents", doc.ents), *doc.spans.items()]:
        for span in spans:
            label = span.label_ or group
            words = span_of(story, span.start_char, span.end_char)
            found.nodes[f"{words.start} {words.end} {label}"] = Node(label, words)
    return found
