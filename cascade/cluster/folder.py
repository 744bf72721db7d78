"""The output folder. Parts gather out of sight, and replace the last run's once all are there."""

from __future__ import annotations

import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from cascade.errors import StoryError
from cascade.output_files import write_atomically, writing

MANIFEST = "_manifest.json"
UNFINISHED = ".unfinished"
_PART = re.compile(r"part-\d{6,}-[0-9a-f]{20}(?:\.partial)?\.\w+")


def part_name(number: int, digest: str, suffix: str) -> str:
    return f"part-{number:06}-{digest[:20]}{suffix}"


def partial_name(name: str) -> str:
    """For a part that lacks a story. No run looks for this name, so each tries the shard again."""
    return name.replace(".", ".partial.")


@frozen
class Folder:
    path: Path

    @property
    def unfinished(self) -> Path:
        return self.path / UNFINISHED

    def prepare(self) -> None:
        with writing(str(self.path)):
            self.unfinished.mkdir(parents=True, exist_ok=True)

    def has(self, name: str) -> bool:
        return (self.unfinished / name).is_file() or (self.path / name).is_file()

    def publish(self, names: Sequence[str], failures: Sequence[StoryError]) -> None:
        failed = [{"id": failure.id, "reason": failure.reason} for failure in failures]
        with write_atomically(self.path / MANIFEST) as manifest, writing(str(self.path)):
            # Written before any part moves, so that a full disk leaves the last run's output whole.
            manifest.write(json.dumps({"parts": names, "failures": failed}, indent=2) + "\n")
            manifest.flush()
            (self.path / MANIFEST).unlink(missing_ok=True)
            for name in names:
                if (self.unfinished / name).exists() or not (self.path / name).exists():
                    (self.unfinished / name).replace(self.path / name)
            wanted = set(names)
            for file in list(self.path.iterdir()):
                if _PART.fullmatch(file.name) and file.name not in wanted:
                    file.unlink()
        # A worker that was given up for dead may still be writing there.
        shutil.rmtree(self.unfinished, ignore_errors=True)
