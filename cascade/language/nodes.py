"""The syntax tree, and the way that the passes over it report a mistake."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from attrs import frozen

from cascade.errors import GrammarError, InputError, Place, Problem, suggestion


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

    def unknown(
        self, what: str, known: Iterable[str], advice: str = "", *, declarable: bool = True
    ) -> GrammarError:
        """A name that no statement could declare is never excused by a faulty one."""
        message = f"Unknown {what} '{self.text}'.{suggestion(self.text, known)}{advice}"
        return UnknownName([Problem(message, self.place)], self.text if declarable else None)

    def walk(self) -> Iterator[Node]:
        """It and all the nodes inside it."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += filter(None, node.parts)


class UnknownName(GrammarError):
    def __init__(self, problems: Sequence[Problem], name: str | None = None) -> None:
        """`name` is given if a statement could have declared it."""
        super().__init__(problems)
        self.name = name


class Problems:
    """Collects the mistakes of many statements, so that all are reported at once."""

    def __init__(self) -> None:
        self.found: dict[Problem, None] = {}
        self.excused: set[str] = set()
        """What faulty statements may declare. To call these names unknown would be noise."""
        self.lacks_a_file = False
        """Then any name may be declared in it."""

    def note(self, error: GrammarError) -> None:
        name = error.name if isinstance(error, UnknownName) else None
        if name is None or not (self.lacks_a_file or name in self.excused):
            self.found.update(dict.fromkeys(error.problems))

    @contextmanager
    def noted(self, node: Node | None = None) -> Iterator[None]:
        try:
            yield
        except GrammarError as error:
            self.note(error)
        except InputError as error:
            # The line of a file that cannot be decoded says more than the line that names the file.
            if error.place and (error.place.line or not node):
                place = Place(error.place.file, error.place.line or 1, 1)
                self.found[Problem(error.message, place)] = None
            else:
                self.found[Problem(str(error), node.place if node else None)] = None
        except RecursionError:
            self.found[Problem("This is nested too deeply.", node.place if node else None)] = None

    def stop_if_any(self) -> None:
        if self.found:
            raise GrammarError(sorted(self.found, key=in_file_order))


def in_file_order(problem: Problem) -> tuple[str, int, int]:
    place = problem.place or Place("")
    return place.file, place.line, place.column


def name_and_pattern(rule: Node) -> tuple[Node, Node]:
    """Of a phrase rule or a domain rule."""
    parts = rule.parts
    return (parts[0], parts[3]) if rule.kind == "phrase_rule" else (parts[2], parts[5])


def parameters_of(statement: Node) -> dict[str, Node | None]:
    """Those of a `let`, a `define` or a `guard`, each with its default."""
    has_some = statement.parts[0].kind == "CALL"
    listed = statement.parts[1].parts if has_some else ()
    return {each.parts[0].text: each.parts[1] for each in listed}


def body_of(statement: Node) -> Node:
    """The pattern or the expression of a `let`, a `define` or a `guard`."""
    body: Node = statement.parts[-1 if statement.kind == "let" else -2]
    return body


def alternatives_of(guard: Node) -> tuple[Node, ...]:
    """The outermost alternatives of a guard's pattern, or else the whole of it."""
    body = body_of(guard)
    return body.parts if body.kind == "choice" else (body,)


def captures_in(nodes: Iterable[Node]) -> set[str]:
    return {each.parts[0].text for node in nodes for each in node.walk() if each.kind == "capture"}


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
