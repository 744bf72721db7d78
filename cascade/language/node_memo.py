"""Remembers what the passes work out from a node, for the next compilation in this process.

An unchanged file gives the same nodes each time that it is parsed, so only the statements of an
edited file are worked on again.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from cascade.language.nodes import Node

T = TypeVar("T")


class NodeMemo(Generic[T]):
    """One value for each node, kept for as long as the node is. No value may be mutated."""

    def __init__(self) -> None:
        self._known: WeakKeyDictionary[Node, tuple[object, T]] = WeakKeyDictionary()

    def get(self, node: Node, make: Callable[[], T], inputs: object = None) -> T:
        """The value of `make()`, which must depend only on the node and on `inputs`."""
        known = self._known.get(node)
        if known is None or known[0] != inputs:
            known = self._known[node] = inputs, make()
        return known[1]
