"""Cutting the input into shards, which workers read for themselves."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO, NamedTuple

from cascade.errors import InputError, Place
from cascade.extraction.workers import batched
from cascade.files.reading import BLOCK, chunks, is_gzipped, reading
from cascade.formats.readers.stories import STANDARD_INPUT, InputFile
from cascade.text.story import Story

SHARD_SIZE = 16_000_000


class Span(NamedTuple):
    """The lines of a file that start in a range of bytes. Only JSON Lines files have several."""

    file: InputFile
    start: int
    end: int
    first_line: int = 1

    def lines(self, stream: BinaryIO) -> Iterator[bytes]:
        """A very long line comes in several pieces."""
        at = max(self.start - 1, 0)
        stream.seek(at)
        is_ours = not self.start
        while piece := stream.readline(BLOCK):
            at += len(piece)
            if is_ours:
                yield piece
            if piece.endswith(b"\n"):
                is_ours = True
            if at >= self.end and (piece.endswith(b"\n") or not is_ours):
                return

    def stories(self) -> Iterator[Story]:
        file = self.file
        if not _can_be_cut(file):
            yield from file.stories()
            return
        with file.opened() as stream:
            yield from file.stories_in(self.lines(stream), self.first_line)


class Content(NamedTuple):
    digest: str
    lines: int


Shard = Sequence[Span]


def cut(files: Iterable[InputFile], size: int) -> list[Shard]:
    """Shards of about `size` bytes, going by the files' sizes alone."""
    if size < 1:
        raise InputError(f"The size of a shard must be 1 or more, not {size}.")
    spans = (span for file in files for span in _spans(file, size))
    return list(batched(spans, lambda span: span.end - span.start, size))


def _can_be_cut(file: InputFile) -> bool:
    return file.is_by_line and not is_gzipped(file.path)


def whole_file(file: InputFile, reader: str) -> Span:
    """`reader` is what needs to read the file more than once, for the message if it cannot."""
    if file.path == STANDARD_INPUT or not os.path.isfile(file.path):
        raise InputError(f"{reader} can read only ordinary files.", Place(file.label))
    # Workers have working folders of their own.
    file = file._replace(path=os.path.abspath(file.path))
    with reading(file.path):
        return Span(file, 0, os.path.getsize(file.path))


def _spans(file: InputFile, size: int) -> list[Span]:
    whole = whole_file(file, "A cluster's workers")
    if not _can_be_cut(file):
        return [whole]
    starts = range(0, whole.end, size)
    return [Span(whole.file, start, min(start + size, whole.end)) for start in starts]


def stories_of(shard: Shard) -> Iterator[Story]:
    return (story for span in shard for story in span.stories())


def ids_of(shard: Shard) -> list[str]:
    return [story.id for story in stories_of(shard)]


def survey(shard: Shard) -> list[Content]:
    contents = []
    for span in shard:
        digest, count = hashlib.sha256(), 0
        with span.file.opened() as stream:
            for line in span.lines(stream) if _can_be_cut(span.file) else chunks(stream):
                digest.update(line)
                count += line.count(b"\n") + line.count(b"\r") - line.count(b"\r\n")
        contents.append(Content(digest.hexdigest(), count))
    return contents


def numbered(shards: Iterable[Shard], surveys: Iterable[Sequence[Content]]) -> Iterator[Shard]:
    """The shards with each span's first line, which default ids and messages need."""
    line = 1
    for shard, contents in zip(shards, surveys, strict=True):
        spans = []
        for span, content in zip(shard, contents, strict=True):
            line = line if span.start else 1
            spans.append(span._replace(first_line=line))
            line += content.lines
        yield spans
