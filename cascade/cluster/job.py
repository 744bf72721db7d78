"""What workers are sent, and what they do with a shard."""

from __future__ import annotations

import hashlib
import json
import os
import pickle
import threading
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cascade
import merger
from cascade.cluster.folder import partial_name
from cascade.cluster.shards import Content, Shard, survey
from cascade.errors import CascadeError, InputError, Place, StoryError
from cascade.extractor import Extractor, pieces, sound
from cascade.files import write_atomically, writing
from cascade.formats.writers import Format
from cascade.language import store

# An extractor builds its automata as it goes, so threads must not share one.
_loaded = threading.local()


class Job(NamedTuple):
    code: str
    digest: str
    """Of all that decides the output, other than the input."""
    packed: bytes


class Task(NamedTuple):
    shard: Shard
    contents: Sequence[Content]
    part: Path


def pack(extractor: Extractor, format: Format) -> Job:
    domain, policy = extractor.domain, extractor.policy
    # Pickles of equal things can differ, which would only cost a rerun its savings.
    model = policy.to_data() if hasattr(policy, "to_data") else pickle.dumps(policy).hex()
    notes = [
        [_code(), format.suffix, format.notes],
        [domain.name, domain.grammar.digest, sorted(domain.grammar.places), domain.muc],
        [type(policy).__module__, type(policy).__qualname__, model],
    ]
    digest = hashlib.sha256(json.dumps(notes, default=repr).encode()).hexdigest()
    return Job(_code(), digest, zlib.compress(pickle.dumps((extractor, format)), 1))


def part_digest(job: Job, shard: Shard, contents: Sequence[Content]) -> str:
    spans = [(span.file._replace(path=""), span.first_line) for span in shard]
    return hashlib.sha256(json.dumps([job.digest, spans, contents]).encode()).hexdigest()


@cache
def _code() -> str:
    packages = (Path(package.__path__[0]) for package in (cascade, merger))
    files = (file for package in packages for file in sorted(package.rglob("*")))
    return store.digest(file for file in files if file.suffix in (".py", ".html", ".css", ".js"))


def write_part(task: Task, job: Job) -> tuple[str, list[StoryError]]:
    """The part's name and its failures. Doing a task twice, even at once, leaves one part."""
    extractor, format = _unpacked(job)
    failures: list[StoryError] = []
    stories = (story for span in task.shard for story in span.stories())
    draft = task.part.with_name(os.urandom(8).hex())
    with write_atomically(draft) as stream:
        format.join(sound(pieces(extractor, format.render, stories), failures.append), stream)
        for span, before, now in zip(task.shard, task.contents, survey(task.shard), strict=True):
            if before != now:
                raise InputError("The file changed during the run.", Place(span.file.path))
    name = partial_name(task.part.name) if failures else task.part.name
    with writing(str(task.part)):
        draft.replace(task.part.with_name(name))
    return name, [StoryError(failure.id, failure.reason) for failure in failures]


def _unpacked(job: Job) -> tuple[Extractor, Format]:
    if job.code != _code():
        raise CascadeError("A worker has another version of Cascade. Install the same on all.")
    if getattr(_loaded, "digest", None) != job.digest:
        _loaded.tools = pickle.loads(zlib.decompress(job.packed))
        _loaded.digest = job.digest
    tools: tuple[Extractor, Format] = _loaded.tools
    return tools
