"""The last pass, which builds a grammar's lexicon, its automata and its triggers."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import chain

from attrs import evolve

from cascade.engine import pattern as p
from cascade.engine.clauses import ClausePhase
from cascade.engine.phrases import PhrasePhase, PhraseRule
from cascade.engine.symbols import Alphabet
from cascade.extraction.actions.scope import TEMPLATES
from cascade.extraction.discourse.aliases import Aliases
from cascade.extraction.discourse.annotation import Annotator
from cascade.extraction.discourse.document import Analyser
from cascade.extraction.discourse.name_kinds import GIVEN_TAGS
from cascade.extraction.grammar import DEFAULT_VIEW, DomainRule, Grammar, Rules, View
from cascade.extraction.triggers import MOST_TAG_NEEDS, Branch, Needs, Requirements, Triggers
from cascade.language.domain_rules import Resolved
from cascade.language.name_classifier import learns_name_kinds, name_classifier
from cascade.language.phrase_rules import PhraseRules
from cascade.language.sources import PHASES
from cascade.text import tags
from cascade.text.case import CaseRestorer


def build(resolved: Resolved) -> Grammar:
    declarations, rules = resolved.declarations, resolved.domain_rules
    analyser = build_analyser(resolved.phrase_rules)
    branches = _branches(resolved)
    schema = declarations.templates.schema

    @cache
    def built(chosen: tuple[DomainRule, ...]) -> Rules:
        return _rules(list(chosen), branches)

    def view(name: str) -> View:
        given = resolved.view_types.get(name, resolved.rule_types)
        event_types = [each for each in schema.types if given & {each, TEMPLATES}]
        needed = _rules_of_view(resolved, name)
        sure = tuple(rule for rule in needed if not rule.candidate)
        return View(resolved.views.get(name, {}), event_types, built(sure), built(needed))

    default = view(DEFAULT_VIEW)
    views = {name: view(name) for name in resolved.views if name != DEFAULT_VIEW}
    has_every_rule = len(default.all_rules.phase.rules) == len(rules)
    return Grammar(
        schema=schema,
        analyser=analyser,
        anaphora=resolved.phrase_rules.anaphora,
        sure_rules=default.sure_rules,
        all_rules=default.all_rules,
        every_rule=default.all_rules.phase if has_every_rule else ClausePhase(rules),
        guard_patterns=ClausePhase(resolved.guards.patterns),
        mention_rules=resolved.mention_rules,
        has_blocking_rules=any(rule.blocks for rule in rules),
        own_classes=declarations.sources.own_tags,
        roles=resolved.roles,
        descriptions=resolved.descriptions,
        views=default.actions,
        named_views=views,
        event_types=default.event_types,
        examples=resolved.examples,
        places=declarations.places,
        definition_places={
            node.parts[0].text: node.parts[0].place for node in declarations.sources.nodes("define")
        },
        constraint_places=declarations.templates.constraint_places,
        digest=declarations.sources.digest(),
        anchor_date=resolved.anchor_date,
    )


def build_analyser(rules: PhraseRules) -> Analyser:
    """This closes the lexicon, so no pattern may be resolved afterwards."""
    declarations = rules.declarations
    hierarchy, sources = declarations.classes.hierarchy, declarations.sources
    alphabet = Alphabet(hierarchy)
    own_tags = declarations.vocabulary.own_tags()

    def keeping_tags(rule: PhraseRule) -> PhraseRule:
        """A word that becomes a name keeps the domain's tags, but not those of a verb."""
        makes_names = tags.NAME in hierarchy.implied(rule.tags)
        return evolve(rule, keeps=own_tags, keeps_from=tags.NOUN) if makes_names else rule

    phases = [
        PhrasePhase(name, list(map(keeping_tags, its)), alphabet)
        for (name, _), its in rules.passes.items()
    ]
    early = sum(phase.name == PHASES[0] for phase in phases)
    tokenizer = declarations.vocabulary.tokenizer(alphabet)
    return Analyser(
        tokenizer,
        phases[:early],
        Aliases(rules.aliases),
        name_classifier(rules, alphabet),
        phases[early:],
        Annotator(list(rules.annotation.values()), alphabet),
        CaseRestorer(tokenizer.lexicon) if any(sources.nodes("restore_case")) else None,
        any(sources.nodes("read_headlines")),
    )


def requirements_of(rules: PhraseRules) -> Requirements:
    """To be asked for once the lexicon is closed."""
    words = rules.declarations.vocabulary.trigger_words() | dict.fromkeys(_story_wide_tags(rules))
    return Requirements(lambda tag: words.get(tag, frozenset()), rules.makers)


def _story_wide_tags(rules: PhraseRules) -> set[str]:
    """The tags that a name may gain from the rest of its story, whatever its own words."""
    given = {tag for alias in rules.aliases for tag in alias.gives}
    if learns_name_kinds(rules.declarations.sources):
        given |= GIVEN_TAGS
    return set(rules.declarations.classes.hierarchy.implied(given))


def needed_words(resolved: Resolved) -> dict[DomainRule, Needs]:
    """The words that each rule which makes templates cannot match without."""
    words = requirements_of(resolved.phrase_rules)
    return {rule: _needs(words, pattern) for rule, pattern in resolved.productive.items()}


def _branches(resolved: Resolved) -> dict[DomainRule, list[Branch]]:
    rules = resolved.phrase_rules
    story_wide = _story_wide_tags(rules)

    def itself(tag: str) -> frozenset[str] | None:
        return None if tag in story_wide else frozenset([tag])

    words, tags = requirements_of(rules), Requirements(itself, rules.later_makers, MOST_TAG_NEEDS)
    return {
        rule: [
            Branch(_needs(words, each), _needs(tags, each), rule.reach)
            for each in _alternatives(pattern)
        ]
        for rule, pattern in resolved.productive.items()
    }


def _alternatives(pattern: p.Pattern) -> list[p.Pattern]:
    """Apart, alternatives need more than they have in common."""
    if isinstance(pattern, p.Choice):
        return [each for part in pattern.parts for each in _alternatives(part)]
    return [pattern]


def _needs(requirements: Requirements, pattern: p.Pattern) -> Needs:
    try:
        return requirements.of(pattern)
    except RecursionError:
        # Hundreds of rules each build on the last. Needing nothing is always safe.
        return []


def _rules_of_view(resolved: Resolved, view: str) -> tuple[DomainRule, ...]:
    """All the rules but those whose templates only other views read."""
    if view not in resolved.views:
        return tuple(resolved.domain_rules)
    schema = resolved.declarations.templates.schema

    def related(types: Iterable[str]) -> set[str]:
        """The types that could merge with one of these."""
        ancestors = {ancestor for name in types for ancestor in schema.lineage(name)}
        return {name for name in schema.types if ancestors.intersection(schema.lineage(name))}

    unread = related(chain(*resolved.views.values())) - related(resolved.views[view])
    return tuple(rule for rule in resolved.domain_rules if rule.makes not in unread)


def _rules(rules: list[DomainRule], branches: dict[DomainRule, list[Branch]]) -> Rules:
    productive = [rule for rule in rules if rule in branches]
    return Rules(
        ClausePhase(rules),
        Triggers([each for rule in productive if not rule.supporting for each in branches[rule]]),
        Triggers([each for rule in productive for each in branches[rule]]),
    )
