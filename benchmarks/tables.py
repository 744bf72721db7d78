"""Scores the flat and the linked tables of both business domains against their event keys."""

import argparse
from pathlib import Path

from attrs import evolve

import cascade
from benchmarks.event_sets import EventSet, named_set, training_sets
from cascade.formats.rows import rows
from cascade.scoring.event_keys import RealEvent, read_event_key

KINDS = {"succession": "changes", "acquisitions": "deals"}
HIGH_CONFIDENCE = 0.9


def events_of(keyed: EventSet) -> list[RealEvent]:
    """The key's events, as far as the set's own stories tell of them."""
    ids = {story.id for story in keyed.stories}
    events = (
        evolve(
            event,
            stories=tuple(id for id in event.stories if id in ids),
            mentions=tuple(id for id in event.mentions if id in ids),
        )
        for event in read_event_key(keyed.key)
    )
    return [event for event in events if event.stories or event.mentions]


def cells(domain: str, keyed: EventSet) -> list[str]:
    extractor, events = cascade.load(domain, view="flat"), events_of(keyed)
    table = list(rows(extractor.extract_all(keyed.stories), extractor.domain))
    linked = cascade.score_table(domain, events, cascade.link(extractor, table))
    confident = [row for row in table if row["confidence"] > HIGH_CONFIDENCE]
    shares = (f"{name} {share:.1f}%" for name, share in linked.agreement.items())
    return [
        f"{cascade.score_table(domain, events, table).total.f:.1f}",
        f"{linked.total.f:.1f}",
        f"{len(cascade.score_table(domain, events, confident).right)} of {len(confident)}",
        ", ".join(shares),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tables", description=__doc__)
    parser.add_argument("corpora", type=Path, metavar="CORPORA")
    parser.add_argument("--test", action="store_true", help="score the test sets too")
    options = parser.parse_args()
    print("| Domain | Stories | F, story by story | F, linked | Right above 0.9 | Other columns |")
    print("|---" * 6 + "|")
    for domain, kind in KINDS.items():
        sets = training_sets(kind, options.corpora)
        if options.test:
            sets["test set"] = named_set(f"{kind}-check", options.corpora)
        for name, keyed in sets.items():
            label = f"{name}, {len(keyed.stories)}"
            print(f"| `{domain}` | {label} | {' | '.join(cells(domain, keyed))} |", flush=True)


if __name__ == "__main__":
    main()
