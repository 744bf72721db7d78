"""The saved progress of a run on one machine.

Each story's rendered output, or its failure, is a line of JSON in a part. A part is named for the
number of stories before it, so the parts form a chain from the first story. The run's progress is
as much of that chain as is whole. The output file is joined from the parts at the end, which is
why every format can be resumed, even one with a footer or with gzip round it.
"""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import Any

from cascade.batch.folder import Folder, finish_part, part_name
from cascade.batch.job import digest_of
from cascade.errors import InputError, Place, StoryError
from cascade.files.reading import reading
from cascade.files.writing import write_atomically, writing

SHORTEST_INTERVAL, LONGEST_INTERVAL = 1.0, 60.0
"""Seconds between checkpoints. Within these, the interval is a share of the time run so far."""
SHARE_OF_THE_RUN = 0.05
_SETTINGS = "settings.json"


class Checkpoints:
    def __init__(self, output: Path, settings: Mapping[str, str]) -> None:
        """`settings` has a digest of each thing that decides the output, under a name to show."""
        target = Path(os.path.realpath(output))
        self.path = target.with_name(f".{target.name}.resume")
        self._folder = Folder(self.path)
        self._settings = settings
        self._digest = digest_of(settings)
        self._parts: list[Path] = []
        self.stories = 0
        """How many stories are saved, counting those that failed."""

    def open(self) -> None:
        """Take up the progress of an earlier run, which must have had the same settings."""
        if changed := self._changed_settings():
            raise InputError(
                f"Cannot resume, as the run that stopped had a different {' and '.join(changed)}. "
                "Run it as it was, or remove this folder to start again.",
                Place(str(self.path)),
            )
        with writing(str(self.path)):
            self.path.mkdir(exist_ok=True)
            self._folder.unfinished.mkdir(exist_ok=True)
        with write_atomically(self.path / _SETTINGS) as stream:
            json.dump(self._settings, stream)
        while self._folder.has(self._next_part().name):
            part = self._next_part()
            self._add(part, sum(1 for _ in _lines(part)))

    def _changed_settings(self) -> list[str]:
        if any(self._folder.unfinished.glob("part-*")):
            with suppress(OSError, ValueError, TypeError):
                earlier = dict(json.loads((self.path / _SETTINGS).read_bytes()))
                return [name for name, now in self._settings.items() if earlier.get(name) != now]
        return []

    def save(self, outputs: Iterable[Any]) -> None:
        """Keep the outputs of the stories that follow those already saved."""
        remaining, started = iter(outputs), monotonic()
        for first in remaining:
            interval = (monotonic() - started) * SHARE_OF_THE_RUN
            due = monotonic() + min(max(interval, SHORTEST_INTERVAL), LONGEST_INTERVAL)
            part, count = self._next_part(), 0
            draft = part.with_name(os.urandom(8).hex())
            with write_atomically(draft) as stream:
                for output in chain([first], remaining):
                    stream.write(_encoded(output))
                    count += 1
                    if monotonic() >= due:
                        break
            finish_part(part, draft)
            self._add(part, count)

    def outputs(self) -> Iterator[Any]:
        """Each saved story's output, or its `StoryError`."""
        count = 0
        for part in self._parts:
            for line in _lines(part):
                count += 1
                yield _decoded(line)
        if count != self.stories:
            message = "Another run is using this folder. Run one at a time on an output."
            raise InputError(message, Place(str(self.path)))

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)

    def _next_part(self) -> Path:
        return self._folder.unfinished / part_name(self.stories, self._digest, ".jsonl")

    def _add(self, part: Path, stories: int) -> None:
        self._parts.append(part)
        self.stories += stories


def _lines(part: Path) -> Iterator[bytes]:
    with reading(str(part)), part.open("rb") as stream:
        yield from stream


def _encoded(output: Any) -> str:
    if isinstance(output, StoryError):
        return json.dumps({"id": output.id, "reason": output.reason}) + "\n"
    return json.dumps({"output": output}) + "\n"


def _decoded(line: bytes) -> Any:
    saved = json.loads(line)
    return saved["output"] if "output" in saved else StoryError(saved["id"], saved["reason"])
