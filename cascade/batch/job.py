"""What workers are sent, and what they do with a shard."""

from __future__ import annotations

import hashlib
import json
import os
import pickle
import threading
import warnings
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

import merger
from cascade.batch.folder import finish_part, partial_name
from cascade.batch.shards import Content, Shard, stories_of, survey
from cascade.errors import CascadeError, InputError, Place, StoryError
from cascade.extraction.extractor import Extractor, render_each, without_failures
from cascade.files.writing import write_atomically
from cascade.formats.writers.registry import Format
from cascade.language import store
from cascade.language.versions import library_versions

# An extractor builds its automata as it goes, so threads must not share one.
_loaded = threading.local()


class Job(NamedTuple):
    code: str
    versions: Mapping[str, str]
    """Those of the client's Python and libraries, which `packed` cannot be read without."""
    digest: str
    """Of all that decides the output, other than the input."""
    packed: bytes


class Task(NamedTuple):
    shard: Shard
    contents: Sequence[Content]
    suffixes: Mapping[int, str]
    """For each story whose id an earlier one has, by its place in the shard."""
    part: Path


class Outcome(NamedTuple):
    name: str
    failures: Sequence[StoryError] = ()
    warnings: Sequence[str] = ()


def pack(extractor: Extractor, format: Format) -> Job:
    packed = zlib.compress(pickle.dumps((extractor, format)), 1)
    return Job(_code(), library_versions(), digest_of(job_digests(extractor, format)), packed)


def job_digests(extractor: Extractor, format: Format) -> dict[str, str]:
    """A digest of each thing that decides the output, other than the input, by a name to show."""
    domain, policy = extractor.domain, extractor.policy
    # Pickles of equal things can differ, which costs a rerun its savings but never a wrong result.
    model = policy.to_data() if hasattr(policy, "to_data") else pickle.dumps(policy).hex()
    grammar, tagger = domain.grammar, getattr(domain.tagger, "digest", None)
    settings = {
        "version of Cascade or its libraries": [_code(), library_versions()],
        "domain": [domain.name, grammar.digest, sorted(grammar.places), domain.muc, tagger],
        "view": domain.view,
        "policy or model": [type(policy).__module__, type(policy).__qualname__, model],
        "confidence model": extractor.confidence and extractor.confidence.model.to_data(),
        "minimum confidence": extractor.min_confidence,
        "output format": [format.suffix, format.notes],
    }
    return {name: digest_of(setting) for name, setting in settings.items()}


def digest_of(data: object) -> str:
    return hashlib.sha256(json.dumps(data, default=repr).encode()).hexdigest()


def part_digest(
    job: Job, shard: Shard, contents: Sequence[Content], suffixes: Mapping[int, str]
) -> str:
    spans = [(span.file._replace(path=""), span.first_line) for span in shard]
    return digest_of([job.digest, spans, contents, suffixes])


@cache
def _code() -> str:
    packages = (Path(__file__).parents[1], Path(merger.__file__).parent)
    files = (file for package in packages for file in sorted(package.rglob("*")))
    return store.digest(file for file in files if file.suffix in (".py", ".html", ".css", ".js"))


def write_part(task: Task, job: Job) -> Outcome:
    """Doing a task twice, even at once, leaves one part."""
    extractor, format = _unpacked(job)
    failures: list[StoryError] = []
    stories = (
        evolve(story, id=story.id + task.suffixes[at]) if at in task.suffixes else story
        for at, story in enumerate(stories_of(task.shard))
    )
    draft = task.part.with_name(os.urandom(8).hex())
    # Nobody reads a worker's log, so its warnings go to the client.
    with write_atomically(draft) as stream, warnings.catch_warnings(record=True) as caught:
        format.join(
            without_failures(render_each(extractor, format.render, stories), failures.append),
            stream,
        )
        for span, before, now in zip(task.shard, task.contents, survey(task.shard), strict=True):
            if before != now:
                raise InputError("The file changed during the run.", Place(span.file.path))
    name = partial_name(task.part.name) if failures else task.part.name
    finish_part(task.part.with_name(name), draft)
    failures = [StoryError(failure.id, failure.reason) for failure in failures]
    return Outcome(name, failures, [str(warning.message) for warning in caught])


def _unpacked(job: Job) -> tuple[Extractor, Format]:
    if job.code != _code():
        raise CascadeError("A worker has another version of Cascade. Install the same on all.")
    for name, version in library_versions().items():
        if version != job.versions[name]:
            raise CascadeError(
                f"A worker has {name} {version}, and the client has {job.versions[name]}. "
                "Install the same on all."
            )
    if getattr(_loaded, "digest", None) != job.digest:
        _loaded.tools = pickle.loads(zlib.decompress(job.packed))
        _loaded.digest = job.digest
    tools: tuple[Extractor, Format] = _loaded.tools
    return tools
