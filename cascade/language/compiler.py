"""From resolved rules to a `Grammar`: its lexicon, its automata and its triggers."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from cascade.actions.scope import TEMPLATES
from cascade.discourse.aliases import Aliases
from cascade.discourse.document import Analyser
from cascade.engine.clauses import ClausePhase
from cascade.engine.phrases import PhrasePhase
from cascade.engine.symbols import Alphabet
from cascade.grammar import DomainRule, Grammar, Rules
from cascade.language.resolver import Resolver
from cascade.language.sources import PHASES
from cascade.text.case import CaseRestorer
from cascade.triggers import Needs, Requirements, Triggers


def compile_grammar(
    folder: Path, files: Iterable[Path], draft: str = ""
) -> tuple[Grammar, list[Path]]:
    """The grammar, and every path that it depends on. Raises `GrammarError` with all mistakes."""
    resolver = Resolver(folder, files, draft)
    return Compiler(resolver).grammar(), sorted(resolver.sources.files | resolver.sources.sought)


class Compiler:
    def __init__(self, resolver: Resolver) -> None:
        """This closes the resolver's lexicon, so no pattern may be resolved afterwards."""
        self._resolver = resolver
        self.analyser = self._analyser()
        self.requirements = self._requirements()
        self.needs = self._needs()
        """The words that each productive rule cannot match without."""

    def grammar(self) -> Grammar:
        resolver = self._resolver
        schema, rules = resolver.templates.schema, resolver.domain_rules
        sure = self._rules([rule for rule in rules if not rule.candidate])
        given = resolver.view_types if resolver.views else resolver.rule_types
        return Grammar(
            schema,
            self.analyser,
            resolver.anaphora,
            sure,
            self._rules(rules) if any(rule.candidate for rule in rules) else sure,
            resolver.roles,
            resolver.descriptions,
            resolver.views,
            [name for name in schema.types if given & {name, TEMPLATES}],
            resolver.examples,
            resolver.places,
            resolver.sources.digest(),
        )

    def _analyser(self) -> Analyser:
        resolver = self._resolver
        alphabet = Alphabet(resolver.classes.hierarchy)
        phases = [PhrasePhase(name, its, alphabet) for (name, _), its in resolver.passes.items()]
        early = sum(phase.name == PHASES[0] for phase in phases)
        tokenizer = resolver.vocabulary.tokenizer(alphabet)
        restores_case = any(resolver.sources.nodes("restore_case"))
        return Analyser(
            tokenizer,
            phases[:early],
            Aliases(resolver.aliases),
            phases[early:],
            CaseRestorer(tokenizer.lexicon) if restores_case else None,
            any(resolver.sources.nodes("read_headlines")),
        )

    def _requirements(self) -> Requirements:
        resolver = self._resolver
        words = resolver.vocabulary.trigger_words()
        for alias in resolver.aliases:
            words |= dict.fromkeys(resolver.classes.hierarchy.implied(alias.gives))
        return Requirements(lambda tag: words.get(tag, frozenset()), resolver.makers)

    def _needs(self) -> dict[DomainRule, Needs]:
        productive = self._resolver.productive
        try:
            return {rule: self.requirements.of(pattern) for rule, pattern in productive.items()}
        except RecursionError:
            # Hundreds of rules each build on the last. Needing no word is always safe.
            return {rule: [] for rule in productive}

    def _rules(self, rules: list[DomainRule]) -> Rules:
        productive = [rule for rule in rules if rule in self.needs]
        main = [rule for rule in productive if not rule.supporting]
        return Rules(
            ClausePhase(rules),
            Triggers(self.needs[rule] for rule in main),
            Triggers(self.needs[rule] for rule in productive),
            max((rule.reach for rule in main), default=0),
        )
