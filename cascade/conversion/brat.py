"""Reads brat's standoff format, in which each story is a `.txt` file with an `.ann` beside it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from string import digits

from cascade.conversion.annotations import Annotations, Link, Node, Notes, span_of
from cascade.errors import InputError, Place
from cascade.files.reading import read_exact_text, read_text
from cascade.text.story import Story

SUFFIX = ".ann"
_SET_FLAG = "YES"


def read(path: Path, notes: Notes) -> Iterator[Annotations]:
    """The stories of a folder and the folders in it, or that of one `.ann` file."""
    root = path if path.is_dir() else path.parent
    found = [*path.rglob(f"*{SUFFIX}"), *path.rglob("*.txt")] if path.is_dir() else [path]
    for file in sorted({each.with_suffix(SUFFIX) for each in found}):
        relative = file.relative_to(root)
        id = relative.with_suffix("").as_posix()
        if any(part.startswith(".") for part in relative.parts):
            continue
        if file.exists():
            yield _story(file, id, notes)
        else:
            notes.add(f"texts with no {SUFFIX} file are left out", id)


def _story(file: Path, id: str, notes: Notes) -> Annotations:
    """Tools differ on whether offsets count a byte-order mark and the CR of a CRLF.

    Each span quotes its words, so the way of counting is the one under which they all agree.
    """
    saved = read_exact_text(file.with_suffix(".txt"))
    texts = [saved.removeprefix("\ufeff"), saved]
    texts += [text.replace("\r\n", "\n") for text in texts]
    lines = read_text(file).split("\n")
    errors = []
    for text in dict.fromkeys(texts):
        parser = _Parser(Story(text, id), str(file))
        try:
            annotations = parser.parse(lines)
        except InputError as error:
            errors.append((parser.lines_read, error))
            continue
        for what in parser.notes:
            notes.add(what, id)
        return annotations
    raise max(errors, key=lambda each: each[0])[1]


class _Parser:
    def __init__(self, story: Story, file: str) -> None:
        self._file = file
        self._found = Annotations(story)
        self._events_on: dict[str, list[str]] = {}
        """For each span that is a trigger, the names of its events."""
        self._relations: set[str] = set()
        self.notes: list[str] = []
        self.lines_read = 0

    def parse(self, lines: Sequence[str]) -> Annotations:
        # A line may refer to a later one, so the lines are read one kind at a time.
        stages: list[tuple[str, Callable[[str, str], None]]]
        stages = [("T", self._span), ("E", self._event), ("E", self._arguments)]
        stages += [("R", self._relation), ("*", self._equivalence), ("AM", self._attribute)]
        stages += [("N#", self._remark)]
        for number, line in enumerate(lines, 1):
            if line.strip() and not any(line[0] in initials for initials, _ in stages):
                raise self._malformed(number, line)
        for initials, take in stages:
            for number, line in enumerate(lines, 1):
                if not line.strip() or line[0] not in initials:
                    continue
                try:
                    name, rest = line.split(maxsplit=1)
                    take(name, rest)
                except InputError as error:
                    raise InputError(error.message, Place(self._file, number)) from None
                except (ValueError, IndexError):
                    raise self._malformed(number, line) from None
                self.lines_read += 1
        for trigger in self._events_on:
            del self._found.nodes[trigger]
        return self._found

    def _malformed(self, number: int, line: str) -> InputError:
        return InputError(
            "This is not a line of brat's format.", Place(self._file, number, 0, line)
        )

    def _span(self, name: str, rest: str) -> None:
        story = self._found.story
        body, quoted = rest.split("\t", 1)
        label, offsets = body.split(maxsplit=1)
        parts = [(int(start), int(end)) for start, end in map(str.split, offsets.split(";"))]
        if len(parts) == 1:
            self._define(name, Node(label, span_of(story, *parts[0], quoted)))
            return
        joined = " ".join(span_of(story, *part).text for part in parts)
        if joined.split() != quoted.split():
            raise InputError(
                f"In story '{story.id}', the offsets {offsets} give {joined!r:.80}, "
                f"but the label is on {quoted!r:.80}."
            )
        whole = span_of(story, min(parts)[0], max(end for _, end in parts))
        # brat also breaks a span at each line end, which leaves out no word.
        is_broken = whole.text.split() != joined.split()
        if is_broken:
            self.notes.append("broken spans now run from their first part to their last")
        self._define(name, Node(label, whole, joined=joined if is_broken else None))

    def _event(self, name: str, rest: str) -> None:
        type, trigger = rest.split()[0].rsplit(":", 1)
        self._define(name, self._node(trigger)._replace(label=type, is_event=True))
        self._events_on.setdefault(trigger, []).append(name)

    def _arguments(self, name: str, rest: str) -> None:
        arguments = [each.rsplit(":", 1) for each in rest.split()[1:]]
        roles = {role for role, _ in arguments}
        for role, target in arguments:
            # brat numbers the later fills of a role: Buyer, Buyer2.
            slot = role.rstrip(digits) if role.rstrip(digits) in roles else role
            self._found.links += [Link(slot, name, each) for each in self._targets(target)]

    def _relation(self, name: str, rest: str) -> None:
        label, *ends = rest.split()
        heads, children = (self._targets(each.rsplit(":", 1)[1]) for each in ends)
        self._found.links += [Link(label, head, child) for head in heads for child in children]
        self._relations.add(name)

    def _equivalence(self, _: str, rest: str) -> None:
        members = [each for name in rest.split()[1:] for each in self._targets(name)]
        self._found.equivalences.append(members)

    def _attribute(self, _: str, rest: str) -> None:
        attribute, target, *value = rest.split()
        if target in self._relations:
            self.notes.append(f"'{attribute}' attributes of relations are left out")
            return
        for each in self._targets(target):
            self._found.attributes.append((each, attribute, " ".join(value) or _SET_FLAG))

    def _remark(self, name: str, _: str) -> None:
        self.notes.append(f"{'normalizations' if name[0] == 'N' else 'notes'} are left out")

    def _define(self, name: str, node: Node) -> None:
        if self._found.nodes.setdefault(name, node) != node:
            raise InputError(f"In story '{self._found.story.id}', {name} is defined twice.")

    def _node(self, name: str) -> Node:
        if name not in self._found.nodes:
            raise InputError(f"In story '{self._found.story.id}', there is no {name}.")
        return self._found.nodes[name]

    def _targets(self, name: str) -> list[str]:
        """A trigger stands for its events."""
        self._node(name)
        return self._events_on.get(name, [name])
