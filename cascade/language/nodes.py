"""The syntax tree, and the way that the passes over it report a mistake."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from attrs import frozen

from cascade.errors import CascadeError, GrammarError, Place, Problem, suggestion


@frozen(eq=False)
class Node:
    kind: str
    """A rule or terminal of `syntax.lark`."""
    place: Place
    text: str = ""
    parts: tuple[Any, ...] = ()
    """Nodes, with `None` for an optional part that is absent."""

    def mistake(self, message: str) -> GrammarError:
        return GrammarError([Problem(message, self.place)])

    def unknown(self, what: str, known: Iterable[str]) -> GrammarError:
        return self.mistake(f"Unknown {what} '{self.text}'.{suggestion(self.text, known)}")


class Problems:
    """Collects the mistakes of many statements, so that all are reported at once."""

    def __init__(self) -> None:
        self.found: dict[Problem, None] = {}

    @contextmanager
    def noted(self, node: Node | None = None) -> Iterator[None]:
        try:
            yield
        except GrammarError as error:
            self.found.update(dict.fromkeys(error.problems))
        except CascadeError as error:
            self.found[Problem(str(error), node.place if node else None)] = None
        except RecursionError:
            self.found[Problem("This is nested too deeply.", node.place if node else None)] = None

    def stop_if_any(self) -> None:
        if self.found:
            raise GrammarError(list(self.found))


def bind(call: Node, parameters: Iterable[str], arguments: Iterable[Node]) -> dict[str, Node]:
    """The argument given for each parameter, by position or by name."""
    parameters = list(parameters)
    bound: dict[str, Node] = {}
    for position, argument in enumerate(arguments):
        label, value = argument.parts
        if label is None and position >= len(parameters):
            raise value.mistake(f"'{call.text}' takes at most {len(parameters)} arguments.")
        if label is not None and label.text not in parameters:
            raise label.unknown(f"parameter of '{call.text}',", parameters)
        name = parameters[position] if label is None else label.text
        if name in bound:
            raise argument.mistake(f"'{name}' is given twice.")
        bound[name] = value
    return bound
