"""Scores and differences as lines of text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from cascade.scoring.diff import Diff
from cascade.scoring.score import Score
from cascade.scoring.verdicts import StoryScore, Verdict
from cascade.text.plurals import counted

MOST_WARNINGS = 10
MOST_NAMES = 10
MOST_CONTEXT = 120
"""The characters of a sentence that are shown on each side of an error."""
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z\"“])|\n\s*\n")
_COLUMNS = ("POS", "ACT", "COR", "PAR", "INC", "SPU", "MIS", "NON", "REC", "PRE", "F")


def table(score: Score) -> Iterator[str]:
    width = max(map(len, score.rows))
    yield " " * width + "".join(f"{name:>7}" for name in _COLUMNS)
    for group in score.metric.rows:
        for name in group:
            row = score.rows[name]
            tally = score.tally(name)
            counts = "".join(f"{count:7}" for count in (row.pos, row.act, *row))
            rates = "".join(f"{rate:7.1f}" for rate in (tally.recall, tally.precision, tally.f))
            yield f"{name:{width}}{counts}{rates}"
        yield ""
    yield headline(score)
    yield score.signature


def headline(score: Score) -> str:
    total, (low, high) = score.total, score.interval
    official = "" if score.official_f is None else f"; officially rounded {score.official_f:.2f}"
    return (
        f"F {total.f:.2f} (95% interval {low:.1f} to {high:.1f}{official}), "
        f"recall {total.recall:.2f}, precision {total.precision:.2f}, "
        f"over {counted(len(score.stories), 'story', 'stories')}"
    )


def warnings(score: Score) -> Iterator[str]:
    """The first few of each kind, and the stories that only one side has."""
    seen: Counter[str] = Counter()
    for problem in score.warnings:
        seen[problem.message] += 1
        if seen[problem.message] <= MOST_WARNINGS:
            yield f"warning: {problem}"
    for message, count in seen.items():
        if count > MOST_WARNINGS:
            yield f"warning: and {count - MOST_WARNINGS:,} more times: {message}"
    for side, stories in (("key", score.only_in_key), ("response", score.only_in_response)):
        if stories:
            yield f"warning: only in the {side}, scored as empty in the other: {few(stories)}"


def few(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMES:,} more" if len(names) > MOST_NAMES else ""
    return ", ".join(names[:MOST_NAMES]) + more


def side_by_side(story: StoryScore) -> Iterator[str]:
    verdicts = list(story.verdicts())
    if not verdicts:
        return
    slots = max(len(verdict.slot) for verdict in verdicts)
    keys = min(60, max(len(verdict.key) for verdict in verdicts))
    yield f"{story.id}  F {story.tally.f:.1f}"
    for pairing in story.pairings:
        yield f"  {pairing.type}: key {pairing.key or '-'} | response {pairing.response or '-'}"
        for v in pairing.verdicts:
            rules = f"  ({', '.join(v.rules)})" if v.rules else ""
            sides = f"{v.key or '-':{keys}} | {v.response or '-'}"
            yield f"    {v.outcome.upper()}  {v.slot:{slots}}  {sides}{rules}"
    yield ""


def errors(score: Score, most: int) -> Iterator[str]:
    kinds = ("Misses", score.misses(), "mis"), ("False alarms", score.false_alarms(), "spu")
    for title, found, outcome in kinds:
        if not found:
            yield from (f"No {title.lower()}.", "")
            continue
        yield f"{title} by slot"
        by_slot = Counter(slot for slot, _ in found.elements())
        for slot, total in by_slot.most_common():
            yield f"{total:7}  {slot}"
            if score.texts:
                yield from islice(_in_sentences(score, slot, outcome), most)
                if total > most:
                    yield f"    {total - most:7}  more (see --most)"
                continue
            fills = Counter({fill: n for (its, fill), n in found.items() if its == slot})
            yield from (f"    {count:7}  {fill}" for fill, count in fills.most_common(most))
            if rest := total - sum(count for _, count in fills.most_common(most)):
                yield f"    {rest:7}  more (see --most)"
        yield ""
    if not score.false_alarms():
        return
    rules = score.by_rule()
    yield "False alarms by rule" if rules else "To see errors by rule, score a JSON Lines response."
    for rule, (wrong, made) in rules.items():
        if wrong:
            yield f"{wrong:7} of {made:<6} {rule}"
    yield ""


def _in_sentences(score: Score, slot: str, outcome: str) -> Iterator[str]:
    for story in score.stories.values():
        for verdict in story.verdicts():
            if verdict.slot == slot and verdict.outcome == outcome:
                yield f"         {story.id}: {_sentence(story.text, verdict)}"


def _sentence(text: str, verdict: Verdict) -> str:
    """A fill in brackets within its sentence. A bare string is shown where it first occurs."""
    fill, span = verdict.key or verdict.response, verdict.span
    if span is None and (found := re.search("|".join(map(re.escape, fill.split(" / "))), text)):
        span = found.span()
    if span is None or not text:
        return f"[{fill}]"
    start, end = span
    before = _SENTENCE_END.split(text[max(0, start - MOST_CONTEXT) : start + 1])[-1][:-1]
    after = _SENTENCE_END.split(text[end - 1 : end + MOST_CONTEXT])[0][1:]
    return " ".join(f"{before}[{text[start:end]}]{after}".split())


def differences(diff: Diff) -> Iterator[str]:
    for story, changes in groupby(diff.changes, key=lambda change: change.story):
        yield story
        for change in changes:
            partly = " (partly right)" if change.outcome == "par" else ""
            yield f"  {change.kind:9}  {change.slot}: {change.fill}{partly}"
    kinds = ("gained", "lost", "fixed", "new error")
    counts = Counter((change.slot, change.kind) for change in diff.changes)
    if slots := sorted({slot for slot, _ in counts}):
        width = max(map(len, slots))
        yield from ("", " " * width + "".join(f"{kind:>11}" for kind in kinds))
        for slot in slots:
            yield f"{slot:{width}}" + "".join(f"{counts[slot, kind]:11}" for kind in kinds)
        yield ""
    yield (
        f"F {diff.before.total.f:.2f} to {diff.after.total.f:.2f} ({diff.change_in_f:+.2f}), "
        f"p = {diff.p_value:.3f} by paired approximate randomisation"
    )
