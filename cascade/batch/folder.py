"""The output folder. Parts gather out of sight, and replace the last run's once all are there."""

from __future__ import annotations

import hashlib
import json
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from attrs import frozen

from cascade.errors import StoryError
from cascade.files.writing import check_output, write_atomically, write_output, writing

MANIFEST = "_manifest.json"
UNFINISHED = ".unfinished"
_CHECKSUM = ".sha256"
_PART = re.compile(r"part-\d{6,}-[0-9a-f]{20}(?:\.partial)?\.\w+")


def part_name(number: int, digest: str, suffix: str) -> str:
    return f"part-{number:06}-{digest[:20]}{suffix}"


def partial_name(name: str) -> str:
    """For a part that lacks a story. No run looks for this name, so each tries the shard again."""
    return name.replace(".", ".partial.")


def finish_part(part: Path, draft: Path) -> None:
    """Give a draft the name of a part, once its checksum is recorded beside that name."""
    with write_atomically(part.with_name(part.name + _CHECKSUM)) as stream:
        stream.write(_checksum(draft) or "")
    with writing(str(part)):
        draft.replace(part)


def _checksum(file: Path) -> str | None:
    with suppress(OSError), file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
    return None


@frozen(slots=False)
class Folder:
    path: Path

    @property
    def unfinished(self) -> Path:
        return self.path / UNFINISHED

    def prepare(self) -> None:
        check_output(self.path / MANIFEST, "manifest")
        with writing(str(self.path)):
            self.unfinished.mkdir(parents=True, exist_ok=True)

    def has(self, name: str) -> bool:
        """Whether an earlier run finished this part, and it is still as that run wrote it."""
        expected, waiting = self._recorded_checksum(name), self.unfinished / name
        if expected and _checksum(waiting) == expected:
            return True
        # A damaged part must not be published in the place of a whole one.
        with writing(str(waiting)):
            waiting.unlink(missing_ok=True)
        return bool(expected) and _checksum(self.path / name) == expected

    def _recorded_checksum(self, name: str) -> str | None:
        with suppress(OSError, ValueError):
            return (self.unfinished / (name + _CHECKSUM)).read_text("ascii")
        return self._published_checksums.get(name)

    @cached_property
    def _published_checksums(self) -> dict[str, str]:
        with suppress(OSError, ValueError, LookupError, TypeError):
            return dict(json.loads((self.path / MANIFEST).read_bytes())["sha256"])
        return {}

    def publish(self, names: Sequence[str], failures: Sequence[StoryError]) -> None:
        failed = [{"id": failure.id, "reason": failure.reason} for failure in failures]
        checksums = {name: self._recorded_checksum(name) for name in names}
        content = {"parts": names, "failures": failed, "sha256": checksums}
        with write_output(self.path / MANIFEST, "manifest") as manifest, writing(str(self.path)):
            # Written before any part moves, so that a full disk leaves the last run's output whole.
            manifest.write(json.dumps(content, indent=2) + "\n")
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
