"""What the Label view can ask of the server."""

from __future__ import annotations

import atexit
from functools import cached_property
from pathlib import Path

from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from cascade.errors import InputError
from cascade.text.story import Story
from cascade.workbench.api import api_route
from cascade.workbench.labelling.events import (
    Data,
    event_forms,
    key_events,
    proposed_events,
    saved_events,
)
from cascade.workbench.labelling.key_file import ConflictError, Entry, KeyFile, choose_key_file
from cascade.workbench.labelling.retraining import Retraining, loss, obstacle
from cascade.workbench.labelling.segments import segments
from cascade.workbench.labelling.story_queue import StoryQueue
from cascade.workbench.session import Session


def labelling_routes(session: Session) -> list[BaseRoute]:
    labelling = Labelling(session)
    static = StaticFiles(directory=Path(__file__).parent / "static", follow_symlink=True)
    return [
        api_route("label/overview", labelling.overview),
        api_route("label/story", labelling.story),
        api_route("label/next", labelling.next),
        api_route("label/weigh", labelling.weigh),
        api_route("label/save", labelling.save),
        api_route("label/retrain", labelling.retrain),
        api_route("label/retraining", lambda: labelling.retraining.status),
        api_route("label/cancel", labelling.retraining.cancel),
        Mount("/labelling", static),
    ]


class Labelling:
    """Each public method is one route."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.retraining = Retraining(session.reload)
        # Cancelling removes the staging folder of a run that the workbench's end cuts short.
        atexit.register(self.retraining.cancel)

    @cached_property
    def _file(self) -> KeyFile:
        return choose_key_file(self._session.keys)

    @cached_property
    def _queue(self) -> StoryQueue:
        return StoryQueue(self._session.stories)

    def overview(self) -> Data:
        """What can be labelled, and what has been."""
        entries, domain = self._file.entries(), self._session.extractor.domain
        if not (forms := event_forms(domain)):
            raise InputError("The domain has no template. Declare one in the Rules view, and save.")
        return {
            "file": str(self._file.path.absolute()),
            "types": forms,
            "labelled": [{"id": id, "events": len(each.events)} for id, each in entries.items()],
            "total": len(self._session.stories.keys() | entries.keys()),
            "obstacle": obstacle(domain, entries.values()),
        }

    def story(self, id: str) -> Data:
        """A story with its saved events, or else the model's."""
        story, entry = self._find(id)
        story.check_length()
        with self._session.lock:
            domain = self._session.extractor.domain
            if entry:
                events = saved_events(entry.events, domain.schema)
            else:
                events = proposed_events(self._session.result(id))
            spans = segments(domain.grammar, story)
        shown = {"id": id, "title": story.title, "text": story.text, "events": events}
        return shown | spans | {"revision": entry.revision if entry else None}

    def next(self, skipped: list[str], search: str = "") -> Data | None:
        """The id of the story to label next, and why it was chosen."""
        entries = self._file.entries()
        with self._session.lock:
            offer = self._queue.next(self._session.extractor, entries, set(skipped), search)
        if offer is None:
            return None
        return {"id": offer.story.id, "reason": offer.reason, "spans": offer.spans}

    def weigh(self) -> int:
        """The page calls this while the user reads, until no story is left to weigh."""
        entries = self._file.entries()
        with self._session.lock:
            return self._queue.weigh(self._session.extractor, entries)

    def save(self, id: str, events: object, revision: str | None) -> Data:
        """Save a story's events. At a conflict, write nothing and give the other version."""
        story, entry = self._find(id)
        earlier = entry.record[entry.events_field] if entry else []
        written = key_events(events, earlier, story.text, self._session.extractor.domain.schema)
        try:
            saved = self._file.save(story, written, revision)
        except ConflictError:
            return {"conflict": self.story(id)}
        return {"revision": saved.revision}

    def retrain(self, confirmed: bool = False) -> Data:
        """Start retraining, unless it would lose something and the user has not agreed to that."""
        entries, domain = self._file.entries().values(), self._session.extractor.domain
        if reason := obstacle(domain, entries):
            raise InputError(reason)
        if not confirmed and (question := loss(domain, entries)):
            return {"state": "asking", "question": question}
        self.retraining.start(domain, self._file.path)
        return self.retraining.status

    def _find(self, id: str) -> tuple[Story, Entry | None]:
        """A key's offsets count its own text, so that text wins over the one that was loaded."""
        entry = self._file.entries().get(id)
        return entry.story if entry else self._session.story(id), entry
