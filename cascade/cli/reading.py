"""The options that say how stories are read, for every command that reads some."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Option

from cascade.formats import Columns, input_files, read_stories
from cascade.formats.readers.stories import INPUT_FORMATS, InputFile
from cascade.text.story import Story

_OPTIONS = {
    "input_format": (
        "|".join(INPUT_FORMATS),
        "Default: by the file's suffix, or else its start.",
    ),
    "encoding": ("NAME", "Of the stories, such as cp1252. Default: utf-8."),
    "text_column": ("NAME", "In CSV, Parquet or JSON Lines. Default: text."),
    "id_column": ("NAME", "Default: id, if there is one."),
    "title_column": ("NAME", "Default: title, if there is one."),
    "date_column": ("NAME", "Default: date, if there is one."),
    "date_format": ("FORM", "Such as %d/%m/%Y. Default: ISO."),
}


class Reading(NamedTuple):
    format: str | None
    encoding: str | None
    columns: Columns

    def files(self, inputs: Iterable[str | Path] | None) -> list[InputFile]:
        return input_files(*inputs or (), **self._asdict())

    def stories(self, inputs: Iterable[str | Path] | None) -> Iterator[Story]:
        """For commands that stop at a story which is past the limit."""
        return map(_within_limit, read_stories(*self.files(inputs)))


def _within_limit(story: Story) -> Story:
    story.check_length()
    return story


def reads_stories(command: Callable[..., None]) -> Callable[..., None]:
    """Shows the parser the options in place of a command's first parameter, a `Reading`."""

    @wraps(command)
    def wrapper(**given: Any) -> None:
        format, encoding, *columns = map(given.pop, _OPTIONS)
        command(Reading(format, encoding, Columns(*columns)), **given)

    kinds: dict[str, Any] = {
        name: Annotated[str | None, Option(metavar=metavar, help=help)]
        for name, (metavar, help) in _OPTIONS.items()
    }
    added = [Parameter(n, Parameter.KEYWORD_ONLY, default=None, annotation=kinds[n]) for n in kinds]
    whole = signature(command)
    parameters = [*list(whole.parameters.values())[1:], *added]
    vars(wrapper)["__signature__"] = whole.replace(parameters=parameters)
    wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
    return wrapper
