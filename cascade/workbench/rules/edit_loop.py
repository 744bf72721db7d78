"""Tries the editor's texts on all the stories, a slice of time at each request.

The page asks again until the answer is complete, and asks about its newest texts each time. So
it shows partial results at once, and no work is queued for a text that is already out of date.
"""

from __future__ import annotations

import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from cascade.errors import CascadeError, GrammarError, InputError, Problem
from cascade.page.view_model import Data
from cascade.text.story import Story
from cascade.workbench.rules.comparison import Keys, Outcome, change, outcome, totals
from cascade.workbench.rules.files import DomainFiles
from cascade.workbench.rules.trial import Trial
from cascade.workbench.session import Session

SLICE = 0.15
"""In seconds."""
MOST_LISTED = 200
"""Of matches, and of changed stories. All are counted."""
_KEPT_TRIALS = 3
"""More than one, so that pages with different edits do not make each other compile again."""


class EditLoop:
    """Hold the session's lock while calling its methods."""

    def __init__(self, session: Session, files: DomainFiles) -> None:
        self._session = session
        self._files = files
        self._saved: Trial | None = None
        self._recent: list[Trial] = []
        self._loads = self._key_changes = -1
        self._keys: dict[tuple[str, ...], Keys] = {}
        self._outcomes: WeakKeyDictionary[Trial, dict[str, Outcome]] = WeakKeyDictionary()

    def trial(self, texts: Mapping[str, str]) -> Trial:
        """The domain with these unsaved texts, by file name. Raises its errors, if it has any."""
        self._catch_up()
        unsaved = {self._files.path(name): text for name, text in texts.items()}
        if not unsaved and self._saved:
            return self._saved
        trial = next((each for each in self._recent if each.unsaved == unsaved), None)
        trial = trial or self._compile(unsaved, self._saved)
        others = [each for each in self._recent if each is not trial]
        self._recent = [trial, *others][:_KEPT_TRIALS]
        return trial

    def _compile(self, unsaved: Mapping[Path, str], saved: Trial | None) -> Trial:
        known = filter(None, [self._saved, *self._recent[:1]])
        return Trial(self._files.folder, unsaved, saved, known)

    def _catch_up(self) -> None:
        """Forget what the files on disk have made out of date."""
        session = self._session
        if self._loads != session.loads:
            saved = None
            with suppress(CascadeError):
                saved = self._compile({}, None)
            self._saved, self._recent, self._loads = saved, [], session.loads
            self._key_changes = -1
        if self._key_changes != session.key_changes:
            self._key_changes = session.key_changes
            self._keys.clear()
            self._outcomes.clear()

    def step(self, texts: Mapping[str, str], rule: str = "", done: int = 0) -> Data:
        """The matches of `rule`, the changes and the totals over the first stories.

        `done` is the number of stories in the last answer about the same texts and rule. The
        examples are checked once all stories are done. The answer says whether it is `complete`.
        """
        try:
            trial = self.trial(texts)
        except GrammarError as error:
            return {"complete": True, "errors": list(map(self._problem, error.problems))}
        except InputError as error:
            errors = [self._problem(Problem(error.message, error.place))]
            return {"complete": True, "errors": errors}
        stories, saved = list(self._session.stories.values()), self._saved
        is_complete = done >= len(stories)
        compared: list[tuple[Story, Outcome, Outcome]] = []
        matches: list[Data] = []
        deadline = time.monotonic() + SLICE
        for number, story in enumerate(stories):
            if number > done and time.monotonic() > deadline:
                break
            after = self._outcome(trial, story)
            compared.append((story, self._outcome(saved or trial, story), after))
            if rule and not after.failure:
                matches += trial.matches(rule, story)
        changes = [found for each in compared if (found := change(*each))]
        changes.sort(key=lambda each: each["f"] or 0)
        problems = [self._keys_of(trial).problem, *(after.failure for _, _, after in compared)]
        return {
            "complete": is_complete,
            "errors": [],
            "done": len(compared),
            "before": totals([before for _, before, _ in compared]) if saved else None,
            "after": totals([after for _, _, after in compared]),
            "matches": matches[:MOST_LISTED],
            "match_count": len(matches),
            "changes": changes[:MOST_LISTED],
            "change_count": len(changes),
            "examples": len(trial.examples),
            "failing": list(map(self._problem, trial.failing_examples)) if is_complete else None,
            "warnings": list(filter(None, problems))[:MOST_LISTED],
        }

    def _outcome(self, trial: Trial, story: Story) -> Outcome:
        known = self._outcomes.setdefault(trial, {})
        if story.id not in known:
            known[story.id] = outcome(trial, self._keys_of(trial), story)
        return known[story.id]

    def _keys_of(self, trial: Trial) -> Keys:
        schema = (*trial.schema, *trial.extractor.domain.event_types)
        if schema not in self._keys:
            session = self._session
            self._keys[schema] = Keys(trial, session.existing_keys, list(session.stories.values()))
        return self._keys[schema]

    def _problem(self, problem: Problem) -> Data:
        place = problem.place
        if place is None:
            return {"message": problem.message}
        file = self._files.name_of(place.file)
        return {
            "message": problem.message,
            "file": file,
            "line": place.line,
            "column": place.column,
        }
