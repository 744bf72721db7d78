"""Lints for what is declared and never used. Any mention of a name counts as a use of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set

from cascade.engine.pattern import HEAD
from cascade.errors import Problem
from cascade.extraction.domain import Domain
from cascade.language.conditions import factualities
from cascade.language.domain_rules import Resolved
from cascade.language.models import model_path
from cascade.language.nodes import Node
from cascade.language.templates import NUMBER
from cascade.language.word_lists import listed_words
from cascade.text import tags
from cascade.text.spelling import phrase_key
from merger import DATE, TEXT

_NAMED = {
    "let": "macro",
    "define": "definition",
    "table": "table",
    "guard": "guard",
    "condition_guard": "guard",
    "guards": "list of guards",
}
_ROOTS = ("phrase_rule", "domain_rule", "role", "alias", "refer", "template", "view")
_LINKING_POLICY = "wrapup"


def usage_lints(resolved: Resolved, domain: Domain) -> Iterator[Problem]:
    live, used = _reached(resolved)
    for node in resolved.declarations.sources.nodes(*_NAMED):
        if (name := node.parts[0]).text not in used:
            yield Problem(f"No rule uses the {_NAMED[node.kind]} '{name.text}'.", name.place)
        else:
            yield from _callers_captures(resolved, node)
    if domain.tagger is not None:
        # A learned phase has the tags among its features, and fills slots with no rule.
        return
    yield from _unused_words(resolved, used)
    yield from _unread_annotations(resolved, live)
    # A domain with no rules gets one warning for that, and not one for every slot.
    # A learned phase fills slots that no rule names.
    if resolved.domain_rules and domain.tagger is None:
        yield from _unfilled(resolved, domain, live)


def _reached(resolved: Resolved) -> tuple[list[Node], set[str]]:
    """The nodes that rules and templates lead to, and the names in them."""
    named: dict[str, list[Node]] = {}
    for node in resolved.declarations.sources.nodes(*_NAMED):
        bodies = node.parts[1:] if node.kind != "table" else ()
        named.setdefault(node.parts[0].text, []).extend(bodies)
    pending = list(resolved.declarations.sources.nodes(*_ROOTS))
    live: list[Node] = []
    used: set[str] = set()
    while pending:
        node = pending.pop()
        live.append(node)
        if node.kind in ("NAME", "CALL", "MARK"):
            used.add(node.text.removeprefix("@"))
            pending += named.pop(node.text, ())
        elif node.kind in ("phrase_rule", "domain_rule", "role"):
            # A rule often has the name of the macro or the words that it was meant to use.
            pending += [part for part in node.parts if part and part.kind != "NAME"]
            pending += [part for part in node.parts if part and part.kind == "NAME"][1:]
        else:
            pending += filter(None, node.parts)
    return live, used


def _callers_captures(resolved: Resolved, statement: Node) -> Iterator[Problem]:
    name = statement.parts[0]
    captures = resolved.expressions.definitions.callers_captures.get(name.text, set())
    if statement.kind != "define":
        # A guard is about the match that it stops, whichever rule that is.
        captures = captures - {HEAD, "match"}
    if captures:
        listed = ", ".join(map(repr, sorted(captures)))
        message = f"'{name.text}' reads {listed} from the rule that uses it. Pass"
        how = "them as arguments" if len(captures) > 1 else "it as an argument"
        yield Problem(f"{message} {how}.", name.place)


def _unread_annotations(resolved: Resolved, live: Sequence[Node]) -> Iterator[Problem]:
    classes, sources = resolved.declarations.classes, resolved.declarations.sources
    # To give a tag, or to expect it in an example, is not to read it.
    giving = [rule.parts[2] for rule in sources.nodes("phrase_rule") if rule.parts[2]]
    giving += [node for node in live if node.kind in ("examples", "definition_examples")]
    given = {each for node in giving for each in node.walk()}
    read = {node.text for node in live if node.kind == "NAME" and node not in given}
    read.update(*[values for feature, values in classes.features.items() if feature in read])
    read.update(tags.PARENTS, factualities(classes.hierarchy))
    parts = {node.parts[1].text for node in live if node.kind == "attribute"}
    for rules in resolved.phrase_rules.annotation.values():
        for rule in rules:
            implied = classes.hierarchy.implied(rule.tags)
            changed = implied | classes.hierarchy.displaced(implied)
            # A role's model has every tag of a phrase among its features.
            if not (changed & read or rule.parts & parts or (resolved.roles and rule.tags)):
                what = ", ".join(map(repr, sorted(rule.tags | rule.parts))) or "no tag or part"
                message = f"Nothing reads what '{rule.name}' gives: {what}."
                yield Problem(message, resolved.declarations.places[rule.name])


def _unused_words(resolved: Resolved, used: Set[str]) -> Iterator[Problem]:
    classes = resolved.declarations.classes
    # The engine reads its own tags, and a feature's values are read through the feature.
    read = {*used, *tags.PARENTS, *(v for values in classes.features.values() for v in values)}
    for node in resolved.declarations.sources.nodes("words", "shape"):
        names = node.parts[0].parts
        given = classes.hierarchy.implied(name.text for name in names)
        # Roles are rated by the classes of the words round them.
        if given & read or (resolved.roles and any(tag[0].isupper() for tag in given)):
            continue
        if node.kind == "words" and all(
            word.lemma or " " in phrase_key(word.word)
            for word in listed_words(node.parts[2], resolved.declarations.sources)
        ):
            continue  # It may be there to join words into one token, or to set their lemmas.
        yield Problem(f"No rule tests for the {node.kind} '{names[0].text}'.", names[0].place)


def _unfilled(resolved: Resolved, domain: Domain, live: Sequence[Node]) -> Iterator[Problem]:
    schema = domain.schema
    filled = {
        name: set(slots) for name, slots in resolved.declarations.templates.descriptions.items()
    }
    for node in live:
        if node.kind == "call" and node.parts[0].text in schema.types:
            labels = (argument.parts[0] for argument in node.parts[1:])
            filled.setdefault(node.parts[0].text, set()).update(n.text for n in labels if n)
    # No policy sees what a named view makes.
    rows = {kind for view in domain.grammar.named_views.values() for kind in view.event_types}
    rows -= resolved.rule_types
    learns = domain.policy == _LINKING_POLICY or model_path(domain, _LINKING_POLICY).is_file()
    for node in resolved.declarations.sources.nodes("template"):
        name = node.parts[1].text
        # Templates unify with those above and below them, and so get their fills.
        kin = [k for k in filled if schema.narrower_type(name, k)]
        for member in (member for member in node.parts[3:] if member.kind == "slot"):
            _, slot, _, holds, _ = member.parts
            # That policy learns to make links, and to choose the values of sets.
            if learns and holds.text not in (TEXT, DATE, NUMBER) and name not in rows:
                continue
            if not any(slot.text in filled[each] for each in kin):
                yield Problem(f"Nothing fills the slot '{slot.text}' of {name}.", slot.place)
