"""All that the cascade finds in one story, before any merging."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from cascade.extraction.actions.scope import Setting
from cascade.extraction.discourse.document import Document
from cascade.extraction.grammar import Grammar
from cascade.extraction.learned_mentions import LearnedMention, MentionFinder, Overruled
from cascade.extraction.learned_templates import marked_by_rules, with_learned
from cascade.extraction.roles import role_candidates
from cascade.text.story import Story
from merger import AnalysedText, Evidence, Source, Template
from merger.role_candidates import RoleCandidate

# These word classes are declared in grammars/english/discourse_cues.grammar.
DISCOURSE_CUE = "discourse_cue"
ARTICLES = {"definite_article": "definite", "indefinite_article": "indefinite"}


class Analysis:
    """One story's document, templates and role candidates. Each is made when first asked for.

    Policies, training and explanation all read this value. A policy finds it with
    `merger.analysis_of(text)`.
    """

    def __init__(self, grammar: Grammar, story: Story, tagger: MentionFinder | None = None) -> None:
        self.grammar = grammar
        self.tagger = tagger
        self.story = story
        self.gave_candidates = False
        """Whether anyone has asked for the templates of candidate rules."""
        self.gave_roles = False
        """Whether anyone has asked for the role candidates."""
        self.overruled: Sequence[Overruled] = ()
        """What rules blocked or outranked among the learned mentions, once templates are made."""
        self._templates: dict[bool, Sequence[Template]] = {}

    @cached_property
    def setting(self) -> Setting:
        """The document, with what actions and views need in order to run on it."""
        return self.grammar.read(self.story.text, self.story.date, self.story.title)

    @property
    def document(self) -> Document:
        """The story's sentences and their phrases."""
        return self.setting.document

    @property
    def text(self) -> AnalysedText:
        """The text as the grammar read it, for a policy. It carries this analysis."""
        # Keeping it would make a reference cycle, and so delay freeing the document.
        return AnalysedText(self.document.as_read, self)

    def may_have_templates(self, *, candidates: bool = False) -> bool:
        """A quick test that parses nothing: whether the story has the words that a rule needs."""
        triggers = self.grammar.rules(candidates=candidates).triggers
        return self.tagger is not None or triggers.possible(self.story.text)

    @cached_property
    def _of_sure_rules(self) -> Sequence[Template]:
        return self.grammar.templates(self.setting)

    @cached_property
    def learned_mentions(self) -> Sequence[LearnedMention]:
        """What the learned phase finds, before the rules have outranked any of it."""
        if self.tagger is None:
            return ()
        return self.tagger.find(self.document, marked_by_rules(self._of_sure_rules))

    def templates(self, *, candidates: bool = False) -> Sequence[Template]:
        """The unmerged templates in text order, with or without the candidates."""
        self.gave_candidates |= candidates
        if candidates not in self._templates:
            grammar, setting = self.grammar, self.setting
            made = (
                grammar.templates(setting, candidates=True) if candidates else self._of_sure_rules
            )
            if mentions := self.learned_mentions:
                made, self.overruled = with_learned(
                    grammar, setting, made, mentions, candidates=candidates
                )
            self._templates[candidates] = tuple(made)
        return self._templates[candidates]

    def add_candidates(self, templates: Sequence[Template]) -> Sequence[Template]:
        """Add the candidate templates, if these are all the story's other templates.

        Templates that a policy has already selected or changed come back as they are.
        """
        is_untouched = tuple(templates) == self._templates.get(False)
        return self.templates(candidates=True) if is_untouched else templates

    def role_candidates(self, templates: Sequence[Template]) -> Sequence[RoleCandidate]:
        """The phrases that could play a role, in the sentences of these templates."""
        self.gave_roles = True
        return role_candidates(self.grammar, self.setting, templates)

    def is_discourse_cue(self, word: str) -> bool:
        """Whether a word hints that an event is new, or that it is known."""
        return self.grammar.lists_word(word, DISCOURSE_CUE)

    def definiteness(self, word: str) -> str | None:
        """For an article, `definite` or `indefinite`."""
        kinds = (kind for tag, kind in ARTICLES.items() if self.grammar.lists_word(word, tag))
        return next(kinds, None)

    def sentence_of(self, event: Template) -> Evidence:
        """The sentence that best tells an event, among those of its sources.

        One that holds the first fill is preferred, and then one that holds more of the others.
        """
        sentences = self.document.sentences
        fills = [fill for _, fill in event.leaves()]

        def holds(source: Source) -> tuple[list[bool], int]:
            start, end, _ = sentences[source.sentence]
            held = [any(start <= each.start < end for each in fill.evidence) for fill in fills]
            return held[:1], sum(held)

        best = max(event.sources, key=holds, default=Source(0, 0, ""))
        return Evidence(*sentences[best.sentence][:2], best.rule)

    def events(self, merged: Sequence[Template]) -> tuple[Template, ...]:
        """Merged templates in the shape of the domain's keys."""
        return self.grammar.events(self.setting, merged)
