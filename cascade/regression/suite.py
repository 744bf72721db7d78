"""The checks of one domain, which the command and the pytest plugin both run."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from attrs import evolve, frozen

from cascade.errors import InputError, Place, Problem
from cascade.extraction.examples import check_example
from cascade.extraction.extractor import Extractor
from cascade.files.locations import BASELINE_FILE, EXAMPLES, GRAMMARS, is_installed
from cascade.formats.escapes import inert
from cascade.formats.readers.stories import Input
from cascade.language.grammar_files import own_file
from cascade.regression import baseline as baselines
from cascade.regression.fills import Difference, Line, differences, lines
from cascade.scoring.keyed import Keyed, read_keyed
from cascade.scoring.metrics import PathLike
from cascade.text.plurals import counted


@frozen
class SuiteRun:
    examples: int
    failures: Sequence[Problem]
    stories: Mapping[str, Sequence[Difference]]
    saved_to: Path | None = None
    is_first: bool = False
    """There was no baseline to compare with."""

    @property
    def worse(self) -> list[str]:
        return [id for id, found in self.stories.items() if any(d.kind == "WORSE" for d in found)]

    @property
    def changed(self) -> list[str]:
        """The stories in which nothing got worse, and something changed without getting better."""
        kinds = {id: {d.kind for d in found} for id, found in self.stories.items()}
        return [id for id in kinds if kinds[id] - {"better"} == {"CHANGED"}]

    @property
    def passed(self) -> bool:
        return not self.failures and (self.saved_to is not None or not (self.worse or self.changed))

    def lines(self) -> Iterator[str]:
        for failure in self.failures:
            yield from str(failure).split("\n")
        for story, found in self.stories.items():
            if found:
                yield story
                yield from (f"  {d.kind:7}  {d.text}" for d in found)
        changed = sum(map(bool, self.stories.values()))
        passes = f"{self.examples - len(self.failures)} of {self.examples} examples pass."
        if not self.stories:
            yield f"{passes} There are no keyed stories in the domain's '{EXAMPLES}' folder."
            return
        stories = counted(len(self.stories), "story", "stories")
        if self.is_first:
            yield f"{passes} Saved a first baseline, of {stories}, to {self.saved_to}."
            return
        yield (
            f"{passes} Of {stories}, {len(self.worse)} got worse, "
            f"{len(self.changed)} changed, "
            f"and {changed - len(self.worse) - len(self.changed)} only got better."
        )
        if self.saved_to:
            yield f"Saved the baseline to {self.saved_to}."
        elif changed:
            yield "To make this the new baseline, add --accept."


class Suite:
    """A domain's tests: its examples, and keyed stories that are compared with a baseline.

    Args:
        extractor: The domain and the policy to test.
        texts: Stories of your own. The default is the domain's `examples` folder.
        keys: The keys of those stories. Annotated stories need no `texts`.
        baseline: The file of their saved fills. The default is the domain's own.

    Example:
        >>> import cascade
        >>> extractor = cascade.load("succession")
        >>> Suite(extractor).run().passed
        True
    """

    def __init__(
        self,
        extractor: Extractor,
        texts: Sequence[Input] = (),
        keys: Sequence[Path] = (),
        baseline: PathLike | None = None,
    ) -> None:
        self.extractor = extractor
        # General English's examples are left out. A domain's own phrase rules may rightly take
        # their words, and a new example in a later release must not fail anybody's tests.
        examples = extractor.domain.grammar.examples
        self.examples = [e for e in examples if not Path(e.place.file).is_relative_to(GRAMMARS)]
        folder = extractor.domain.folder / EXAMPLES
        if (texts and not keys) or (keys and baseline is None):
            raise InputError("Stories of your own need --keys and --baseline.")
        home = extractor.domain.folder
        self.baseline = Path(baseline or own_file(home, home / BASELINE_FILE))
        if not keys:
            for path in (folder, *folder.rglob("*")):
                own_file(home, path)
        self._keyed: Keyed | None = None
        if keys or folder.is_dir():
            self._keyed = read_keyed(
                extractor.domain, texts if keys else [folder], keys or [folder]
            )
        self.warnings = self._keyed.warnings if self._keyed else []
        self._stories = {inert(s.id): s for s in self._keyed.stories} if self._keyed else {}

    @cached_property
    def _saved(self) -> dict[str, list[Line]]:
        return baselines.read(self.baseline) if self.baseline.exists() else {}

    @property
    def stories(self) -> list[str]:
        """The ids, with those that only the baseline has."""
        return list({**self._stories, **self._saved})

    def check_story(self, story: str) -> list[Difference]:
        return self._compare(story, self._present(story))

    def run(self) -> SuiteRun:
        """Check every example and story.

        Returns:
            The outcome, with `passed`, and `lines()` to print.
        """
        if self._stories and not self.baseline.exists():
            message = "There is no baseline yet. Add --accept to save the present fills as one."
            raise InputError(message, Place(str(self.baseline)))
        return self._report({story: self.check_story(story) for story in self.stories})

    def accept(self) -> SuiteRun:
        if not self._stories:
            raise InputError(f"There are no keyed stories: put some in the domain's '{EXAMPLES}'.")
        if is_installed(self.baseline):
            raise InputError("That baseline is part of the installed package. Give --baseline.")
        present = {story: self._present(story) for story in self.stories}
        is_first = not self.baseline.exists()
        found = {id: [] if is_first else self._compare(id, fills) for id, fills in present.items()}
        baselines.write(self.baseline, {k: v for k, v in present.items() if v is not None})
        return evolve(self._report(found), saved_to=self.baseline, is_first=is_first)

    def _present(self, id: str) -> list[Line] | None:
        if self._keyed is None or id not in self._stories:
            return None
        story, metric = self._stories[id], self._keyed.metric
        events = self.extractor.extract(story).events
        return lines(metric.score(id, self._keyed.keys[story.id], metric.answer(events)), events)

    def _compare(self, story: str, present: list[Line] | None) -> list[Difference]:
        if present is None:
            return [Difference("WORSE", "it is in the baseline, but has no text with a key")]
        if story not in self._saved:
            return [Difference("CHANGED", "it is not in the baseline")]
        return list(differences(self._saved[story], present))

    def _report(self, stories: dict[str, list[Difference]]) -> SuiteRun:
        checked = (check_example(self.extractor.domain.grammar, e) for e in self.examples)
        return SuiteRun(len(self.examples), list(filter(None, checked)), stories)
