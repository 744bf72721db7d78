"""Lints for rules: those that can never act, that have no example, or that slow the domain."""

from __future__ import annotations

from collections.abc import Iterator, Set

from cascade.authoring.checking.inclusion import Inclusion
from cascade.engine import pattern as p
from cascade.errors import Problem
from cascade.grammar import DomainRule
from cascade.language.compiler import Compiler
from cascade.language.sources import PHASES
from cascade.memo import Memo
from cascade.text import tags


def rule_lints(compiler: Compiler) -> Iterator[Problem]:
    exemplified = {example.rule for example in compiler.examples if example.matches}
    bare = [(name, "has no example.") for name in compiler.places if name not in exemplified]
    inclusion = Inclusion(compiler.classes.hierarchy)
    dead = dict(_unreachable(compiler, inclusion))
    dead = dict(_shadowed(compiler, inclusion)) | dead
    slow = [(name, why) for name, why in _slow(compiler) if name not in dead]
    for name, what in (*dead.items(), *slow, *bare):
        yield Problem(f"'{name}' {what}", compiler.places[name])


class _Obstacles:
    """Why a pattern cannot match items that have only the `given` tags."""

    def __init__(self, given: Set[str], declared: Set[str], inclusion: Inclusion) -> None:
        self._absent = declared - given
        self._inclusion = inclusion
        self.of = Memo(self._find)

    def _find(self, node: p.Pattern | p.Test) -> str | None:
        match node:
            case p.OneOf(wanted) if wanted and wanted <= self._absent:
                return f"nothing before it gives {' or '.join(map(repr, sorted(wanted)))}"
            case p.And(tests) if any(
                isinstance(test, p.Not) and self._inclusion.implies(node, test.test)
                for test in tests
            ):
                return "one of its tests contradicts itself"
            case p.And(parts) | p.Sequence(parts):
                return next(filter(None, (self.of[part] for part in parts)), None)
            case p.Or(parts) | p.Choice(parts):
                if not parts:
                    return "its pattern holds a 'never'"
                return self.of[parts[0]] if all(self.of[part] for part in parts) else None
            case p.One(test):
                return self.of[test]
            case p.Capture(_, body) | p.Look(body, _, False):
                return self.of[body]
            case p.Repeat(body, least, _) if least:
                return self.of[body]
        return None


def _unreachable(compiler: Compiler, inclusion: Inclusion) -> Iterator[tuple[str, str]]:
    hierarchy, declared = compiler.classes.hierarchy, compiler.classes.parents.keys()
    given = {*compiler.vocabulary.trigger_words(), *hierarchy.implied([*tags.CASES, tags.UNKNOWN])}
    given |= hierarchy.implied(tag for alias in compiler.aliases for tag in alias.gives)
    for key in sorted(compiler.passes, key=lambda key: (PHASES.index(key[0]), key[1])):
        obstacles = _Obstacles(given, declared, inclusion)
        for rule in compiler.passes[key]:
            if why := obstacles.of[rule.pattern]:
                yield rule.name, f"can never match: {why}."
            marks = (mark.name[1:] for mark in p.marked(rule.pattern))
            given |= hierarchy.implied([*(rule.tags or ()), *marks])
    obstacles = _Obstacles(given, declared, inclusion)
    for role in compiler.roles:
        if why := obstacles.of[role.test]:
            yield role.rule.name, f"can never match: {why}."
    has_main = any(not rule.supporting for rule in compiler.productive)
    lowest = min((rule.priority for rule in compiler.productive), default=None)
    for each in compiler.domain_rules:
        whys = [
            obstacles.of[a.test] or obstacles.of[a.left] or obstacles.of[a.right]
            for a in each.anchors
        ]
        if all(whys):
            yield each.name, f"can never match: {whys[0]}."
        elif each.supporting and not has_main:
            yield each.name, "can never act: it is supporting, and no other kind makes a template."
        elif each.blocks and lowest is not None and each.priority <= lowest:
            yield each.name, "makes nothing and blocks nothing: no rule has a lower priority."


def _shadowed(compiler: Compiler, inclusion: Inclusion) -> Iterator[tuple[str, str]]:
    def hidden_by(name: str) -> str:
        return f"is shadowed: '{name}' ({compiler.places[name]}) wins wherever it matches."

    for rules in compiler.passes.values():
        ranked = sorted(rules, key=lambda rule: -rule.priority)
        for at, rule in enumerate(ranked):
            if winner := next(
                (w for w in ranked[:at] if inclusion.covers(w.pattern, rule.pattern)), None
            ):
                yield rule.name, hidden_by(winner.name)

    def outranks(high: DomainRule, low: DomainRule) -> bool:
        # Most policies run without the candidate rules.
        return (
            high.priority > low.priority
            and high.candidate <= low.candidate
            and all(any(inclusion.covers_anchor(h, a) for h in high.anchors) for a in low.anchors)
        )

    for low in compiler.domain_rules:
        if high := next((each for each in compiler.domain_rules if outranks(each, low)), None):
            yield low.name, hidden_by(high.name)


def _slow(compiler: Compiler) -> Iterator[tuple[str, str]]:
    for rule, needs in compiler.needs.items():
        # A supporting rule costs nothing in a story that has no template, and is the usual cure.
        if not needs and not rule.supporting:
            where = " under a policy that takes candidates" if rule.candidate else ""
            yield rule.name, f"needs no particular word, which turns off sentence skipping{where}."
