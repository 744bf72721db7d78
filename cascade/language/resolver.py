"""Reads a grammar's files, and resolves and checks each of its rules."""

from __future__ import annotations

import datetime
import math
from collections.abc import Iterable
from pathlib import Path
from typing import get_args

from cascade.actions.expressions import It
from cascade.actions.program import Action, Program
from cascade.actions.scope import NOTHING
from cascade.discourse.aliases import AliasRule, Way
from cascade.discourse.anaphora import ReferRule
from cascade.engine import pattern as p
from cascade.engine.anchors import Anchor, anchors
from cascade.engine.phrases import PhraseRule
from cascade.engine.sharing import Sharing
from cascade.engine.symbols import Verdicts
from cascade.errors import GrammarError, Place
from cascade.grammar import DomainRule, Example, Role
from cascade.language.classes import Classes
from cascade.language.conversions import Typed
from cascade.language.definitions import Names
from cascade.language.expressions import Expressions
from cascade.language.nodes import Node, Problems
from cascade.language.patterns import Patterns
from cascade.language.sources import DOMAIN, PHASES, UNSURE, Sources, Statement
from cascade.language.templates import Templates
from cascade.language.vocabulary import Vocabulary
from cascade.text import tags


class Resolver:
    def __init__(self, folder: Path, files: Iterable[Path], draft: str = "") -> None:
        """Reads and resolves the files. Raises `GrammarError` with all mistakes."""
        problems = Problems()
        sources = Sources(folder, files, problems, draft)
        self.sources = sources
        self.problems = problems
        self.classes = Classes(sources, problems)
        self.templates = Templates(sources, self.classes, problems)
        self.vocabulary = Vocabulary(sources, self.classes, problems)
        self.patterns = Patterns(sources, self.classes, self.vocabulary, problems)
        self.parts = {p.HEAD}
        self.expressions = Expressions(
            sources, self.classes, self.patterns, self.templates, self.parts, problems
        )
        self.places: dict[str, Place] = {}
        self.examples: list[Example] = []
        self.passes: dict[tuple[str, int], list[PhraseRule]] = {}
        """By phase and number, in the order in which they run."""
        self.makers: dict[str, list[p.Pattern]] = {}
        """For each tag, the patterns of the phrase rules that can give it."""
        self.domain_rules: list[DomainRule] = []
        self.productive: dict[DomainRule, p.Pattern] = {}
        """The domain rules that make templates."""
        self.roles: list[Role] = []
        self.aliases: list[AliasRule] = []
        self.anaphora: list[ReferRule] = []
        self.views: dict[str, list[Action]] = {}
        self.rule_types: set[str] = set()
        self.view_types: set[str] = set()
        """The types of template that the rules, and the views, give."""
        self.descriptions: dict[str, Action] = {}
        self.sharing = Sharing()
        self.program = Program()
        self._resolve()

    def _resolve(self) -> None:
        # Phrase rules go first: actions are checked against the parts that they capture.
        resolvers = {
            "phrase_rule": self.phrase_rule,
            "domain_rule": self.domain_rule,
            "role": self.role,
            "template": self.description,
            "view": self.view,
            "alias": self.alias,
            "refer": self.refer,
        }
        for kind, resolve in resolvers.items():
            for statement in self.sources.statements:
                if statement.node.kind == kind:
                    with self.problems.noted(statement.node):
                        resolve(statement)
        if any(self.sources.nodes("define")):
            matching = self.sources.nodes("let", "domain_rule")
            captures = frozenset({p.HEAD, *_captures(matching)})
            self.expressions.definitions.check_unused(captures, self.problems)
        self.problems.stop_if_any()
        in_order = sorted(self.passes, key=lambda key: (PHASES.index(key[0]), key[1]))
        self.passes = {key: self.passes[key] for key in in_order}

    def anchors(self, pattern: p.Pattern) -> list[Anchor]:
        lexical = self.vocabulary.lexical
        return anchors(pattern, lambda t: not lexical.isdisjoint(p.tags_wanted(t)))

    def rule_pattern(self, name: Node, node: Node) -> tuple[p.Pattern, set[str]]:
        if name.text in self.places:
            message = f"There is already a rule '{name.text}', at {self.places[name.text]}."
            self.problems.note(name.mistake(message))
        self.places.setdefault(name.text, name.place)
        pattern, captures = self.patterns.resolve(node)
        if p.can_be_empty(pattern):
            raise name.mistake(f"'{name.text}' can match nothing at all; it needs an item.")
        return self.sharing.of(pattern), captures

    def phrase_rule(self, statement: Statement) -> None:
        name, priority, made, body, examples = statement.node.parts
        try:
            if statement.phase is None or statement.phase[0] == DOMAIN:
                raise name.mistake(
                    "A rule with '->' goes after 'phase preprocess', 'parse' or 'combine'."
                )
            pattern, captures = self.rule_pattern(name, body)
        except GrammarError:
            # Actions may read the parts that it would have given.
            self.parts |= _captures([body, *self.sources.nodes("let")])
            raise
        self.parts |= {capture for capture in captures if not capture.startswith(p.MARK)}
        drops = [each.text for each in made.parts] == [NOTHING]
        given = None if drops else self.classes.tags(made.parts)
        rule = PhraseRule(name.text, pattern, given, _priority(priority))
        self.passes.setdefault(statement.phase, []).append(rule)
        marks = [([m.name[1:]], p.Sequence((m.body, pattern))) for m in p.marked(pattern)]
        for made_tags, needed in [(given or (), pattern), *marks]:
            for tag in self.classes.hierarchy.implied(made_tags):
                self.makers.setdefault(tag, []).append(needed)
        self.add_examples(name, examples, None, captures)

    def domain_rule(self, statement: Statement) -> None:
        supporting, candidate, name, priority, within, body, action, examples = statement.node.parts
        if statement.phase not in ((DOMAIN, 1), UNSURE):
            self.problems.note(name.mistake("A rule with '=>' goes after 'phase domain'."))
        pattern, captures = self.rule_pattern(name, body)
        result = self.expressions.templates(action, Names({}, frozenset(captures | {p.HEAD})))
        found = self.anchors(pattern)
        if not found:
            raise name.mistake(f"'{name.text}' can never match.")
        self.rule_types.add(result.type)
        blocks = result.type == NOTHING
        rule = DomainRule(
            name.text,
            found,
            self.program.action(result.expression),
            _priority(priority),
            blocks,
            bool(supporting),
            bool(candidate),
            _reach(within),
        )
        self.domain_rules.append(rule)
        if not blocks:
            self.productive[rule] = pattern
        self.add_examples(name, examples, result.type, captures)

    def role(self, statement: Statement) -> None:
        name, test, slots, action, examples = statement.node.parts
        self.rule_pattern(name, test.parts[0])
        known = {slot for each in self.templates.schema.types.values() for slot in each.slots}
        for slot in slots.parts:
            if slot.text not in known and not self.templates.faulty:
                self.problems.note(slot.unknown("slot", known))
        result = self.expressions.templates(action, Names({}, frozenset([p.HEAD])))
        rule = DomainRule(name.text, (), self.program.action(result.expression), candidate=True)
        filled = frozenset(slot.text for slot in slots.parts)
        self.roles.append(Role(self.patterns.test(test), filled, rule))
        self.add_examples(name, examples, result.type, set())

    def add_examples(
        self, rule: Node, examples: Node, made: str | None, captures: set[str]
    ) -> None:
        for node in examples.parts:
            text, dated, *rest = node.parts
            expectations = rest[0].parts if rest and rest[0] else ()
            gives: tuple[tuple[str, str | None], ...] = ()
            for each in expectations:
                with self.problems.noted(each):
                    gives += (self.expectation(each, made, captures),)
            date = dated and _date(dated.parts[0])
            matches = node.kind == "example"
            self.examples.append(Example(rule.text, text.text, text.place, matches, date, gives))

    def expectation(
        self, node: Node, made: str | None, captures: set[str]
    ) -> tuple[str, str | None]:
        path, value = node.parts[0], node.parts[1] if len(node.parts) > 1 else None
        if path.kind == "STRING":
            return "", path.text
        if value is None:
            return self.classes.tag(path.parts[0]), None
        if made is None and path.parts[0].text not in captures:
            raise path.parts[0].unknown("capture", captures)
        if made and made in self.templates.schema.types:
            self.templates.path(made, path)
        return ".".join(name.text for name in path.parts), value.text

    def description(self, statement: Statement) -> None:
        name = statement.node.parts[1].text
        if name in self.templates.descriptions:
            self.descriptions[name] = self.program.action(self.expressions.description(name))

    def view(self, statement: Statement) -> None:
        variable, type_name, body = statement.node.parts
        viewed = self.templates.type(type_name).name
        names = Names({variable.text: Typed(It(), viewed)})
        made = self.expressions.templates(body, names)
        self.view_types.add(made.type)
        action = self.program.action(made.expression)
        for name in self.templates.schema.types:
            if viewed in self.templates.schema.lineage(name):
                self.views.setdefault(name, []).append(action)

    def alias(self, statement: Statement) -> None:
        short, full, way, gives = statement.node.parts
        if way.text not in get_args(Way):
            raise way.unknown("kind of alias", get_args(Way), declarable=False)
        given = self.classes.tags(gives.parts if gives else ()) | {tags.ALIAS}
        test = self.patterns.test
        self.aliases.append(AliasRule(test(short), test(full), way.text, given))

    def refer(self, statement: Statement) -> None:
        anaphor, first, antecedent, same_head, within = statement.node.parts
        tests = Verdicts(self.patterns.test(anaphor)), Verdicts(self.patterns.test(antecedent))
        self.anaphora.append(ReferRule(*tests, int(within.text), bool(first), bool(same_head)))


def _captures(nodes: Iterable[Node]) -> set[str]:
    return {each.parts[0].text for node in nodes for each in node.walk() if each.kind == "capture"}


def _priority(node: Node | None) -> int:
    return int(node.parts[0].text) if node else 0


def _reach(node: Node | None) -> float:
    return int(node.parts[0].text) if node else math.inf


def _date(node: Node) -> datetime.date:
    try:
        return datetime.date.fromisoformat(node.text)
    except ValueError:
        raise node.mistake('A date is written as in "1990-01-31".') from None
