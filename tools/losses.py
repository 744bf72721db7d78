"""Where a MUC-4 response loses its points: the F that it would have without each kind of error."""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cascade
from cascade.scoring.score import Score
from cascade.scoring.verdicts import Pairing, StoryScore, Verdict
from merger import Tally, tallied

STRINGS = {
    "hum-tgt-name": "hum",
    "hum-tgt-desc": "hum",
    "phys-tgt-id": "phys",
    "perp-ind-id": "perp",
    "perp-org-id": "perp",
    "inc-instr-id": "inc",
}
OWN_KINDS = {"inc-date": "Date", "inc-loc": "Location"}
MENDED = {
    "mis": Tally(1, 0, 1, 1),
    "inc": Tally(1, 0, 1, 0),
    "par": Tally(0.5, 0, 0.5, 0),
    "spu": Tally(0, 0, 0, -1),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.losses", description=__doc__)
    parser.add_argument("response", type=Path)
    parser.add_argument("keys", type=Path, nargs="+")
    options = parser.parse_args()
    print("\n".join(table(cascade.score("terrorism", options.keys, options.response))))


def table(score: Score) -> Iterator[str]:
    mended: dict[str, list[Tally]] = defaultdict(list)
    for story in score.stories.values():
        for kind, outcome in errors(story):
            mended[kind].append(MENDED[outcome])
    gains = {k: tallied([score.total, *its]).f - score.total.f for k, its in mended.items()}
    yield from (f"| Without this error, F {score.total.f:.1f} would rise | By |", "|---|---|")
    for kind in sorted(gains, key=gains.__getitem__, reverse=True):
        yield f"| {kind} | {gains[kind]:.1f} |"


def errors(story: StoryScore) -> Iterator[tuple[str, str]]:
    wanted = heads([v.key for p in story.pairings for v in p.verdicts if v.slot in STRINGS])
    given = heads([v.response for p in story.pairings for v in p.verdicts if v.slot in STRINGS])
    for pairing in story.pairings:
        for verdict in pairing.verdicts:
            if verdict.outcome in MENDED:
                if pairing.key and pairing.response:
                    yield from fill_errors(pairing, verdict, wanted, given)
                else:
                    yield template_error(story, pairing, wanted, given), verdict.outcome


def template_error(story: StoryScore, pairing: Pairing, wanted: set[str], given: set[str]) -> str:
    targets = [v for v in pairing.verdicts if STRINGS.get(v.slot) in ("hum", "phys")]
    if pairing.key:
        is_found = heads([v.key for v in targets]) & given
        return "Grouping: two incidents made one" if is_found else "An incident not found"
    if heads([v.response for v in targets]) & wanted:
        return "Grouping: one incident made two, or a fill in the wrong one"
    if story.tally.possible:
        return "Relevance: a false incident in a relevant story"
    return "Relevance: an incident in an irrelevant story"


def fill_errors(
    pairing: Pairing, verdict: Verdict, wanted: set[str], given: set[str]
) -> Iterator[tuple[str, str]]:
    """An incorrect fill that is about another thing is two errors: a spurious and a missing one."""
    if verdict.slot in OWN_KINDS or not (
        verdict.slot in STRINGS or '"' in verdict.key + verdict.response
    ):
        yield OWN_KINDS.get(verdict.slot, "Set fills and numbers"), verdict.outcome
        return
    strings = [v for v in pairing.verdicts if v.slot in STRINGS]
    right = [v for v in strings if v.outcome == "cor"]
    if verdict.slot not in STRINGS and (
        heads([verdict.key]) & heads([v.key for v in right])
        or (not verdict.key and heads([verdict.response]) & heads([v.response for v in right]))
    ):
        yield "Set fills and numbers", verdict.outcome
        return
    who = "perpetrator" if verdict.slot.startswith("perp") else "target or instrument"
    if verdict.outcome == "par":
        yield "Choice of string", "par"
        return
    if verdict.key:
        if heads([verdict.key]) & heads([v.response for v in strings]):
            yield "Choice of string", "mis"
        elif heads([verdict.key]) & given:
            yield "Grouping: one incident made two, or a fill in the wrong one", "mis"
        else:
            yield f"A {who} not found", "mis"
    if verdict.response:
        if heads([verdict.response]) & heads([v.key for v in strings]):
            yield "Choice of string", "spu"
        elif heads([verdict.response]) & wanted:
            yield "Grouping: two incidents made one", "spu"
        else:
            yield f"A false {who}", "spu"


def heads(fills: list[str]) -> set[str]:
    """The last word of each quoted string, before any preposition."""
    strings = (each for fill in fills for each in re.findall(r'"([^"]+)"', fill.upper()))
    return {re.split(r" (?:OF|IN|FROM|AT) ", each)[0].rpartition(" ")[2] for each in strings}


if __name__ == "__main__":
    main()
