"""The pass that resolves all that comes before the domain phase: phrases, annotation, reference."""

from __future__ import annotations

from typing import get_args

from attrs import field, frozen

from cascade.engine import pattern as p
from cascade.engine.phrases import PhraseRule
from cascade.engine.symbols import Verdicts
from cascade.errors import GrammarError
from cascade.extraction.actions.scope import NOTHING
from cascade.extraction.discourse.aliases import AliasRule, Way
from cascade.extraction.discourse.anaphora import ReferRule
from cascade.extraction.discourse.annotation import AnnotationRule
from cascade.extraction.discourse.salience import Trait
from cascade.extraction.grammar import Example
from cascade.language.declarations import Declarations, priority_of
from cascade.language.examples import rule_examples
from cascade.language.expressions import Parts
from cascade.language.nodes import Node, captures_in
from cascade.language.sources import ANNOTATE, DOMAIN, PHASES, Statement
from cascade.text import tags


@frozen
class PhraseRules:
    declarations: Declarations
    passes: dict[tuple[str, int], list[PhraseRule]] = field(factory=dict)
    """By phase and number, in the order in which they run."""
    annotation: dict[int, list[AnnotationRule]] = field(factory=dict)
    """The passes of the annotate phase, in the same way."""
    makers: dict[str, list[p.Pattern]] = field(factory=dict)
    """For each tag, the patterns of the rules that can give it."""
    later_makers: dict[str, list[p.Pattern]] = field(factory=dict)
    """The same, without the rules of `preprocess`."""
    captured: set[str] = field(factory=lambda: {p.HEAD})
    annotated: set[str] = field(factory=set)
    aliases: list[AliasRule] = field(factory=list)
    own_aliases: list[AliasRule] = field(factory=list)
    """Those that are the domain's, and not general English's."""
    anaphora: list[ReferRule] = field(factory=list)
    examples: list[Example] = field(factory=list)

    @property
    def parts(self) -> Parts:
        return Parts(self.captured, self.annotated)


def resolve_phrase_rules(declarations: Declarations) -> PhraseRules:
    found, sources = PhraseRules(declarations), declarations.sources
    rules = [each for each in sources.statements if each.node.kind == "phrase_rule"]
    for statement in sorted(rules, key=_running_order):
        with sources.problems.noted(statement.node):
            _add_rule(found, statement)
    for node in sources.nodes("alias", "refer"):
        with sources.problems.noted(node):
            if node.kind == "alias":
                found.aliases.append(_alias(declarations, node))
                if sources.is_own(node):
                    found.own_aliases.append(found.aliases[-1])
            else:
                found.anaphora.append(_refer(declarations, node))
    return found


def _running_order(statement: Statement) -> tuple[int, int]:
    phase, number = statement.phase or ("", 0)
    return PHASES.index(phase) if phase in PHASES else 0, number


def _add_rule(found: PhraseRules, statement: Statement) -> None:
    declarations = found.declarations
    name, priority, made, body, examples = statement.node.parts
    phase, number = statement.phase or (DOMAIN, 1)
    parts = found.annotated if phase == ANNOTATE else found.captured
    try:
        if phase == DOMAIN:
            raise name.mistake(
                "A rule with '->' goes after 'phase preprocess', 'parse', 'combine' or 'annotate'."
            )
        pattern, captures = declarations.rule_pattern(name, body)
    except GrammarError:
        # Actions may read the parts that it would have given.
        parts |= captures_in([body, *declarations.sources.nodes("let")])
        raise
    own_parts = {capture for capture in captures if not capture.startswith(p.MARK)} - {p.HEAD}
    parts |= own_parts
    listed = made.parts if made else ()
    drops = phase != ANNOTATE and [each.text for each in listed[:1]] == [NOTHING]
    given = declarations.classes.tags(listed[drops:])
    if phase == ANNOTATE:
        if any(p.marked(pattern)):
            raise name.mistake("An annotation rule takes no @ marks. Give its tags after '->'.")
        anchors = declarations.anchors(name, pattern)
        rule = AnnotationRule(
            name.text, anchors, given, frozenset(own_parts), priority_of(priority)
        )
        found.annotation.setdefault(number, []).append(rule)
    elif not listed:
        raise name.mistake("A phrase needs its tags: write '->' and them before the '{'.")
    else:
        phrase_rule = PhraseRule(name.text, pattern, given, priority_of(priority), drops)
        found.passes.setdefault((phase, number), []).append(phrase_rule)
    marks = [([mark.name[1:]], p.Sequence((mark.body, pattern))) for mark in p.marked(pattern)]
    for made_tags, needed in [(given, pattern), *marks]:
        for tag in declarations.classes.hierarchy.implied(made_tags):
            found.makers.setdefault(tag, []).append(needed)
            if phase != PHASES[0]:
                found.later_makers.setdefault(tag, []).append(needed)
    found.examples.extend(rule_examples(declarations, name, examples, None, captures))


def _alias(declarations: Declarations, node: Node) -> AliasRule:
    short, full, way, gives = node.parts
    if way.text not in get_args(Way):
        raise way.unknown("kind of alias", get_args(Way), declarable=False)
    given = declarations.classes.tags(gives.parts if gives else ()) | {tags.ALIAS}
    test = declarations.patterns.test
    return AliasRule(test(short), test(full), way.text, given)


def _refer(declarations: Declarations, node: Node) -> ReferRule:
    anaphor, where, antecedent, same_head, by, within = node.parts
    tests = [Verdicts(declarations.patterns.test(each)) for each in (anaphor, antecedent)]
    ancestors = declarations.classes.hierarchy.ancestors
    traits = tuple(
        Trait(name, frozenset(tag for tag in ancestors if name in ancestors[tag]) - {name})
        for name in sorted(declarations.classes.tags(by.parts if by else ()))
    )
    return ReferRule(
        tests[0],
        tests[1],
        int(within.text),
        from_top=bool(where and where.text == "first"),
        subjects_only=bool(where and where.text == "subject"),
        same_head=bool(same_head),
        traits=traits,
    )
