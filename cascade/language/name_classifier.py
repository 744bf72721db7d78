"""Gives the classifier of names to a grammar that has general English's names and aliases."""

from __future__ import annotations

from cascade.engine.symbols import Alphabet
from cascade.extraction.discourse.name_kinds import DomainNames, NameClassifier
from cascade.files.locations import GRAMMARS, NAME_KINDS_MODEL
from cascade.language.phrase_rules import PhraseRules
from cascade.language.sources import Sources

ALIASES = GRAMMARS / "english" / "aliases.grammar"


def learns_name_kinds(sources: Sources) -> bool:
    return ALIASES.resolve() in sources.reader.files


def name_classifier(rules: PhraseRules, alphabet: Alphabet) -> NameClassifier | None:
    sources = rules.declarations.sources
    if not learns_name_kinds(sources):
        return None
    own_rules = filter(sources.is_own, sources.nodes("phrase_rule"))
    domain = DomainNames(
        frozenset(rule.parts[0].text for rule in own_rules),
        rules.declarations.vocabulary.own_words(),
        rules.own_aliases,
    )
    return NameClassifier(sources.reader.read_data(NAME_KINDS_MODEL), alphabet, domain)
