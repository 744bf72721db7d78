"""The errors that users can cause, each saying where and why."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from attrs import frozen


class CascadeError(Exception):
    """The root of all our errors. Its text is fit to show to a user.

    Example:
        >>> import cascade
        >>> try:
        ...     cascade.load("succession", policy="wrap")
        ... except cascade.CascadeError as error:
        ...     print(error)
        Unknown policy 'wrap'. Did you mean 'wrapup'?
    """


@frozen
class Place:
    """A point in a file. Lines and columns count from 1, and 0 means unknown."""

    file: str
    line: int = 0
    column: int = 0
    source_line: str = ""

    def __str__(self) -> str:
        if not self.line:
            return self.file
        return f"{self.file}:{self.line}" + (f":{self.column}" if self.column else "")


@frozen
class Problem:
    message: str
    place: Place | None = None

    def __str__(self) -> str:
        place = self.place
        if place is None:
            return self.message
        lines = [f"{place}: {self.message}"]
        if place.source_line:
            lines.append("    " + place.source_line.rstrip().expandtabs(4))
            if place.column:
                before = place.source_line[: place.column - 1].expandtabs(4)
                lines.append("    " + " " * len(before) + "^")
        return "\n".join(lines)


class GrammarError(CascadeError):
    """Everything found wrong with a domain's files.

    Attributes:
        problems: The mistakes, each with a `message` and a `place`.

    Example:
        >>> print(GrammarError([Problem("Unknown class 'Frim'.", Place("rules.grammar", 3))]))
        rules.grammar:3: Unknown class 'Frim'.
    """

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class InputError(CascadeError):
    """A file or an argument that cannot be used.

    Attributes:
        message: What is wrong.
        place: The file and line, if they are known.

    Example:
        >>> print(InputError("Not JSON.", Place("news.jsonl", 2)))
        news.jsonl:2: Not JSON.
    """

    def __init__(self, message: str, place: Place | None = None, about: str = "") -> None:
        """`about` is the name at fault, for a file whose reader keeps no positions."""
        self.message = message
        self.place = place
        self.about = about
        super().__init__(message, place)

    def __str__(self) -> str:
        return str(Problem(self.message, self.place))


class StoryError(InputError):
    """One story could not be extracted from. Other stories are not affected.

    Attributes:
        id: The story's id.
        reason: Why it failed.

    Example:
        >>> print(StoryError("7", "It is too long."))
        Story '7' failed: It is too long.
    """

    def __init__(self, id: str, reason: str) -> None:
        super().__init__(f"Story '{id}' failed: {reason}" if id else f"A story failed: {reason}")
        self.id = id
        self.reason = reason
        self.args = (id, reason)

    @classmethod
    def of(cls, id: str, cause: Exception) -> StoryError:
        ours = isinstance(cause, CascadeError)
        error = cls(id, str(cause) if ours else f"{type(cause).__name__}: {cause}".rstrip(": "))
        error.__cause__ = cause
        return error


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, naming the nearest known name if one is near."""
    from difflib import get_close_matches

    spellings = {each.casefold(): each for each in sorted(known)}
    nearest = get_close_matches(name.casefold(), spellings, n=1)
    return f" Did you mean '{spellings[nearest[0]]}'?" if nearest else ""
