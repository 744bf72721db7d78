"""Proposed merges as JSON Lines, for a person to label."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from cascade.errors import InputError, Place
from cascade.extraction.analysis import Analysis
from cascade.extraction.domain import Domain
from cascade.files.reading import read_text
from cascade.files.writing import write_output
from cascade.formats.escapes import inert
from cascade.text.invisible import visible
from cascade.text.spelling import single_spaced
from cascade.text.story import Story
from merger import Template
from merger.policies.incremental import Attempts, merge_in_order
from merger.training.cases import Instance
from merger.unification import Clash
from merger.workspace import Workspace


def export_merges(domain: Domain, stories: Iterable[Story], path: Path) -> int:
    """Write each merge that the baseline makes, and say how many there were."""
    written = read = 0
    with write_output(path, "labels") as stream:
        for story in stories:
            read += 1
            analysis = Analysis(domain.grammar, story, domain.tagger)
            templates, attempts = analysis.templates(), Attempts()
            workspace = Workspace(domain.schema, templates, analysis.text)
            merge_in_order(workspace, None, attempts)
            for earlier, later, outcome in attempts:
                if not isinstance(outcome, Clash):
                    line = {
                        "label": None,
                        "story": story.id,
                        "earlier": _passages(story, workspace.templates[earlier]),
                        "later": _passages(story, workspace.templates[later]),
                        "questions": sorted(workspace.questions(earlier, later)),
                    }
                    stream.write(inert(json.dumps(line, ensure_ascii=False)) + "\n")
                    written += 1
        if not read:
            raise InputError("The texts hold no story, so nothing was written.")
    return written


def _passages(story: Story, template: Template) -> list[str]:
    text = visible(story.text)
    return [single_spaced(text[source.start : source.end]) for source in template.sources]


def read_labels(path: Path) -> Sequence[Instance]:
    """The merges whose label is `true` or `false`. Those left at `null` are passed over."""
    instances = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                data = json.loads(line)
                gain = {True: 1, False: -1, None: 0}[data["label"]]
                instances.append(Instance(frozenset(map(str, data["questions"])), gain))
            except (ValueError, LookupError, TypeError, RecursionError):
                message = 'Expected an exported merge whose "label" is true, false or null.'
                raise InputError(message, Place(str(path), number)) from None
    return [each for each in instances if each.gain]
