"""The pass that reads what rules build on: classes, templates, words and macros."""

from __future__ import annotations

from attrs import field, frozen

from cascade.engine import pattern as p
from cascade.engine.anchors import Anchor, anchors
from cascade.engine.interning import Interner
from cascade.errors import Place
from cascade.language.classes import Classes
from cascade.language.namespaces import PREFIX
from cascade.language.nodes import Node
from cascade.language.patterns import Patterns
from cascade.language.sources import Sources
from cascade.language.templates import Templates
from cascade.language.vocabulary import Vocabulary


@frozen
class Declarations:
    sources: Sources
    classes: Classes
    templates: Templates
    vocabulary: Vocabulary
    """It grows as patterns are resolved, since their literals are words too."""
    patterns: Patterns
    places: dict[str, Place] = field(factory=dict)
    """Where each rule that has been resolved so far is written."""
    sharing: Interner = field(factory=Interner)

    def name_rule(self, name: Node) -> None:
        """No two rules may have one name."""
        if name.text in self.places:
            message = f"There is already a rule '{name.text}', at {self.places[name.text]}."
            self.sources.problems.note(name.mistake(message))
        self.places.setdefault(name.text, name.place)

    def rule_pattern(self, name: Node, body: Node) -> tuple[p.Pattern, set[str]]:
        """A rule's pattern, and the names of its captures."""
        self.name_rule(name)
        pattern, captures = self.patterns.resolve(body)
        if p.can_be_empty(pattern):
            raise name.mistake(f"'{name.text}' can match nothing at all; it needs an item.")
        return self.sharing.of(pattern), captures

    def anchors(self, name: Node, pattern: p.Pattern) -> list[Anchor]:
        lexical = self.vocabulary.lexical
        found = anchors(pattern, lambda test: not lexical.isdisjoint(p.tags_wanted(test)))
        if not found:
            raise name.mistake(f"'{name.text}' can never match.")
        return found

    def general_tag(self, tag: str) -> str:
        """What a tag of general English is called, given that the domain may have its name."""
        return PREFIX + tag if tag in self.sources.renamed_tags else tag


def declare(sources: Sources) -> Declarations:
    problems = sources.problems
    classes = Classes(sources, problems)
    templates = Templates(sources, classes, problems)
    vocabulary = Vocabulary(sources, classes, problems)
    patterns = Patterns(sources, classes, vocabulary, problems)
    return Declarations(sources, classes, templates, vocabulary, patterns)


def priority_of(clause: Node | None) -> int:
    return int(clause.parts[0].text) if clause else 0


def learned_pattern(body: Node, sources: Sources) -> list[str]:
    """For `learned(Type, slot, ...)`, those names. For any other pattern, none."""
    if body.kind != "expansion" or body.parts[0].text != "learned":
        return []
    if any(macro.parts[0].text == "learned" for macro in sources.nodes("let")):
        return []
    for label, value in (argument.parts for argument in body.parts[1:]):
        if label or value.kind != "NAME":
            raise value.mistake("The form is learned(Type, slot, slot, ...).")
    return [argument.parts[1].text for argument in body.parts[1:]]
