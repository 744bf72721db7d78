"""One state of the grammar, saved or not, and what it does with the stories."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from attrs import evolve

from cascade.engine.collector import uncollected
from cascade.errors import Problem, StoryError
from cascade.extraction.examples import check_example
from cascade.extraction.extractor import Extractor, render_each
from cascade.extraction.result import Result
from cascade.files.locations import GRAMMARS, MANIFEST
from cascade.language.building import build
from cascade.language.compiler import resolve
from cascade.language.domain import domain_from, grammar_files, read_manifest
from cascade.language.models import load_policy
from cascade.language.sources import written
from cascade.page.view_model import Data
from cascade.text.story import Story
from cascade.workbench.rules.early_phases import EarlyPhases
from cascade.workbench.rules.matches import RuleMatcher


class Trial:
    """A domain compiled with some unsaved texts. Each result is made when first asked for.

    It shares what it can with `saved`, the trial of the files as they are, and with `recent` ones.

    Raises:
        CascadeError: The domain does not load with these texts.
    """

    def __init__(
        self,
        folder: Path,
        unsaved: Mapping[Path, str],
        saved: Trial | None = None,
        recent: Iterable[Trial] = (),
    ) -> None:
        self.unsaved = unsaved
        with uncollected():
            resolved = resolve(grammar_files(folder, unsaved))
            grammar = build(resolved)
        declarations = resolved.declarations
        own = EarlyPhases(declarations, grammar.analyser)
        # Equal phases that have run before have their automata built and their documents made.
        equal = (each._early for each in recent if own.changed_words(each._early) == set())
        self._early: EarlyPhases = next(equal, own)
        make_document = self._early.documents((saved or self)._early)
        self.grammar = evolve(grammar, make_document=make_document)
        self.schema = list(map(written, declarations.sources.nodes("template", "set")))
        """What the schema's statements say, for comparing it with another trial's."""
        domain = domain_from(folder, read_manifest(folder / MANIFEST), self.grammar)
        if saved and saved.schema == self.schema:
            domain = evolve(domain, tagger=saved.extractor.domain.tagger)
            self.extractor: Extractor = Extractor(domain, saved.extractor.policy)
        else:
            # Every edit would bring the warning that a model was trained with another grammar.
            with warnings.catch_warnings(action="ignore"):
                self.extractor = Extractor(domain, load_policy(domain, None, None))
        self.examples = [
            each for each in grammar.examples if not Path(each.place.file).is_relative_to(GRAMMARS)
        ]
        self._results: dict[Story, Result | StoryError] = {}
        self._matchers: dict[str, RuleMatcher] = {}

    def result(self, story: Story) -> Result | StoryError:
        if story not in self._results:
            self._results[story] = next(render_each(self.extractor, lambda it: it, [story]))
        return self._results[story]

    def matches(self, rule: str, story: Story) -> Sequence[Data]:
        if rule not in self._matchers:
            self._matchers[rule] = RuleMatcher(self.grammar, rule)
        return self._matchers[rule].matches(story)

    @cached_property
    def failing_examples(self) -> list[Problem]:
        return [found for each in self.examples if (found := check_example(self.grammar, each))]
