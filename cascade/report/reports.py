"""The reports that go story by story: of results, of a score and of a difference."""

from __future__ import annotations

import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence

from attrs import evolve, field, frozen

from cascade.errors import InputError
from cascade.extraction.domain import Domain
from cascade.extraction.extractor import Extractor
from cascade.extraction.result import Result
from cascade.files.writing import write_output
from cascade.formats.result_lines import read_events
from cascade.formats.writers.html import rule_sources
from cascade.language.domain import load_domain
from cascade.language.models import lacks_model, load_policy
from cascade.page.rendering import in_frame, render_page, rules_used
from cascade.page.view_model import Data, view_model
from cascade.report.offsets import fits
from cascade.report.verdicts import ScoredViewModel
from cascade.scoring.diff import Change, Diff
from cascade.scoring.metrics import PathLike, Response, are_results
from cascade.scoring.report import few, headline
from cascade.scoring.score import Score
from cascade.scoring.verdicts import StoryScore
from cascade.text.story import Story


@frozen
class Report:
    """One HTML page that needs no other file. A notebook shows it in a frame.

    Attributes:
        html: The whole page.
    """

    html: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page to `path`. A file that is not such a page is never overwritten."""
        with write_output(path, "html") as stream:
            stream.write(self.html)

    def _repr_html_(self) -> str:
        return in_frame(self.html)


def of_results(results: Iterable[Result], domain: PathLike | Domain | None = None) -> Report:
    """Make a page of stories with their events.

    Args:
        results: What an extractor gave.
        domain: Without it, rules have their names but not their files and lines.

    Returns:
        The report, which can be saved or shown in a notebook.

    Example:
        >>> import cascade
        >>> extractor = cascade.load("succession")
        >>> result = extractor.extract("Ann Lee was named president of Acme Corp.")
        >>> of_results([result], extractor.domain).save("report.html")
    """
    stories = [view_model(result) for result in results]
    if domain is None:
        return Report(render_page(stories))
    return _page(load_domain(domain), stories, None, {})


def of_score(
    score: Score, domain: PathLike | Domain, response: Response, stories: Iterable[Story] = ()
) -> Report:
    """Make a page that shows the key's verdict on each fill.

    Args:
        score: What `cascade.score` gave.
        domain: The domain that was scored.
        response: The file or the results that were scored.
        stories: The texts, if `response` is a file.

    Returns:
        The report, which can be saved or shown in a notebook.

    Example:
        >>> import cascade.formats
        >>> extractor = cascade.load("succession")
        >>> examples = extractor.domain.folder / "examples"
        >>> stories = list(cascade.formats.read_stories(examples / "stories.jsonl"))
        >>> key, results = examples / "stories.key", list(extractor.extract_all(stories))
        >>> score = cascade.score("succession", key, results)
        >>> of_score(score, "succession", results).save("score.html")
    """
    loaded, models = load_domain(domain), []
    stories = [*stories, *score.texts]
    for result in _results(loaded, list(score.stories), response, stories):
        its = score.stories[result.story.id]
        model = ScoredViewModel(result)
        model.add_verdicts("Key", its)
        if result.events or result.templates:
            model.add_templates()
        else:
            model.add_left_out()
        models.append(model.data() | {"f": _f(its), "events": _events(result, its)})
    total = score.total
    rates = {"recall": total.recall, "precision": total.precision, "F": total.f}
    return _page(loaded, models, {name: f"{x:.1f}" for name, x in rates.items()}, {"Scores": score})


def of_diff(
    diff: Diff, domain: PathLike | Domain, after: Response, stories: Iterable[Story] = ()
) -> Report:
    """Make a page that shows what got better and worse between two responses.

    Args:
        diff: What `cascade.diff` gave.
        domain: The domain that was scored.
        after: The later response, as a file or as results.
        stories: The texts, if `after` is a file.

    Returns:
        The report, which can be saved or shown in a notebook.

    Example:
        >>> import cascade.formats
        >>> extractor = cascade.load("succession")
        >>> examples = extractor.domain.folder / "examples"
        >>> stories = list(cascade.formats.read_stories(examples / "stories.jsonl"))
        >>> key, results = examples / "stories.key", list(extractor.extract_all(stories))
        >>> diff = cascade.diff("succession", key, results[1:], results)
        >>> of_diff(diff, "succession", results).save("diff.html")
    """
    loaded, models = load_domain(domain), []
    changes: dict[str, list[Change]] = defaultdict(list)
    for change in diff.changes:
        changes[change.story].append(change)
    ids = list({**diff.before.stories, **diff.after.stories})
    for result in _results(loaded, ids, after, [*stories, *diff.after.texts]):
        id = result.story.id
        old, new = diff.before.stories.get(id), diff.after.stories.get(id)
        model = ScoredViewModel(result)
        model.add_changes(changes[id], old, new)
        model.add_verdicts("After", new)
        # The events, merges and rulings are the later response's.
        model.add_verdicts("Before", old, traced=False)
        if changes[id]:
            model.add_left_out()
        more = {"f": _f(new), "was": _f(old), "events": _events(result, new)}
        models.append(model.data() | more)
    figures = {
        "F": f"{diff.before.total.f:.1f} → {diff.after.total.f:.1f}",
        "change": f"{diff.change_in_f:+.2f}",
        "p-value": f"{diff.p_value:.3f}",
    }
    return _page(loaded, models, figures, {"After": diff.after, "Before": diff.before})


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
    elif are_results(response):
        extractor = _extractor(domain) if texts else None
        differing = []
        for id, events in read_events(response):
            if id in known:
                known[id] = evolve(known[id], events=tuple(events))
                # A file records no merges, but a run that gives the same events has them.
                if extractor and (again := extractor.extract(known[id].story)).events == events:
                    known[id] = again
                elif events and id in texts and not fits(events, texts[id], domain):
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
    domain: Domain,
    stories: Sequence[Data],
    figures: dict[str, str] | None,
    scores: dict[str, Score],
) -> Report:
    rules = rule_sources(domain, rules_used(stories))
    tables = {title: {"score": each, "headline": headline(each)} for title, each in scores.items()}
    return Report(render_page(stories, domain.name, rules, figures, tables))
