"""Writes annotated stories as JSON Lines, one story to a line."""

from __future__ import annotations

import json
from typing import Any

from cascade.formats.escapes import inert
from cascade.formats.keys.annotated import Alternatives, AnnotatedStory, KeyEvent, Words


def render(annotated: AnnotatedStory) -> str:
    """One story's line, with its line end."""
    story = annotated.story
    data: dict[str, Any] = {"id": story.id}
    if story.title:
        data["title"] = story.title
    if story.date:
        data["date"] = story.date.isoformat()
    data |= {"text": story.text, "events": [_event(each) for each in annotated.events]}
    return inert(json.dumps(data, ensure_ascii=False)) + "\n"


def _event(event: KeyEvent) -> dict[str, Any]:
    data: dict[str, Any] = {"type": event.type}
    if event.triggers:
        data["triggers"] = [_words(each) for each in event.triggers]
    data["slots"] = {slot: [_fill(each) for each in fills] for slot, fills in event.slots.items()}
    return data


def _fill(alternatives: Alternatives) -> object:
    written = [_words(each) for each in alternatives]
    return written[0] if len(written) == 1 else written


def _words(words: Words) -> object:
    if words.start is None:
        return words.text
    return {"start": words.start, "end": words.end, "text": words.text}
