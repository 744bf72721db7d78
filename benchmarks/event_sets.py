"""The stories of changes and deals that have event keys.

`CORPORA/news` has a training set and a test set of each kind. `labels/` adds model-labelled keys
for more stories of `CORPORA/news/archive.jsonl.gz`. Most were chosen by their headlines, and 60
because `succession` gave them a row. The `read` ones shaped the rules. The errors on the `unread`
ones were only counted.
"""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from cascade import Story
from cascade.formats import read_stories

LABELS = Path(__file__).parent / "labels"


class EventSet(NamedTuple):
    stories: list[Story]
    key: Path
    """It may also have the events of other stories."""


def named_set(name: str, corpora: Path) -> EventSet:
    """One of the sets in `news`, such as `deals-check`."""
    stories = read_stories(corpora / "news" / f"{name}.jsonl")
    return EventSet(list(stories), corpora / "news" / f"{name}.events.jsonl")


def training_sets(kind: str, corpora: Path) -> dict[str, EventSet]:
    """All the keyed stories of `changes` or `deals` that models may learn from."""
    lines = (LABELS / f"{kind}.stories.tsv").read_text(encoding="utf-8").splitlines()
    part_of = dict(line.split("\t") for line in lines)
    parts = defaultdict(list)
    for story in read_stories(corpora / "news" / "archive.jsonl.gz"):
        if story.id in part_of:
            parts[part_of[story.id]].append(story)
    key = LABELS / f"{kind}.events.jsonl"
    labelled = {f"archive, {part}": EventSet(parts[part], key) for part in sorted(parts)}
    return {"training set": named_set(f"{kind}-train", corpora), **labelled}
