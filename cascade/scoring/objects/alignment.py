"""Aligning a story's response objects with its key objects.

Each type gets its best assignment, given those of the types that it points to. Keys often hold
equal objects that differ only in what points to them, so such ties are settled from above.
"""

from __future__ import annotations

from collections.abc import Mapping, Set
from typing import TypeAlias

from cascade.formats.keys.objects import ROOT
from cascade.scoring.assignment import assign
from cascade.scoring.objects.graph import Field, Graph, Token

Weights: TypeAlias = dict[int, dict[int, int]]
"""By response object, then by key object."""

# In order of importance: right fills, right unscored fills, few key fills, right pointers to it.
_RIGHT, _UNSCORED, _POSSIBLE = 1 << 60, 1 << 40, 1 << 20
NOTHING: frozenset[Token] = frozenset()


class Alignment:
    def __init__(self, key: Graph, response: Graph) -> None:
        self._key, self._response = key, response
        self.partners: dict[int, int] = {}
        """Each aligned response object's key object."""
        self.excused: Set[int] = key.optional
        """The key's optional objects that have no partner."""
        self._rivals: dict[int, list[int]] = {}
        kinds = [kind for kind in key.types if kind in response.types]
        weights = {}
        for kind in kinds:
            weights[kind] = self._weigh(kind)
            self._align(kind, weights[kind])
            self._note_rivals(weights[kind])
        if self._rivals or key.cyclic:
            self._rivals = {}
            for kind in reversed(kinds):
                self._align(kind, self._with_parents(weights[kind]))
            for kind in kinds:
                self._align(kind, self._with_parents(self._weigh(kind)))

    def totals(self) -> tuple[int, int]:
        """The numbers of right fills and of key fills."""
        right = possible = 0
        responses = {wanted: given for given, wanted in self.partners.items()}
        for index, node in enumerate(self._key.nodes):
            if index in self.excused:
                continue
            given = self._offered(responses[index]) if index in responses else {}
            for row, field in node.fields.items():
                if field.scored:
                    found, size, _ = self.best_list(field, given.get(row))
                    right += found
                    possible += size
        return right, possible

    def best_list(self, field: Field, given: Set[Token] | None) -> tuple[int, int, int]:
        """The right fills, length and index of the key's list that suits the response best."""
        if given is None:
            if field.optional:
                return 0, 0, -1
            given = NOTHING
        right, size, chosen = -1, 0, 0
        for index, tokens in enumerate(field.lists):
            found = len(tokens & given)
            length = len(tokens - self.excused) if field.points and self.excused else len(tokens)
            if found > right or (found == right and length < size):
                right, size, chosen = found, length, index
        return right, size, chosen

    def translated(self, field: Field) -> Set[Token]:
        """A response's fills, with each pointer turned to its target's partner."""
        if not field.points:
            return field.lists[0]
        tokens: set[Token] = set()
        for token in field.lists[0]:
            if isinstance(token, str):
                tokens.add(token)
            elif token in self._rivals:
                tokens.update(self._rivals[token])
            elif token in self.partners:
                tokens.add(self.partners[token])
        return tokens

    def _offered(self, index: int) -> dict[str, Set[Token]]:
        fields = self._response.nodes[index].fields
        return {row: self.translated(field) for row, field in fields.items()}

    def _weigh(self, kind: str) -> Weights:
        best_list = self.best_list
        keys = []
        for index in self._key.types[kind]:
            fields = self._key.nodes[index].fields
            unaligned = {row: best_list(field, None)[1] for row, field in fields.items()}
            cost = sum([size for row, size in unaligned.items() if fields[row].scored])
            keys.append((index, fields, unaligned, cost if index in self._key.optional else 0))
        weights: Weights = {}
        for index in self._response.types[kind]:
            own = self._response.nodes[index].fields
            offered = self._offered(index).items()
            weights[index] = its = {}
            for wanted, fields, unaligned, cost in keys:
                weight = 0
                for row, given in offered:
                    if field := fields.get(row):
                        right, size, _ = best_list(field, given)
                        if right > 1:
                            # One pointer stands for all its rivals, but can be right only once.
                            right = min(right, len(own[row].lists[0]))
                        if field.scored:
                            weight += right * _RIGHT
                            cost += size - unaligned[row]
                        else:
                            weight += right * _UNSCORED
                if weight or kind == ROOT or not (fields or own):
                    its[wanted] = weight + _UNSCORED // 2 - cost * _POSSIBLE
        return weights

    def _align(self, kind: str, weights: Weights) -> None:
        for index in self._response.types[kind]:
            self.partners.pop(index, None)
        self.partners.update(assign(weights))
        if self._key.optional:
            self.excused = self._key.optional.difference(self.partners.values())

    def _note_rivals(self, weights: Weights) -> None:
        """Note the other partners that would suit an object as well as its own does."""
        partners = self.partners
        held = {partners[i]: its[partners[i]] for i, its in weights.items() if i in partners}
        for index, its in weights.items():
            own = its[partners[index]] if index in partners else None
            rivals = [
                wanted
                for wanted, weight in its.items()
                if (own is not None and weight >= own) or weight >= held.get(wanted, weight + 1)
            ]
            if len(rivals) > (own is not None):
                self._rivals[index] = rivals

    def _with_parents(self, weights: Mapping[int, Mapping[int, int]]) -> Weights:
        raised = {index: dict(its) for index, its in weights.items()}
        for parent, partner in self.partners.items():
            fields = self._key.nodes[partner].fields
            for row, field in self._response.nodes[parent].fields.items():
                if field.points and row in fields:
                    for given in field.lists[0]:
                        if isinstance(given, int) and given in raised:
                            its = raised[given]
                            for wanted in its.keys() & NOTHING.union(*fields[row].lists):
                                its[wanted] += 1
        return raised
