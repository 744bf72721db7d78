"""A whole response, scored against a whole key."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from attrs import frozen

from cascade.errors import Problem
from cascade.extraction.domain import Domain
from cascade.language.domain import load_domain
from cascade.scoring import statistics
from cascade.scoring.metric import ALL_TEMPLATES, Answers, Metric
from cascade.scoring.metrics import PathLike, Response, metric_and_keys, read_response
from cascade.scoring.muc4 import SlotMetric, official_measures
from cascade.scoring.spans.metric import SpanAnswer
from cascade.scoring.verdicts import Counts, StoryScore, Verdict, summed
from cascade.text.story import Story
from merger import Tally, tallied


@frozen(slots=False)
class Score:
    metric: Metric[Any]
    stories: Mapping[str, StoryScore]
    only_in_key: Sequence[str]
    only_in_response: Sequence[str]
    warnings: Sequence[Problem]
    texts: Sequence[Story] = ()
    """The stories, if the key carries them."""

    @cached_property
    def total(self) -> Tally:
        return tallied(story.tally for story in self.stories.values())

    @cached_property
    def interval(self) -> tuple[float, float]:
        return statistics.interval([story.tally for story in self.stories.values()])

    @cached_property
    def rows(self) -> dict[str, Counts]:
        each = [story.rows for story in self.stories.values()]
        names = (name for group in self.metric.rows for name in group)
        return {name: summed(rows[name] for rows in each if name in rows) for name in names}

    def tally(self, row: str) -> Tally:
        """A row's sums. The headline's are the metric's own, which its counts need not give."""
        return self.total if row == ALL_TEMPLATES else self.rows[row].tally

    @property
    def official_f(self) -> float | None:
        """The F that MUC-4's scorer prints, from a recall and precision that it has rounded."""
        is_official = isinstance(self.metric, SlotMetric)
        return official_measures(self.rows[ALL_TEMPLATES]).f if is_official else None

    @property
    def signature(self) -> str:
        return f"{self.metric.signature}|bootstrap:{statistics.SAMPLES}|seed:{statistics.SEED}"

    def verdicts(self) -> Iterator[Verdict]:
        return (verdict for story in self.stories.values() for verdict in story.verdicts())

    def misses(self) -> Counter[tuple[str, str]]:
        """How often each key fill of each slot was not found."""
        return Counter((v.slot, v.key) for v in self.verdicts() if v.outcome in ("mis", "inc"))

    def false_alarms(self) -> Counter[tuple[str, str]]:
        """How often each response fill of each slot was wrong."""
        return Counter((v.slot, v.response) for v in self.verdicts() if v.is_false_alarm)

    def by_rule(self) -> dict[str, tuple[int, int]]:
        """Each rule's wrong fills and all its fills. A MUC file does not say which rule it was."""
        made = Counter(rule for v in self.verdicts() for rule in v.rules)
        wrong = Counter(rule for v in self.verdicts() if v.is_false_alarm for rule in v.rules)
        return {rule: (wrong[rule], made[rule]) for rule in sorted(made, key=lambda r: -wrong[r])}

    def to_dict(self) -> dict[str, Any]:
        total = _measures(self.rows[ALL_TEMPLATES], self.total)
        return {
            "total": total | {"interval": list(self.interval), "official_f": self.official_f},
            "rows": {name: _measures(row, self.tally(name)) for name, row in self.rows.items()},
            "stories": len(self.stories),
            "only_in_key": list(self.only_in_key),
            "only_in_response": list(self.only_in_response),
            "warnings": list(map(str, self.warnings)),
            "signature": self.signature,
        }


def _measures(counts: Counts, tally: Tally) -> dict[str, Any]:
    rates = {"recall": tally.recall, "precision": tally.precision, "f": tally.f}
    return rates | {"pos": counts.pos, "act": counts.act} | counts._asdict()


def score(
    domain: PathLike | Domain,
    key: PathLike | Iterable[PathLike],
    response: Response,
    metric: str = "muc",
    slots: Iterable[str] | None = None,
    texts: Iterable[Story] = (),
) -> Score:
    """Score a response against a key.

    Args:
        domain: A built-in name, a folder, or an extractor's `domain`.
        key: One key file or several.
        response: A file of results, or the results themselves.
        metric: `muc`, `ceaf-ree` or `ceaf-rme`. With the default, annotated stories are scored
            by spans.
        slots: Score only these slots.
        texts: The stories, if the key is a file of results without them.

    Returns:
        The score, with its `total`, its `rows` by slot and its `interval`.

    Example:
        >>> import cascade.formats
        >>> extractor = cascade.load("succession")
        >>> examples = extractor.domain.folder / "examples"
        >>> stories = list(cascade.formats.read_stories(examples / "stories.jsonl"))
        >>> key, results = examples / "stories.key", list(extractor.extract_all(stories))
        >>> cascade.score("succession", key, results).total.f > 50
        True
    """
    chosen, keys = metric_and_keys(load_domain(domain), key, metric, slots, texts)
    return score_answers(chosen, keys, read_response(chosen, response))


def score_answers(metric: Metric[Any], key: Answers[Any], response: Answers[Any]) -> Score:
    wanted, given = key.stories, response.stories
    return Score(
        metric,
        {id: metric.score(id, wanted.get(id), given.get(id)) for id in {**wanted, **given}},
        [id for id in wanted if id not in given],
        [id for id in given if id not in wanted],
        [*key.warnings, *response.warnings],
        [
            each.annotated.story
            for each in wanted.values()
            if isinstance(each, SpanAnswer) and each.annotated
        ],
    )
