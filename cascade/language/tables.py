"""The tables in which actions look words up."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from cascade.language.node_memo import NodeMemo
from cascade.language.nodes import Node
from cascade.language.sources import Sources
from cascade.language.word_lists import Listed, listed_words
from cascade.text.spelling import phrase_key
from merger import Text

Table: TypeAlias = dict[str, tuple[str | Text, ...]]
_tables = NodeMemo[Table]()


def read_table(entries: Node, sources: Sources) -> Table:
    """The values of each word, by its key. Grammars share the table, so it must not be changed."""
    listed = listed_words(entries, sources, has_values=True)
    return _tables.get(entries, lambda: _table(listed), listed)


def _table(listed: Iterable[Listed]) -> Table:
    table: Table = {}
    # Many words have the same value, and one object for them all is far quicker to load.
    text = cache(Text)
    for word, value, _ in listed:
        key = phrase_key(word)
        table[key] = (*table.get(key, ()), *map(text, filter(None, value.split("\t"))))
    return table
