"""A learned kind for the names whose kind the rules left unknown or only presumed.

A linear classifier decides once for each group of names in a story, from all its mentions. What it
decides is still `Presumed`. `tools/name_kinds.py` trains it.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TypeAlias

from attrs import frozen

from cascade.engine.items import Item
from cascade.engine.memo import Memo
from cascade.engine.pattern import Tags
from cascade.engine.symbols import Alphabet, Symbol
from cascade.errors import InputError
from cascade.extraction.discourse.aliases import AliasRule
from cascade.extraction.discourse.name_features import Bundle, NameContexts, features
from cascade.text import tags
from cascade.text.spelling import phrase_key

FORMAT = 1
OTHER = "other"
LABELS = (*tags.NAME_KINDS, OTHER)
"""A feature has a weight for each, in this order."""
GIVEN_TAGS = frozenset([*tags.NAME_KINDS, tags.PRESUMED, tags.LEARNED_KIND, "singular"])
"""All that a name may gain here, whatever its words are."""
Group: TypeAlias = Sequence[Item]
_NO_WEIGHTS = (0,) * len(LABELS)


@frozen
class DomainNames:
    """What a domain itself says about names, which the classifier never overrules."""

    rules: frozenset[str]
    words: frozenset[str]
    aliases: Sequence[AliasRule]

    def cover(self, name: Item, fullest: Item, text: str) -> bool:
        if tags.ALIAS in name.symbol.tags and any(
            rule.gives <= name.symbol.tags and rule.full.passes(fullest.symbol.tags)
            for rule in self.aliases
        ):
            return True
        layer = name
        while layer.children:
            if layer.rule in self.rules:
                return True
            layer = layer.children[layer.division.head]
        return phrase_key(text[name.start : name.end]) in self.words


class NameClassifier:
    def __init__(self, model: str, alphabet: Alphabet, domain: DomainNames) -> None:
        """`model` is JSON, which is parsed only when a name first needs it."""
        self._model = model
        self._alphabet = alphabet
        self._domain = domain
        self._is_guess = Memo(self._may_change)
        self._follows_group = Memo(self._may_follow)
        self._sums = Memo(self._sum, 20_000, 400)
        self._retagged = Memo(self._retag)

    def classify(self, sentences: Sequence[Sequence[Item]], groups: list[Group], text: str) -> None:
        """Retags the names of a story, in place."""
        doubtful = list(self.doubtful(groups, text))
        if not doubtful:
            return
        contexts = NameContexts(sentences, groups, text)
        # Every group is judged before any is retagged, as in training.
        labels = [self._label(*contexts.bundles(group)) for group in doubtful]
        for group, label in zip(doubtful, labels, strict=True):
            for name in group:
                name.symbol = self._retagged[name.symbol, label]

    def doubtful(self, groups: list[Group], text: str) -> Iterator[Group]:
        """The groups in which no name has a sure kind, or one from the domain."""
        for group in groups:
            if (
                self._is_guess[group[0].symbol]
                and all(self._follows_group[name.symbol] for name in group)
                # The model knows only ordinary case.
                and tags.CASELESS not in group[0].tokens()[0].symbol.tags
                and not any(self._domain.cover(name, group[0], text) for name in group)
            ):
                yield group

    @cached_property
    def _weights(self) -> dict[str, list[int]]:
        model = json.loads(self._model)
        if model["format"] != FORMAT:
            raise InputError(f"The model of names has format {model['format']}, not {FORMAT}.")
        return dict(model["weights"])

    def _label(self, own: list[Bundle], around: list[Bundle], share: float) -> str:
        mine, theirs = (
            map(sum, zip(*map(self._sums.__getitem__, bundles), strict=True))
            for bundles in (own, around)
        )
        scores = [one + share * other for one, other in zip(mine, theirs, strict=True)]
        return LABELS[scores.index(max(scores))]

    def _sum(self, bundle: Bundle) -> tuple[int, ...]:
        weights = filter(None, map(self._weights.get, features(bundle)))
        return tuple(map(sum, zip(_NO_WEIGHTS, *weights, strict=True)))

    def _may_change(self, symbol: Symbol) -> bool:
        if tags.PRESUMED in symbol.tags:
            return True
        return symbol.tags.isdisjoint(self._kinds | {tags.SETTLED, tags.OTHER_NAME})

    def _may_follow(self, symbol: Symbol) -> bool:
        """A short name whose kind came from a guess is a guess too."""
        is_borrowed = tags.ALIAS in symbol.tags and tags.SETTLED not in symbol.tags
        return is_borrowed or self._may_change(symbol)

    @cached_property
    def _kinds(self) -> Tags:
        """Every kind of thing, and each class that implies one."""
        return self._alphabet.hierarchy.displaced(frozenset([tags.PLACE])) | {tags.PLACE}

    def _retag(self, asked: tuple[Symbol, str]) -> Symbol:
        symbol, label = asked
        if label in symbol.tags or (label == OTHER and symbol.tags.isdisjoint(tags.NAME_KINDS)):
            return symbol
        readings = frozenset(reading - self._kinds for reading in symbol.readings)
        bare = self._alphabet.symbol(symbol.common - self._kinds, readings)
        given = {tags.PRESUMED, tags.LEARNED_KIND, label} - {OTHER}
        if label == tags.PERSON:
            given.add("singular")
        retagged = self._alphabet.derive(bare, frozenset(given))
        # A place that the gazetteer lists stays one, unless the model offers another kind.
        return symbol if label == OTHER and tags.LISTED_PLACE in retagged.tags else retagged
