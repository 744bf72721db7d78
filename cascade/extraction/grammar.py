"""A compiled grammar, and the way that it turns a story into templates and events."""

from __future__ import annotations

import datetime
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Literal

from attrs import evolve, frozen

from cascade.engine.anchors import Anchor
from cascade.engine.clauses import ClausePhase, Match, Site
from cascade.engine.items import Item
from cascade.engine.pattern import HEAD, Tags, Test
from cascade.engine.symbols import EDGE, Verdicts
from cascade.errors import Place
from cascade.extraction.actions.functions import CANDIDATE
from cascade.extraction.actions.guards import Guard
from cascade.extraction.actions.program import Action
from cascade.extraction.actions.scope import GuardPattern, Scope, Setting, Values
from cascade.extraction.discourse.anaphora import Anaphora, ReferRule
from cascade.extraction.discourse.document import Analyser, Document
from cascade.extraction.discourse.untold import tells_more
from cascade.extraction.flat_view import AutomaticView
from cascade.extraction.skipping import has_words_within_reach, triggered_sentences
from cascade.extraction.triggers import Triggers
from merger import Evidence, Fill, Schema, Source, Template, distinct, public_part

DEFAULT_VIEW = ""
_PRIORITY = attrgetter("priority")
_REACH = attrgetter("reach")


@frozen(eq=False)
class DomainRule:
    name: str
    anchors: Sequence[Anchor]
    action: Action
    priority: int = 0
    blocks: bool = False
    """It makes nothing, and is there to outrank other rules."""
    supporting: bool = False
    """It acts only in a story in which some main rule makes a template."""
    candidate: bool = False
    reach: float = math.inf
    """It acts only in this many of a story's first sentences."""
    factuality: Verdicts | None = None
    """Which anchors it acts on, or `None` for all."""
    guards: Sequence[Guard] = ()
    makes: str = ""
    """The type of template that its action gives."""


@frozen
class Role:
    """Phrases that a learned policy may add to a template, though no rule took them."""

    test: Test
    slots: frozenset[str]
    """Those of the keys that such a phrase would fill."""
    rule: DomainRule


@frozen
class View:
    actions: Mapping[str, Sequence[Action]]
    """By the type of template that they apply to."""
    event_types: Sequence[str]
    sure_rules: Rules
    all_rules: Rules


@frozen
class Rules:
    phase: ClausePhase[DomainRule]
    triggers: Triggers
    """Those of the main rules."""
    all_triggers: Triggers


@frozen
class Example:
    rule: str
    """The name of the rule, the guard or the definition that it belongs to."""
    text: str
    place: Place
    matches: bool = True
    """False for a counterexample."""
    date: datetime.date | None = None
    gives: tuple[tuple[str, str | None], ...] = ()
    """Pairs of a path and its value. An empty path is the match; a tag has no value."""
    kind: Literal["rule", "guard", "definition"] = "rule"
    call: Action | None = None
    """For a definition: calls it on a match that captures `arguments`."""
    arguments: tuple[tuple[str, str], ...] = ()
    """Pairs of a capture and the words of the text that it stands for."""


@frozen
class Obstacle:
    """Why a rule does not act on a match."""

    guard: Guard | None
    """`None` if it is the factuality of the anchor."""
    found: Values
    """What set it off: phrases, or fills."""


@frozen
class Grammar:
    schema: Schema
    analyser: Analyser
    anaphora: Sequence[ReferRule]
    sure_rules: Rules
    all_rules: Rules
    """The candidate rules too. Both leave out the rules that only another view needs."""
    every_rule: ClausePhase[DomainRule]
    """The rules of all the views."""
    guard_patterns: ClausePhase[GuardPattern]
    mention_rules: Mapping[str, Sequence[DomainRule]]
    """The `learned(...)` rules, by the type of mention that they take."""
    has_blocking_rules: bool
    own_classes: Tags
    """The tags that the domain itself declares."""
    roles: Sequence[Role]
    descriptions: Mapping[str, Action]
    views: Mapping[str, Sequence[Action]]
    """By the type of template that they apply to."""
    named_views: Mapping[str, View]
    event_types: Sequence[str]
    """What the views can give or, with no view, the rules. Subtypes go without saying."""
    examples: Sequence[Example]
    places: Mapping[str, Place]
    """Where each rule is written."""
    definition_places: Mapping[str, Place]
    constraint_places: Mapping[str, Place]
    """By the name that `Constraint.name_in` gives each constraint."""
    digest: str
    """Changes with anything but comments, layout and examples. Models record it."""
    anchor_date: Action | None = None
    """For a grammar that declares no `flat` view: general English's `event_date` of `it`."""
    automatic_view: AutomaticView | None = None
    """If set, it turns what `views` give into rows."""
    make_document: Callable[..., Document] = Document
    """A tool that reads the same stories after each edit gives a function that remembers them."""

    def read(self, text: str, date: datetime.date | None = None, title: str = "") -> Setting:
        """The story, without its headline unless that holds an event which would be lost."""
        setting = self._setting(self.make_document(self.analyser, text, date, title=title))
        headline = setting.document.unread
        if headline and self.sure_rules.triggers.possible(headline):
            whole = self.make_document(self.analyser, text, date, title=title, with_headline=True)
            made = self.templates(self._setting(whole))
            above = [each for each in made if each.sources[0].start < len(headline)]
            if above and tells_more(whole, len(headline), above, self.templates(setting)):
                return evolve(self._setting(whole), body=setting)
        return setting

    def _setting(self, document: Document) -> Setting:
        anaphora = Anaphora(document, self.anaphora)
        return Setting(document, anaphora, self.schema, self.descriptions, self.guard_patterns)

    def lists_word(self, word: str, tag: str) -> bool:
        """Whether a word list or a lexicon puts that tag on the word."""
        return tag in self.analyser.tokenizer.lexicon.listed_tags[word]

    @property
    def domain_rules(self) -> list[DomainRule]:
        """Every rule with an action, the candidates and the `learned(...)` rules included."""
        learned = (rule for rules in self.mention_rules.values() for rule in rules)
        return [*self.every_rule.rules, *learned]

    def rules(self, *, candidates: bool = False) -> Rules:
        return self.all_rules if candidates else self.sure_rules

    def matches(self, setting: Setting) -> Iterator[Match[DomainRule]]:
        """Every match of a story that acts, the candidate rules' included."""
        document = setting.document
        for number in range(len(document.sentences)):
            for site in self.every_rule.sites(document.items(number)):
                yield from self.winners(setting, site)

    def winners(self, setting: Setting, site: Site[DomainRule]) -> list[Match[DomainRule]]:
        """The matches at one anchor that nothing stops, and that no other such match outranks."""
        found: list[Match[DomainRule]] = []
        for rule in sorted(site.rules, key=_PRIORITY, reverse=True):
            if found and rule.priority < found[0].rule.priority:
                break
            match = site.match(rule)
            if next(self.obstacles(setting, match), None) is None:
                found.append(match)
        return found

    def obstacles(self, setting: Setting, match: Match[DomainRule]) -> Iterator[Obstacle]:
        phrase, rule = match.phrase, match.rule
        if rule.factuality is not None and not rule.factuality[phrase.symbol]:
            yield Obstacle(None, phrase.captured(HEAD))
        if rule.guards:
            scope = Scope(setting, Evidence(phrase.start, phrase.end, rule.name), phrase)
            for guard in rule.guards:
                if found := guard.action.evaluate(scope):
                    yield Obstacle(guard, found)

    def act(self, setting: Setting, match: Match[DomainRule]) -> list[Template]:
        """The templates that a match makes."""
        phrase, rule, document = match.phrase, match.rule, setting.document
        origin = Evidence(phrase.start, phrase.end, rule.name)
        sentence = document.sentence_of(phrase)
        if sentence - document.lead >= rule.reach:
            return []
        templates = []
        for fill in rule.action.evaluate(Scope(setting, origin, phrase)):
            place = phrase.start, phrase.end, rule.name, sentence, document.sentences[sentence][2]
            is_candidate = rule.candidate or fill.tag is CANDIDATE
            anchor = phrase.children[phrase.division.head].core
            trigger = anchor.start, anchor.end
            source = Source(*place, document.lemma(phrase), is_candidate, anchor=trigger)
            made = fill.value
            templates.append(Template(made.type, made.slots, (source,), made.identity))
        return templates

    def templates(
        self, setting: Setting, *, candidates: bool = False, skip: bool = True
    ) -> list[Template]:
        """`skip` passes over the sentences that have no trigger, which changes no result."""
        made = self._templates(setting, candidates, skip)
        if setting.body is None:
            return made
        # The body is read alone, so that "the company" never refers to one in the headline.
        lead = setting.document.lead
        paragraph = setting.document.sentences[lead][2]
        below = self._templates(setting.body, candidates, skip)
        above = [each for each in made if each.sources[0].sentence < lead]
        return above + [_renumbered(each, lead, paragraph) for each in below]

    def _templates(self, setting: Setting, candidates: bool, skip: bool) -> list[Template]:
        document, rules = setting.document, self.rules(candidates=candidates)
        if skip and not has_words_within_reach(document, rules.triggers):
            return []
        sites: dict[int, list[Site[DomainRule]]] = {}
        made: dict[Site[DomainRule], list[tuple[DomainRule, Template]]] = {}

        def made_at(site: Site[DomainRule]) -> list[tuple[DomainRule, Template]]:
            if site not in made:
                made[site] = [
                    (match.rule, template)
                    for match in self.winners(setting, site)
                    for template in self.act(setting, match)
                    if candidates or not template.sources[0].candidate
                ]
            return made[site]

        def has_main_template(site: Site[DomainRule]) -> bool:
            if all(rule.supporting for rule in site.rules):
                return False
            return any(not rule.supporting for rule, _ in made_at(site))

        # Most stories end with the first round, which needs few of their sentences.
        for triggers in (rules.triggers, rules.all_triggers):
            numbers = [number for number in range(len(document.sentences)) if number not in sites]
            if skip:
                numbers = triggered_sentences(document, numbers, triggers)
            document.analyse(numbers)
            sites |= {n: _sites_within_reach(document, n, rules.phase) for n in numbers}
            if not any(has_main_template(site) for each in sites.values() for site in each):
                return []
        return [t for number in sorted(sites) for site in sites[number] for _, t in made_at(site)]

    def events(self, setting: Setting, templates: Sequence[Template]) -> tuple[Template, ...]:
        """The templates in the shape of the domain's keys."""
        events = self.joined([fill for each in templates for fill in self.view(setting, each)])
        return tuple(self.automatic_view.rows(setting, events)) if self.automatic_view else events

    def view(self, setting: Setting, template: Template) -> list[Fill]:
        source = template.sources[0] if template.sources else Source(0, 0, "")
        origin = Evidence(source.start, source.end, source.rule)
        if not self.views:
            return [Fill(public_part(self.schema, template), (origin,))]
        if setting.body and source.sentence >= setting.document.lead:
            setting = setting.body
        whole = Item(EDGE, source.start, source.end)
        scope = Scope(setting, origin, whole, Fill(template, (origin,)))
        made = (f.value for view in self.views.get(template.type, ()) for f in view.evaluate(scope))
        shown = (public_part(self.schema, each) for each in made)
        return [
            Fill(Template(t.type, t.slots, template.sources, t.identity), (origin,)) for t in shown
        ]

    def joined(self, viewed: Sequence[Fill]) -> tuple[Template, ...]:
        """What a view made, with the objects that have the same key fills as one."""
        fills = distinct(self.schema, viewed) if self.views else viewed
        return tuple(fill.value for fill in fills if isinstance(fill.value, Template))


def _sites_within_reach(
    document: Document, sentence: int, phase: ClausePhase[DomainRule]
) -> list[Site[DomainRule]]:
    """A site makes nothing if all its rules are beyond their reach, whichever of them wins."""
    distance = sentence - document.lead
    sites = phase.sites(document.items(sentence))
    return [site for site in sites if distance < max(map(_REACH, site.rules), default=0)]


def _renumbered(template: Template, sentences: int, paragraphs: int) -> Template:
    """The template as it would be with that many more sentences and paragraphs above it."""
    sources = tuple(
        evolve(each, sentence=each.sentence + sentences, paragraph=each.paragraph + paragraphs)
        for each in template.sources
    )
    return evolve(template, sources=sources)
