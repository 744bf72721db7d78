"""Reads reports from flat results, and from stories by extracting from them."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import groupby
from typing import Any, TypeAlias, cast

from cascade.errors import InputError, Place
from cascade.extraction.domain import FLAT
from cascade.extraction.extractor import Extractor, OnFailure
from cascade.files.reading import first_lines
from cascade.files.writing import writing
from cascade.formats import input_files
from cascade.formats.flat import flat_table
from cascade.formats.readers.records import folded
from cascade.formats.readers.stories import STANDARD_INPUT, Input, InputFile
from cascade.formats.readers.typed_rows import read_rows
from cascade.language.domain import load_domain
from cascade.language.loading import load
from cascade.linking.reports import Report, report_from
from cascade.linking.settings import link_settings
from cascade.text.story import Story

Item: TypeAlias = Input | Story | Mapping[str, Any]
Inputs: TypeAlias = Input | Iterable[Item]
_TABLE_FORMATS = (None, "jsonl", "csv", "parquet")


class ReportReader:
    def __init__(
        self, domain: str | os.PathLike[str] | Extractor, workers: int, on_failure: OnFailure | None
    ) -> None:
        self._given, self._workers, self._on_failure = domain, workers, on_failure
        if not isinstance(domain, Extractor):
            self.domain = load_domain(domain).with_view(FLAT)
        elif domain.domain.view == FLAT:
            self.domain = domain.domain
        else:
            raise InputError(f"Linking needs an extractor that was loaded with view='{FLAT}'.")
        self.settings = link_settings(self.domain)

    @cached_property
    def _extractor(self) -> Extractor:
        """It is loaded only if there are stories, since flat results need no policy."""
        given = self._given
        return given if isinstance(given, Extractor) else load(given, view=FLAT)

    def reports(self, inputs: Inputs, *, keep_texts: bool = False) -> Iterator[Report]:
        is_one_input = isinstance(inputs, str | os.PathLike | InputFile)
        items = cast("Iterable[Item]", [inputs] if is_one_input else inputs)
        # All the stories in a row go to one pool of workers, however many files they are in.
        for kind, run in groupby(self._contents(items), type):
            found: Iterator[Any] = run
            yield from found if kind is Report else self._extracted(found, keep_texts)

    def _extracted(self, stories: Iterable[Story], keep_texts: bool) -> Iterator[Report]:
        table = flat_table(self.domain)
        for result in self._extractor.extract_all(stories, self._workers, self._on_failure):
            text = result.story.text if keep_texts else ""
            for row in table.rows(result):
                yield report_from(row, self.settings)._replace(text=text)

    def _contents(self, items: Iterable[Item]) -> Iterator[Report | Story]:
        for item in items:
            if isinstance(item, Story):
                yield item
            elif isinstance(item, Mapping):
                yield report_from(item, self.settings)
            elif isinstance(item, str | os.PathLike | InputFile):
                for listed in input_files(item):
                    with _rereadable(listed) as file:
                        yield from self._rows(file) if _holds_results(file) else file.stories()
            else:
                raise InputError(f"Link paths, rows or stories, not a {type(item).__name__}.")

    def _rows(self, file: InputFile) -> Iterator[Report]:
        for line, row in read_rows(file):
            try:
                yield report_from(row, self.settings)
            except InputError as error:
                raise InputError(error.message, Place(file.label, line)) from None


def _holds_results(file: InputFile) -> bool:
    """Whether a file is Cascade's output, in any view, and not stories."""
    if file.format not in _TABLE_FORMATS:
        return False
    with suppress(InputError):
        for _, row in read_rows(file):
            if folded(file.columns.text or "text") in map(folded, row):
                return False
            return not row.keys().isdisjoint(("story_id", "story_ids", "templates"))
    return next(first_lines(file.path), b"").startswith((b"story_id,story_title", b'{"story_id"'))


class _Copy(InputFile):
    """A temporary file that messages call by the name of the pipe that it came from."""

    origin: str

    @property
    def label(self) -> str:
        return self.origin


@contextmanager
def _rereadable(file: InputFile) -> Iterator[InputFile]:
    """A file's start is read to see what it holds, so a pipe has to be copied first."""
    if file.path != STANDARD_INPUT and os.path.isfile(file.path):
        yield file
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = _Copy(*file._replace(path=os.path.join(folder, "input")))
        copy.origin = file.label
        with file.opened() as source, writing(copy.path), open(copy.path, "wb") as target:
            shutil.copyfileobj(source, target)
        yield copy
