"""The linked objects of MUC-5, MUC-6 and MUC-7."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TextIO

from cascade.formats.escapes import inert
from cascade.result import Result
from merger import Fill, Sameness, Schema, Template, Value, distinct, entities_in

_encode = json.JSONEncoder(ensure_ascii=False).encode
_UNFIT_FOR_A_LABEL = re.compile(r"[^\w./:-]")


def write(results: Iterable[Result], schema: Schema, stream: TextIO) -> None:
    for number, result in enumerate(results, 1):
        identifier = result.story.id or str(number)
        document = _UNFIT_FOR_A_LABEL.sub(_percent_encode, identifier)
        stream.write(f"<TEMPLATE-{document}-1> :=\n    DOC_NR: {_quote(identifier)}\n")
        if result.events:
            stream.write(_Objects(schema, document, result.events).text())


class _Objects:
    """One story's objects, numbered by type in the order in which they are first pointed to."""

    def __init__(self, schema: Schema, document: str, events: Sequence[Template]) -> None:
        self._document = document
        self._content = [Fill(event) for event in events]
        self._sameness = Sameness(schema, entities_in(self._content))
        uses = self._content + [fill for event in events for _, fill in event.walk()]
        shared = distinct(schema, (Fill(use.value) for use in uses if self._is_shared(use.value)))
        self._joined = {self._sameness.of_value(fill.value): fill.value for fill in shared}
        self._labels: dict[Hashable, str] = {}
        self._counts = Counter(["TEMPLATE"])
        self._queue: list[tuple[str, Template]] = []

    def text(self) -> str:
        parts = [self._slot("CONTENT", self._content)]
        # Writing an object's slots adds the objects that they point to.
        for label, template in self._queue:
            parts.append(f"{label} :=\n")
            parts += [self._slot(name, fills) for name, fills in template.slots.items()]
        return "".join(parts)

    def _slot(self, name: str, fills: Iterable[Fill]) -> str:
        head = f"    {name.upper()}: "
        values = dict.fromkeys(self._value(fill.value) for fill in fills)
        return head + ("\n" + " " * len(head)).join(values) + "\n"

    def _value(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        if not isinstance(value, Template):
            return _quote(str(value))
        if not self._is_shared(value):
            return self._add(value)
        signature = self._sameness.of_value(value)
        if signature not in self._labels:
            joined = self._joined.get(signature)
            self._labels[signature] = self._add(joined if isinstance(joined, Template) else value)
        return self._labels[signature]

    def _add(self, template: Template) -> str:
        kind = template.type.upper()
        self._counts[kind] += 1
        label = f"<{kind}-{self._document}-{self._counts[kind]}>"
        self._queue.append((label, template))
        return label

    def _is_shared(self, value: Value) -> bool:
        return isinstance(value, Template) and bool(
            value.identity or self._sameness.filled_keys(value)
        )


def _quote(text: str) -> str:
    return inert(_encode(text))


def _percent_encode(match: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in match[0].encode("utf-8", "surrogatepass"))
