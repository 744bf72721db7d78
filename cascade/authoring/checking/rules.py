"""Lints for rules: those that can never act, that have no example, or that slow the domain."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set

from cascade.authoring.checking.inclusion import Inclusion
from cascade.engine import pattern as p
from cascade.engine.memo import Memo
from cascade.errors import Problem
from cascade.extraction.grammar import DomainRule
from cascade.extraction.triggers import Needs
from cascade.language.domain_rules import Resolved
from cascade.text import tags


def rule_lints(resolved: Resolved, needs: Mapping[DomainRule, Needs]) -> Iterator[Problem]:
    exemplified = {example.rule for example in resolved.examples if example.matches}
    bare = [
        (name, "has no example.")
        for name in resolved.declarations.places
        if name not in exemplified
    ]
    inclusion = Inclusion(resolved.declarations.classes.hierarchy)
    dead = dict(_unreachable(resolved, inclusion))
    dead = dict(_shadowed(resolved, inclusion)) | dead
    slow = [(name, why) for name, why in _slow(needs) if name not in dead]
    for name, what in (*dead.items(), *slow, *bare):
        yield Problem(f"'{name}' {what}", resolved.declarations.places[name])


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


def _unreachable(resolved: Resolved, inclusion: Inclusion) -> Iterator[tuple[str, str]]:
    hierarchy, declared = (
        resolved.declarations.classes.hierarchy,
        resolved.declarations.classes.parents.keys(),
    )
    given = {
        *resolved.declarations.vocabulary.trigger_words(),
        *hierarchy.implied([*tags.CASES, tags.UNKNOWN]),
    }
    given |= hierarchy.implied(
        tag for alias in resolved.phrase_rules.aliases for tag in alias.gives
    )
    for rules in resolved.phrase_rules.passes.values():
        obstacles = _Obstacles(given, declared, inclusion)
        for rule in rules:
            if why := obstacles.of[rule.pattern]:
                yield rule.name, f"can never match: {why}."
            marks = (mark.name[1:] for mark in p.marked(rule.pattern))
            given |= hierarchy.implied([*(() if rule.drops else rule.tags), *marks])
    for annotating in resolved.phrase_rules.annotation.values():
        given |= hierarchy.implied(tag for each in annotating for tag in each.tags)
    obstacles = _Obstacles(given, declared, inclusion)
    for role in resolved.roles:
        if why := obstacles.of[role.test]:
            yield role.rule.name, f"can never match: {why}."
    has_main = any(not rule.supporting for rule in resolved.productive)
    lowest = min((rule.priority for rule in resolved.productive), default=None)
    for each in resolved.domain_rules:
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


def _shadowed(resolved: Resolved, inclusion: Inclusion) -> Iterator[tuple[str, str]]:
    places = resolved.declarations.places

    def hidden_by(name: str) -> str:
        return f"is shadowed: '{name}' ({places[name]}) wins wherever it matches."

    for rules in resolved.phrase_rules.passes.values():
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

    for low in resolved.domain_rules:
        if high := next((each for each in resolved.domain_rules if outranks(each, low)), None):
            yield low.name, hidden_by(high.name)


def _slow(needs: Mapping[DomainRule, Needs]) -> Iterator[tuple[str, str]]:
    for rule, needed in needs.items():
        # A supporting rule costs nothing in a story that has no template, and is the usual cure.
        if not needed and not rule.supporting:
            where = " under a policy that takes candidates" if rule.candidate else ""
            yield rule.name, f"needs no particular word, which turns off sentence skipping{where}."
