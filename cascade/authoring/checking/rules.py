"""Lints for rules: those that can never act, that have no example, or that slow the domain."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set

from cascade.authoring.checking.inclusion import Inclusion
from cascade.engine import pattern as p
from cascade.engine.clauses import AnchoredRule
from cascade.engine.memo import Memo
from cascade.errors import Problem
from cascade.extraction.discourse.name_kinds import GIVEN_TAGS
from cascade.extraction.grammar import DomainRule
from cascade.extraction.triggers import Needs
from cascade.language.conditions import GUARDS
from cascade.language.domain_rules import Resolved
from cascade.language.name_classifier import learns_name_kinds
from cascade.text import tags


def rule_lints(
    resolved: Resolved, needs: Mapping[DomainRule, Needs], *, has_tagger: bool
) -> Iterator[Problem]:
    exemplified = {(each.kind, each.rule) for each in resolved.examples if each.matches}
    places = resolved.declarations.places
    # These cannot have examples, since they match only with a model.
    learned = [rule.name for rules in resolved.mention_rules.values() for rule in rules]
    exemplified.update(("rule", name) for name in learned)
    bare = [(name, "has no example.") for name in places if ("rule", name) not in exemplified]
    for guard in resolved.declarations.sources.nodes(*GUARDS):
        if ("guard", (guard_name := guard.parts[0]).text) not in exemplified:
            yield Problem(f"The guard '{guard_name.text}' has no example.", guard_name.place)
    inclusion = Inclusion(resolved.declarations.classes.hierarchy)
    dead = dict(_unreachable(resolved, inclusion, has_tagger))
    if not has_tagger:
        dead |= dict.fromkeys(learned, "can never match: the domain has no learned phase.")
    dead = dict(_shadowed(resolved, inclusion)) | dead
    # A learned phase reads every sentence in any case.
    slow = [(name, why) for name, why in _slow(needs) if name not in dead and not has_tagger]
    for name, what in (*dead.items(), *slow, *bare):
        yield Problem(f"'{name}' {what}", places[name])


class _Impossibilities:
    """Why a pattern cannot match items that have only the `given` tags."""

    def __init__(self, given: Set[str], declared: Set[str], inclusion: Inclusion) -> None:
        self._absent = declared - given
        self._inclusion = inclusion
        self.of = Memo(self._find)

    def never_matching(self, rules: Iterable[AnchoredRule]) -> Iterator[tuple[str, str]]:
        """The name of each rule that can match through none of its anchors, and the reason."""
        for rule in rules:
            reasons = [self.of[a.test] or self.of[a.left] or self.of[a.right] for a in rule.anchors]
            if all(reasons):
                yield rule.name, f"can never match: {reasons[0]}."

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


def _unreachable(
    resolved: Resolved, inclusion: Inclusion, has_tagger: bool
) -> Iterator[tuple[str, str]]:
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
    if learns_name_kinds(resolved.declarations.sources):
        given |= hierarchy.implied(GIVEN_TAGS)
    for rules in resolved.phrase_rules.passes.values():
        impossible = _Impossibilities(given, declared, inclusion)
        for rule in rules:
            if why := impossible.of[rule.pattern]:
                yield rule.name, f"can never match: {why}."
            marks = (mark.name[1:] for mark in p.marked(rule.pattern))
            given |= hierarchy.implied([*(() if rule.drops else rule.tags), *marks])
    annotation = resolved.phrase_rules.annotation.values()
    for annotating in annotation:
        impossible = _Impossibilities(given, declared, inclusion)
        yield from impossible.never_matching(each for each in annotating if each.tags)
        given |= hierarchy.implied(tag for each in annotating for tag in each.tags)
    impossible = _Impossibilities(given, declared, inclusion)
    # A rule that gives only parts runs when they are read, which is after every pass.
    yield from impossible.never_matching(r for each in annotation for r in each if not r.tags)
    for role in resolved.roles:
        if why := impossible.of[role.test]:
            yield role.rule.name, f"can never match: {why}."
    has_main = any(not rule.supporting for rule in resolved.productive)
    lowest = min((rule.priority for rule in resolved.productive), default=None)
    for each in resolved.domain_rules:
        if never := list(impossible.never_matching([each])):
            yield from never
        elif each.supporting and not has_main:
            yield each.name, "can never act: it is supporting, and no other kind makes a template."
        elif each.blocks and not has_tagger and lowest is not None and each.priority <= lowest:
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

    def acts_on_as_much(high: DomainRule, low: DomainRule) -> bool:
        if high.factuality is None or low.factuality is None:
            return high.factuality is None
        return inclusion.implies(low.factuality.test, high.factuality.test)

    def outranks(high: DomainRule, low: DomainRule) -> bool:
        # A rule that is stopped outranks no other, and most policies run without the candidates.
        return (
            high.priority > low.priority
            and high.candidate <= low.candidate
            and not high.guards
            and acts_on_as_much(high, low)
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
