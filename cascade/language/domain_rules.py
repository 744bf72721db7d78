"""The pass that resolves what has an action: domain rules, guards, roles, entities and views."""

from __future__ import annotations

import math

from attrs import evolve, field, frozen

from cascade.engine import pattern as p
from cascade.extraction.actions.expressions import It
from cascade.extraction.actions.program import Action, Program
from cascade.extraction.actions.scope import NOTHING, PHRASE, TEMPLATES
from cascade.extraction.flat_view import EVENT_DATE, FLAT
from cascade.extraction.grammar import DEFAULT_VIEW, DomainRule, Example, Role
from cascade.language.branches import Branches
from cascade.language.conditions import GUARDS, Guards, factuality_test
from cascade.language.conversions import Typed
from cascade.language.declarations import Declarations, learned_pattern, priority_of
from cascade.language.definitions import Names
from cascade.language.examples import definition_examples, guard_examples, rule_examples
from cascade.language.expressions import Expressions
from cascade.language.flat_rows import row_mistakes
from cascade.language.namespaces import PREFIX
from cascade.language.nodes import Node, captures_in
from cascade.language.phrase_rules import PhraseRules
from cascade.language.sources import DOMAIN, UNSURE, Statement


@frozen
class Resolved:
    """A whole grammar with its names resolved, from which automata can be built."""

    declarations: Declarations
    phrase_rules: PhraseRules
    expressions: Expressions
    program: Program
    guards: Guards
    examples: list[Example]
    domain_rules: list[DomainRule] = field(factory=list)
    productive: dict[DomainRule, p.Pattern] = field(factory=dict)
    """The domain rules that make templates."""
    mention_rules: dict[str, list[DomainRule]] = field(factory=dict)
    roles: list[Role] = field(factory=list)
    descriptions: dict[str, Action] = field(factory=dict)
    views: dict[str, dict[str, list[Action]]] = field(factory=dict)
    """By the view's name, and then by the type of template that it takes."""
    rule_types: set[str] = field(factory=set)
    view_types: dict[str, set[str]] = field(factory=dict)
    """The types of template that the rules, and each view, give."""
    anchor_date: Action | None = None
    """For the `flat` view that is made if none is declared."""


def resolve_domain_rules(phrase_rules: PhraseRules, branches: Branches) -> Resolved:
    declarations = phrase_rules.declarations
    sources, problems = declarations.sources, declarations.sources.problems
    expressions = Expressions(
        sources,
        declarations.classes,
        declarations.patterns,
        declarations.templates,
        phrase_rules.parts,
        branches,
    )
    program = Program()
    guards = Guards(declarations, expressions, program)
    examples = list(phrase_rules.examples)
    found = Resolved(declarations, phrase_rules, expressions, program, guards, examples)
    for kind, add in _STATEMENTS.items():
        for statement in sources.statements:
            if statement.node.kind == kind:
                with problems.noted(statement.node):
                    add(found, statement)
    if FLAT in found.view_types:
        for mistake in row_mistakes(sources, declarations.templates.schema, found.view_types[FLAT]):
            problems.note(mistake)
    elif not problems.found:
        found = evolve(found, anchor_date=_anchor_date(found))
    if expressions.definitions.nodes:
        captures = frozenset({p.HEAD, *captures_in(sources.nodes("let", "domain_rule"))})
        expressions.definitions.check_unused(captures, problems)
    return found


def _add_rule(found: Resolved, statement: Statement) -> None:
    declarations = found.declarations
    supporting, candidate, name, priority, within, *rest = statement.node.parts
    body, conditions, action, examples = rest
    if statement.phase not in ((DOMAIN, 1), UNSURE):
        message = "A rule with '=>' goes after 'phase domain'."
        declarations.sources.problems.note(name.mistake(message))
    learned = learned_pattern(body, declarations.sources)
    if learned:
        declarations.name_rule(name)
        pattern, captures = None, set(learned[1:])
    else:
        pattern, captures = declarations.rule_pattern(name, body)
    names = Names({}, frozenset(captures | {p.HEAD}))
    result = found.expressions.templates(action, names)
    anchors = declarations.anchors(name, pattern) if pattern else []
    blocks = result.type == NOTHING
    found.rule_types.add(result.type)
    rule = DomainRule(
        name.text,
        anchors,
        found.program.action(result.expression),
        priority_of(priority),
        blocks,
        bool(supporting),
        bool(candidate),
        _reach(within),
        factuality_test(declarations, conditions, anchors, blocks=blocks),
        found.guards.of_rule(conditions, names),
        result.type,
    )
    if pattern is None:
        if examples.parts:
            raise examples.mistake("A learned(...) rule has no examples: it needs the tagger.")
        found.mention_rules.setdefault(learned[0], []).append(rule)
        return
    found.domain_rules.append(rule)
    if not blocks:
        found.productive[rule] = pattern
    found.examples.extend(rule_examples(declarations, name, examples, result.type, captures))


def _reach(within: Node | None) -> float:
    return int(within.parts[0].text) if within else math.inf


def _add_role(found: Resolved, statement: Statement) -> None:
    declarations, templates = found.declarations, found.declarations.templates
    name, test, slots, action, examples = statement.node.parts
    declarations.rule_pattern(name, test.parts[0])
    known = {slot for each in templates.schema.types.values() for slot in each.public_slots}
    for slot in slots.parts:
        if slot.text not in known and not templates.faulty:
            declarations.sources.problems.note(slot.unknown("slot", known))
    result = found.expressions.templates(action, Names({}, frozenset([p.HEAD])))
    rule = DomainRule(name.text, (), found.program.action(result.expression), candidate=True)
    filled = frozenset(slot.text for slot in slots.parts)
    found.roles.append(Role(declarations.patterns.test(test), filled, rule))
    found.examples.extend(rule_examples(declarations, name, examples, result.type, set()))


def _add_description(found: Resolved, statement: Statement) -> None:
    name = statement.node.parts[1].text
    if name in found.declarations.templates.descriptions:
        found.descriptions[name] = found.program.action(found.expressions.description(name))


def _add_view(found: Resolved, statement: Statement) -> None:
    templates = found.declarations.templates
    first, second, type_name, body = statement.node.parts
    view, variable = (first.text, second) if second else (DEFAULT_VIEW, first)
    viewed = templates.type(type_name).name
    made = found.expressions.templates(body, Names({variable.text: Typed(It(), viewed)}))
    if view == FLAT and made.type == TEMPLATES:
        raise body.mistake("This gives rows of several types. Write a 'view flat' for each type.")
    found.view_types.setdefault(view, set()).add(made.type)
    action = found.program.action(made.expression)
    for name in templates.schema.types:
        if viewed in templates.schema.lineage(name):
            found.views.setdefault(view, {}).setdefault(name, []).append(action)


def _anchor_date(found: Resolved) -> Action | None:
    """General English's `event_date(it)`, which has a longer name if the domain took that one."""
    definitions = found.expressions.definitions.nodes
    definition = definitions.get(PREFIX + EVENT_DATE) or definitions.get(EVENT_DATE)
    if definition is None or found.declarations.sources.is_own(definition):
        return None
    place = definition.place
    argument = Node("argument", place, parts=(None, Node("NAME", place, "it")))
    call = Node("call", place, parts=(definition.parts[0], argument))
    date = found.expressions.value(call, Names({"it": Typed(It(), PHRASE)}))
    return found.program.action(date.expression)


def _add_guard_examples(found: Resolved, statement: Statement) -> None:
    found.examples.extend(guard_examples(statement.node))


def _add_definition_examples(found: Resolved, statement: Statement) -> None:
    found.examples.extend(definition_examples(statement.node, found.expressions, found.program))


_STATEMENTS = {
    "domain_rule": _add_rule,
    "role": _add_role,
    "template": _add_description,
    "view": _add_view,
    **dict.fromkeys(GUARDS, _add_guard_examples),
    "define": _add_definition_examples,
}
