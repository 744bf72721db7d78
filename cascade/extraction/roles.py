"""The phrases that could play a grammar's roles, with the features that a model rates them by."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial

from cascade.engine.clauses import Match
from cascade.engine.items import Division, Item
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


def role_candidates(
    grammar: Grammar, setting: Setting, templates: Iterable[Template]
) -> list[RoleCandidate]:
    """One for each role and referent, in the sentences that the templates come from."""
    found: dict[tuple[str, str], list[Mention]] = {}
    document = setting.document
    sentences = dict.fromkeys(each.sources[0].sentence for each in templates)
    for number in sentences if grammar.roles else ():
        sentence = _Sentence(setting, number)
        for at, item in enumerate(sentence.items):
            for phrase, parent, link in _inside(item):
                if roles := [
                    role for role in grammar.roles if role.test.passes(phrase.symbol.tags)
                ]:
                    core = phrase.core
                    known_as = document.spelling((document.same_names(phrase) or [core])[0]).lower()
                    features = sentence.features(at, phrase, parent, link)
                    for role in roles:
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


class _Sentence:
    def __init__(self, setting: Setting, number: int) -> None:
        self.items = setting.document.items(number)[:MOST_ITEMS]
        self._lemma = setting.document.lemma
        self._number = number
        self._text = setting.document.text[self.items[0].start : self.items[-1].end]
        self._surroundings: dict[int, list[FeatureSet]] = {}

    def features(
        self, at: int, phrase: Item, parent: Item | None, link: str
    ) -> tuple[FeatureSet, list[FeatureSet]]:
        """The features of a phrase itself, and those of its surroundings."""
        words = phrase.tokens()[:MOST_WORDS]
        own = _tags(phrase.symbol).union(
            [f"head:{self._lemma(phrase).lower()}"], *[_classes("has", w.symbol) for w in words]
        )
        close = [f"link:{link}", *[f"word:{self._lemma(word).lower()}" for word in words]]
        if at not in self._surroundings:
            self._surroundings[at] = [self._whole, *self._around(at)]
        around = [frozenset(close), *self._surroundings[at]]
        if parent:
            around.append(_described(f"in-{link}", self._lemma(parent).lower(), parent.symbol))
        return own, around

    @cached_property
    def _lemmas(self) -> list[str]:
        return [self._lemma(item).lower() for item in self.items]

    @cached_property
    def _verbs(self) -> list[int]:
        return [at for at, item in enumerate(self.items) if _is_verb(item)]

    @cached_property
    def _whole(self) -> FeatureSet:
        place = [f"sentence>={step}" for step in (1, 2, 3, 5, 9) if self._number >= step]
        words = [f"said:{word}" for word in {*words_of(self._text)}]
        return frozenset(place + words).union(
            *[_classes("with", item.symbol) for item in self.items if item.children]
        )

    def _around(self, at: int) -> Iterator[FeatureSet]:
        items, lemmas = self.items, self._lemmas
        for other in (at - 2, at - 1, at + 1, at + 2):
            if 0 <= other < len(items):
                yield _described(f"item{other - at:+}", lemmas[other], items[other].symbol)
        particle = lemmas[at - 1] if at and not items[at - 1].children else ""
        for verb in [each for each in self._verbs if each < at][-1:]:
            yield from self._verb("after", verb, f"{min(at - verb, 3)}-{particle}")
        for verb in [each for each in self._verbs if each > at][:1]:
            yield from self._verb("before", verb, f"{min(verb - at, 3)}")

    def _verb(self, side: str, at: int, how: str) -> Sequence[FeatureSet]:
        symbol = self.items[at].symbol
        name = f"{side}-{'passive' if tags.PASSIVE in symbol.tags else 'active'}"
        return [_described(each, self._lemmas[at], symbol) for each in (name, f"{name}-{how}")]


def _is_verb(item: Item) -> bool:
    return bool(item.children) and "verb" in item.symbol.tags and "noun" not in item.symbol.tags


@lru_cache(maxsize=1 << 14)
def _tags(symbol: Symbol) -> FeatureSet:
    """Case is left out, so that a model that was trained on capitals reads any text."""
    return frozenset(f"is:{tag}" for tag in symbol.tags.difference(tags.CASES, tags.CASE_SHAPES))


@lru_cache(maxsize=1 << 14)
def _classes(name: str, symbol: Symbol) -> FeatureSet:
    return frozenset(f"{name}:{tag}" for tag in symbol.tags if tag[0].isupper())


@lru_cache(maxsize=1 << 14)
def _described(name: str, lemma: str, symbol: Symbol) -> FeatureSet:
    return _classes(name, symbol) | {f"{name}={lemma}"}
