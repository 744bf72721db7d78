"""What changed between two responses, judged by one key."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from attrs import frozen

from cascade.extraction.domain import Domain
from cascade.language.domain import load_domain
from cascade.scoring import statistics
from cascade.scoring.metrics import PathLike, Response, metric_and_keys, read_response
from cascade.scoring.score import Score, score_answers
from cascade.scoring.verdicts import Verdict
from cascade.text.story import Story
from merger import Tally


class Change(NamedTuple):
    story: str
    slot: str
    kind: str
    """`gained` or `lost` for a fill with credit, and `new error` or `fixed` for one without."""
    fill: str
    outcome: str

    def concerns(self, verdict: Verdict) -> bool:
        return bool(verdict.response) and _fill(verdict) == (self.slot, self.fill, self.outcome)


@frozen
class Diff:
    before: Score
    after: Score
    changes: Sequence[Change]
    p_value: float

    @property
    def change_in_f(self) -> float:
        return self.after.total.f - self.before.total.f

    def to_dict(self) -> dict[str, Any]:
        return {
            "before": self.before.to_dict()["total"],
            "after": self.after.to_dict()["total"],
            "change_in_f": self.change_in_f,
            "p_value": self.p_value,
            "changes": [change._asdict() for change in self.changes],
            "signature": self.after.signature,
        }


def diff(
    domain: PathLike | Domain,
    key: PathLike | Iterable[PathLike],
    before: Response,
    after: Response,
    metric: str = "muc",
    texts: Iterable[Story] = (),
) -> Diff:
    """Compare two responses to the same key.

    Args:
        domain: A built-in name, a folder, or an extractor's `domain`.
        key: One key file or several.
        before: The earlier response: a file of results, or the results themselves.
        after: The later response.
        metric: `muc`, `ceaf-ree` or `ceaf-rme`. With the default, annotated stories are scored
            by spans.
        texts: The stories, if the key is a file of results without them.

    Returns:
        The `changes` fill by fill, the `change_in_f`, and its `p_value`.

    Example:
        >>> import cascade.formats
        >>> extractor = cascade.load("succession")
        >>> examples = extractor.domain.folder / "examples"
        >>> stories = list(cascade.formats.read_stories(examples / "stories.jsonl"))
        >>> key, results = examples / "stories.key", list(extractor.extract_all(stories))
        >>> cascade.diff("succession", key, results, results).changes
        []
    """
    chosen, keys = metric_and_keys(load_domain(domain), key, metric, texts=texts)
    old, new = (score_answers(chosen, keys, read_response(chosen, r)) for r in (before, after))
    stories = list({**old.stories, **new.stories})
    changes = []
    for story in stories:
        had, has = _fills(old, story), _fills(new, story)
        for fills, kinds in ((had - has, ("lost", "fixed")), (has - had, ("gained", "new error"))):
            for slot, fill, outcome in fills.elements():
                changes.append(Change(story, slot, kinds[outcome == "wrong"], fill, outcome))
    tallies = (
        [each.stories[story].tally if story in each.stories else Tally() for story in stories]
        for each in (old, new)
    )
    return Diff(old, new, changes, statistics.p_value(*tallies))


def _fills(score: Score, story: str) -> Counter[tuple[str, str, str]]:
    verdicts = score.stories[story].verdicts() if story in score.stories else ()
    return Counter(_fill(v) for v in verdicts if v.response)


def _fill(v: Verdict) -> tuple[str, str, str]:
    """A fill with credit goes by the key's wording, so that rewording it is no change."""
    return (v.slot, v.response_content, "wrong") if v.is_false_alarm else (v.slot, v.key, v.outcome)
