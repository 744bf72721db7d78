"""Plain text: one story to a file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import BinaryIO

from cascade.files import decode
from cascade.story import Story


def read(stream: BinaryIO, file: str, name: str) -> Iterator[Story]:
    yield Story(decode(stream.read(), file), name)
