"""What all views of the workbench share: the saved domain, the stories and their results."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Lock, RLock
from typing import Any

from cascade.errors import CascadeError, InputError
from cascade.extraction.extractor import Extractor
from cascade.extraction.result import Result
from cascade.language.cache import editing
from cascade.language.loading import load
from cascade.text.story import Story
from cascade.workbench.stamps import stamps

_KEPT_EVENTS = 200


class Session:
    """One run of the workbench.

    Attributes:
        folder: The domain's folder.
        stories: The stories by id, in the order in which they were read.
        keys: The key files and folders that were given. They need not exist yet.
        key_path: The file that labels are saved to, if exactly one JSON Lines key was given.
        error: Why the saved domain does not load, if it does not.
        lock: Hold it while using an extractor, whose automata grow as they run.
        on_recompile: Functions to call, in any thread, after the saved domain is loaded again.
        loads: How often the domain has been loaded.
        key_changes: How often the keys have changed on disk.
    """

    def __init__(
        self, folder: Path, stories: Sequence[Story] = (), keys: Sequence[Path] = ()
    ) -> None:
        self.folder = folder
        self.stories = {story.id: story for story in stories}
        self.keys = list(keys)
        self.key_path = keys[0] if len(keys) == 1 and keys[0].suffix == ".jsonl" else None
        self.error: CascadeError | None = None
        self.lock = RLock()
        self.on_recompile: list[Callable[[], object]] = []
        self._extractor: Extractor | None = None
        self._results: dict[str, Result] = {}
        self._events: deque[dict[str, Any]] = deque(maxlen=_KEPT_EVENTS)
        self._event_lock = Lock()
        self.loads = self.key_changes = 0
        self._key_stamps = stamps(self.keys)
        self.reload()

    @property
    def existing_keys(self) -> list[Path]:
        """A key file that is absent or empty is one in which nothing is labelled yet."""
        return [key for key in self.keys if key.is_dir() or (key.exists() and key.stat().st_size)]

    @property
    def extractor(self) -> Extractor:
        """The domain as it was when it last loaded without an error."""
        if self._extractor is None:
            raise InputError(f"The domain does not load. Mend it and save.\n{self.error}")
        return self._extractor

    def result(self, id: str) -> Result:
        """What the saved domain extracts from a story. It is kept until the domain changes."""
        with self.lock:
            if id not in self._results:
                self._results[id] = self.extractor.extract(self.story(id))
            return self._results[id]

    def story(self, id: str) -> Story:
        if id not in self.stories:
            raise InputError(f"There is no story '{id}'.")
        return self.stories[id]

    def reload(self) -> None:
        """Load the domain from its files again, and tell the listeners and the open pages."""
        with self.lock:
            # Taken first, so that a file which changes during the load brings another.
            self._stamps = stamps([self.folder], self.keys)
            self.loads += 1
            try:
                with editing():
                    self._extractor, self.error = load(self.folder), None
                self._results = {}
            except CascadeError as error:
                self.error = error
        for listener in self.on_recompile:
            listener()
        self.publish("recompiled")

    def look_for_changes(self) -> None:
        """Catch up with the domain's files and the keys, if they have changed on disk."""
        with self.lock:
            if (found := stamps(self.keys)) != self._key_stamps:
                self._key_stamps = found
                self.key_changes += 1
                self.publish("keys changed")
            is_changed = stamps([self.folder], self.keys) != self._stamps
        if is_changed:
            self.reload()

    def publish(self, kind: str, **details: object) -> None:
        """Send an event to the open pages, which get it through `workbench.on(kind, ...)`."""
        with self._event_lock:
            number = self._events[-1]["number"] + 1 if self._events else 1
            self._events.append({**details, "kind": kind, "number": number})

    def events_after(self, number: int) -> list[dict[str, Any]]:
        with self._event_lock:
            return [event for event in self._events if event["number"] > number]
