"""Converts between our places and the protocol's positions.

Ours count characters from 1, after any byte-order mark. The protocol's count from 0, in the code
units of the encoding that was agreed with the editor.
"""

from __future__ import annotations

import re
from pathlib import Path

from attrs import frozen
from lsprotocol import types as lsp

from cascade.authoring.language_server.project import Unsaved
from cascade.errors import Place
from cascade.files.reading import as_read

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|/(?:[^/\\]|\\.)+/|@?\w+|\S')


@frozen
class Positions:
    encoding: str
    unsaved: Unsaved

    def cursor(self, path: Path, position: lsp.Position) -> tuple[int, int]:
        """The line and the column in an open file. One past the end means the end."""
        lines = as_read(self.unsaved[path]).split("\n")
        number = min(position.line + 1, len(lines))
        units = position.character - self._mark(path, number)
        column = 1
        for character in lines[number - 1]:
            if (units := units - self._units(character)) < 0:
                break
            column += 1
        return number, column

    def range(self, place: Place, length: int | None = None) -> lsp.Range:
        """Of some characters, or by default of the token that is at the place."""
        number, start = max(place.line, 1), max(place.column - 1, 0)
        if length is None:
            token = _TOKEN.match(place.source_line, start)
            length = len(token[0]) if token else 0
        first = self._mark(Path(place.file), number) + self._units(place.source_line[:start])
        last = first + self._units(place.source_line[start : start + length])
        return lsp.Range(lsp.Position(number - 1, first), lsp.Position(number - 1, last))

    def between(self, path: Path, line: int, start: int, end: int) -> lsp.Range:
        """Of the characters between two columns of an open file."""
        source = as_read(self.unsaved[path]).split("\n")[line - 1]
        return self.range(Place(str(path), line, start, source), end - start)

    def _mark(self, path: Path, line: int) -> int:
        """Most editors hide a byte-order mark. One that sends it also counts it."""
        has_mark = line == 1 and self.unsaved.get(path.resolve(), "").startswith("\ufeff")
        return self._units("\ufeff") if has_mark else 0

    def _units(self, text: str) -> int:
        codec, size = _CODECS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // size
