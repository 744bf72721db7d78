"""The three kinds of report."""

from __future__ import annotations

import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from cascade.errors import InputError
from cascade.extraction.domain import Domain
from cascade.extraction.extractor import Extractor
from cascade.extraction.result import Result
from cascade.formats.jsonl import holds_results, read_events
from cascade.language.domain import load_domain
from cascade.language.models import lacks_model, load_policy
from cascade.report.offsets import fits
from cascade.report.page import Report, render
from cascade.report.rules import described
from cascade.report.sheet import Data, Sheet
from cascade.scoring.diff import Change, Diff
from cascade.scoring.metrics import PathLike, Response
from cascade.scoring.report import few, headline
from cascade.scoring.score import Score
from cascade.scoring.verdicts import StoryScore
from cascade.text.plurals import plural
from cascade.text.story import Story


def of_results(results: Iterable[Result], domain: PathLike | Domain | None = None) -> Report:
    """Without the domain, rules have their names but not their files and lines."""
    stories = [sheet_of(result) for result in results]
    return of_sheets(stories, None if domain is None else load_domain(domain))


def sheet_of(result: Result) -> Data:
    sheet = Sheet(result)
    sheet.add_templates()
    return sheet.data()


def of_sheets(stories: Sequence[Data], domain: Domain | None, rules: Data | None = None) -> Report:
    """With `rules`, which `described` gives, the domain's files are not read."""
    events = sum(story["events"] for story in stories)
    figures = {plural(events, "event"): f"{events:,}"}
    return _page(domain, stories, figures, rules=rules)


def of_score(
    score: Score, domain: PathLike | Domain, response: Response, stories: Iterable[Story] = ()
) -> Report:
    """`response` is what was scored. If that is a file, `stories` gives the texts."""
    loaded, sheets = load_domain(domain), []
    for result in _results(loaded, list(score.stories), response, stories):
        its = score.stories[result.story.id]
        sheet = Sheet(result)
        sheet.add_verdicts("Key", its)
        if result.events:
            sheet.add_templates()
        sheets.append(sheet.data() | {"f": _f(its), "events": _events(result, its)})
    total = score.total
    rates = {"recall": total.recall, "precision": total.precision, "F": total.f}
    return _page(loaded, sheets, {name: f"{x:.1f}" for name, x in rates.items()}, {"Scores": score})


def of_diff(
    diff: Diff, domain: PathLike | Domain, after: Response, stories: Iterable[Story] = ()
) -> Report:
    """`after` is the later response. If that is a file, `stories` gives the texts."""
    loaded, sheets = load_domain(domain), []
    changes: dict[str, list[Change]] = defaultdict(list)
    for change in diff.changes:
        changes[change.story].append(change)
    ids = list({**diff.before.stories, **diff.after.stories})
    for result in _results(loaded, ids, after, stories):
        id = result.story.id
        old, new = diff.before.stories.get(id), diff.after.stories.get(id)
        sheet = Sheet(result)
        sheet.add_changes(changes[id], old, new)
        sheet.add_verdicts("After", new)
        # The events, merges and rulings are the later response's.
        sheet.add_verdicts("Before", old, traced=False)
        more = {"f": _f(new), "was": _f(old), "events": _events(result, new)}
        sheets.append(sheet.data() | more)
    figures = {
        "F": f"{diff.before.total.f:.1f} → {diff.after.total.f:.1f}",
        "change": f"{diff.change_in_f:+.2f}",
        "p-value": f"{diff.p_value:.3f}",
    }
    return _page(loaded, sheets, figures, {"After": diff.after, "Before": diff.before})


def _f(score: StoryScore | None) -> float | None:
    return round(score.tally.f, 1) if score and any(score.verdicts()) else None


def _events(result: Result, score: StoryScore | None) -> int:
    """A MUC file has no events of ours, so its objects are counted."""
    return len(result.events) or sum(bool(p.response) for p in (score.pairings if score else ()))


def _results(
    domain: Domain, ids: Sequence[str], response: Response, stories: Iterable[Story]
) -> list[Result]:
    texts = {story.id: story for story in stories}
    if texts and texts.keys().isdisjoint(ids):
        raise InputError(
            f"The texts do not match the key. They are {few(list(texts))}; it is for {few(ids)}."
        )
    known = {id: Result(texts.get(id, Story("", id))) for id in ids}
    if not isinstance(response, str | os.PathLike):
        known |= {result.story.id: result for result in response}
    elif holds_results(response):
        extractor = _extractor(domain) if texts else None
        differing = []
        for id, events in read_events(response):
            if id in known and events:
                known[id] = evolve(known[id], events=tuple(events))
                # A file records no merges, but a run that gives the same events has them.
                if extractor and (again := extractor.extract(known[id].story)).events == events:
                    known[id] = again
                elif id in texts and not fits(events, texts[id], domain):
                    differing.append(id)
                    known[id] = evolve(known[id], story=evolve(texts[id], text=""))
        if differing:
            warnings.warn(
                "These texts differ from those that the response was extracted from, so the "
                f"report leaves them out: {few(differing)}. Give the same texts, or extract again.",
                stacklevel=3,
            )
    return [known[id] for id in ids]


def _extractor(domain: Domain) -> Extractor | None:
    # Scoring needs no model, so the lack of one must not stop its report.
    if lacks_model(domain, domain.policy):
        return None
    return Extractor(domain, load_policy(domain, None, None))


def _page(
    domain: Domain | None,
    stories: Sequence[Data],
    figures: dict[str, str],
    scores: dict[str, Score] | None = None,
    rules: Data | None = None,
) -> Report:
    names = sorted({rule for story in stories for _, _, rule in story["spans"]})
    if rules is None:
        rules = described(domain, names) if domain else {}
    tables: dict[str, Any] = {
        title: {"score": score, "headline": headline(score)}
        for title, score in (scores or {}).items()
    }
    return render(
        {"stories": stories, "rules": {name: rules[name] for name in names if name in rules}},
        name=domain.name if domain else "",
        figures={plural(len(stories), "story", "stories"): f"{len(stories):,}"} | figures,
        tables=tables,
    )
