"""The phrases that could play a grammar's roles, with the features that a model rates them by."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from cascade.engine.clauses import Match
from cascade.engine.items import Division, Item
from cascade.engine.pattern import Test
from cascade.engine.symbols import Symbol
from cascade.extraction.actions.scope import Setting
from cascade.extraction.grammar import Grammar, Role
from cascade.text import tags
from merger import Template
from merger.comparison.profiles import words_of
from merger.role_candidates import FeatureSet, Mention, RoleCandidate

MOST_ITEMS = 200
"""How much of one sentence is searched."""
MOST_WORDS = 12
"""How much of one phrase is described."""
_NEIGHBOURS = [(f"item{step:+}", step) for step in (-2, -1, 1, 2)]
_NO_CLASSES: frozenset[str] = frozenset()
_REMEMBERED = 1 << 14


def role_candidates(
    grammar: Grammar, setting: Setting, templates: Iterable[Template]
) -> list[RoleCandidate]:
    """One for each role and referent, in the sentences that the templates come from."""
    found: dict[tuple[str, str], list[Mention]] = {}
    document = setting.document
    tests = tuple(role.test for role in grammar.roles)
    sentences = dict.fromkeys(each.sources[0].sentence for each in templates)
    for number in sentences if grammar.roles else ():
        sentence = _Sentence(setting, number)
        for at, item in enumerate(sentence.items):
            for phrase, parent, link in _inside(item):
                if numbers := _passed(tests, phrase.symbol):
                    core = phrase.core
                    known_as = document.spelling((document.same_names(phrase) or [core])[0]).lower()
                    features = sentence.features(at, phrase, parent, link)
                    for role in map(grammar.roles.__getitem__, numbers):
                        make = partial(_act, grammar, setting, role, phrase)
                        mention = Mention(core.start, core.end, number, *features, make)
                        found.setdefault((role.rule.name, known_as), []).append(mention)
    return [RoleCandidate(role, name, mentions) for (role, name), mentions in found.items()]


def role_matches(grammar: Grammar, setting: Setting, role: Role) -> Iterator[tuple[Item, Template]]:
    """What a role would make of each phrase in a text that could play it."""
    document = setting.document
    for number in range(len(document.sentences)):
        for phrase, _, _ in (each for item in document.items(number) for each in _inside(item)):
            if role.test.passes(phrase.symbol.tags):
                yield from ((phrase, made) for made in _act(grammar, setting, role, phrase))


def _act(grammar: Grammar, setting: Setting, role: Role, phrase: Item) -> list[Template]:
    whole = Item(phrase.symbol, phrase.start, phrase.end, [phrase], Division(role.rule.name, 0))
    return grammar.act(setting, Match(role.rule, whole))


def _inside(
    item: Item, parent: Item | None = None, link: str = ""
) -> Iterator[tuple[Item, Item | None, str]]:
    """A phrase and those inside it, each with its parent and the rule and side that join them."""
    if item.children:
        yield item, parent, link
        layer = item
        while layer.children and layer.division.inherits:
            head = layer.children[layer.division.head]
            for child in layer.children:
                if child.children and child is not head:
                    side = "before" if child.start < head.start else "after"
                    yield from _inside(child, item, f"{layer.rule}-{side}")
            layer = head


class _Features(NamedTuple):
    """Part of a mention's features, as in `Mention`."""

    context: list[FeatureSet]
    words: list[str]

    def add(self, name: str, lemma: str, item: Item) -> None:
        """Describe an item by its classes and its lemma."""
        self.context.append(_named(name, _classes(item.symbol)))
        self.words.append(f"{name}={lemma}")


class _Sentence:
    def __init__(self, setting: Setting, number: int) -> None:
        self.items = setting.document.items(number)[:MOST_ITEMS]
        self._document = setting.document
        self._number = number
        self._lemmas: dict[Item, str] = {}
        self._surroundings: dict[int, _Features] = {}

    def features(
        self, at: int, phrase: Item, parent: Item | None, link: str
    ) -> tuple[Sequence[FeatureSet], list[FeatureSet], list[str]]:
        """The features of a phrase itself, of its surroundings, and of the words nearby."""
        tokens = phrase.tokens()[:MOST_WORDS]
        own = (
            _tags(phrase.symbol),
            _named("has", _classes_of_all(tokens)),
            frozenset([f"head:{self._lemma(phrase)}"]),
        )
        if (around := self._surroundings.get(at)) is None:
            around = self._surroundings[at] = self._around(at)
        words = dict.fromkeys([f"word:{self._lemma(token)}" for token in tokens])
        found = _Features([*around.context], [f"link:{link}", *words, *around.words])
        if parent:
            found.add(f"in-{link}", self._lemma(parent), parent)
        return own, *found

    def _lemma(self, item: Item) -> str:
        if (lemma := self._lemmas.get(item)) is None:
            lemma = self._lemmas[item] = self._document.lemma(item).lower()
        return lemma

    @cached_property
    def _verbs(self) -> list[int]:
        return [at for at, item in enumerate(self.items) if item.children and _is_verb(item)]

    @cached_property
    def _whole(self) -> FeatureSet:
        text = self._document.text[self.items[0].start : self.items[-1].end]
        place = [f"sentence>={step}" for step in (1, 2, 3, 5, 9) if self._number >= step]
        classes = _classes_of_all([item for item in self.items if item.children])
        words = [f"said:{word}" for word in words_of(text)]
        return frozenset(place + words + [f"with:{tag}" for tag in classes])

    def _around(self, at: int) -> _Features:
        items, verbs = self.items, self._verbs
        found = _Features([self._whole], [])
        for name, step in _NEIGHBOURS:
            if 0 <= at + step < len(items):
                found.add(name, self._lemma(items[at + step]), items[at + step])
        if (earlier := bisect_left(verbs, at)) > 0:
            verb = verbs[earlier - 1]
            particle = "" if items[at - 1].children else self._lemma(items[at - 1])
            self._add_verb(found, "after", items[verb], f"{min(at - verb, 3)}-{particle}")
        if (later := bisect_right(verbs, at)) < len(verbs):
            self._add_verb(found, "before", items[verbs[later]], f"{min(verbs[later] - at, 3)}")
        return found

    def _add_verb(self, found: _Features, side: str, verb: Item, how: str) -> None:
        name = f"{side}-{'passive' if tags.PASSIVE in verb.symbol.tags else 'active'}"
        lemma = self._lemma(verb)
        found.add(name, lemma, verb)
        found.add(f"{name}-{how}", lemma, verb)


def _is_verb(item: Item) -> bool:
    return "verb" in item.symbol.tags and "noun" not in item.symbol.tags


@lru_cache(maxsize=_REMEMBERED)
def _passed(tests: tuple[Test, ...], symbol: Symbol) -> list[int]:
    """The numbers of the tests that a symbol passes."""
    return [number for number, test in enumerate(tests) if test.passes(symbol.tags)]


@lru_cache(maxsize=_REMEMBERED)
def _tags(symbol: Symbol) -> FeatureSet:
    """Case is left out, so that a model that was trained on capitals reads any text."""
    return frozenset([f"is:{tag}" for tag in symbol.tags.difference(tags.CASES, tags.CASE_SHAPES)])


@lru_cache(maxsize=_REMEMBERED)
def _classes(symbol: Symbol) -> frozenset[str]:
    return frozenset([tag for tag in symbol.tags if tag[0].isupper()])


def _classes_of_all(items: Sequence[Item]) -> frozenset[str]:
    return _NO_CLASSES.union(*[_classes(item.symbol) for item in items])


@lru_cache(maxsize=_REMEMBERED)
def _named(name: str, classes: frozenset[str]) -> FeatureSet:
    """Many symbols have the same classes, and so share one set, which a model sums only once."""
    return frozenset([f"{name}:{tag}" for tag in classes])
