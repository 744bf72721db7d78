"""Score `terrorism` on the same MUC-4 stories in capitals and in ordinary case.

MUC-4's stories are in capitals, so our own case model restores them. It makes mistakes that no
writer would, and it knows the same words as the grammar. The passages in
`tests/domains/test_terrorism_case.py` are in true ordinary case.
"""

import argparse
import re
from pathlib import Path

from attrs import evolve

import cascade
from cascade.extraction.discourse.document import Analyser, Document
from cascade.formats import read_stories
from cascade.scoring.muc4 import SlotMetric
from cascade.text.case import CaseRestorer
from cascade.text.story import Story
from merger import tallied

HUNDREDS = range(13)
# The model does not know that the source writes "-- [Text] The army ...".
OPENING_NOTES = re.compile(r"--\s*(?:\[[^\]]*\]\s*)+\"?\w")
FIRST_LETTER = re.compile(r"(?<=\[)\w|\w$")


def in_ordinary_case(analyser: Analyser, story: Story) -> Story:
    sentences = Document(analyser, story.text).sentences
    text = CaseRestorer(analyser.tokenizer.lexicon).restored(story.text, sentences)
    return evolve(story, text=OPENING_NOTES.sub(_with_capitals, text, count=1))


def _with_capitals(notes: re.Match[str]) -> str:
    return FIRST_LETTER.sub(lambda letter: letter[0].upper(), notes[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of DEV's stories and keys")
    parser.add_argument(
        "hundreds", type=int, nargs="+", choices=HUNDREDS, help="0 is stories 0001 to 0100"
    )
    parser.add_argument("--policy", action="append", help="the default is baseline and wrapup")
    options = parser.parse_args()
    domain = cascade.load("terrorism", "baseline").domain
    metric = SlotMetric(domain)
    capitals, keys = [], {}
    for first in (100 * hundred + 1 for hundred in options.hundreds):
        capitals += read_stories(options.folder / f"dev-muc3-{first:04}-{first + 99:04}")
        keys |= metric.read(options.folder / f"key-dev-{first:04}.muc4", is_key=True).stories
    ordinary = [in_ordinary_case(domain.grammar.analyser, story) for story in capitals]
    print(f"MUC F on {len(capitals)} stories\n{'':10}{'capitals':>10}{'ordinary':>10}")
    for policy in options.policy or ("baseline", "wrapup"):
        extractor = cascade.load("terrorism", policy)
        row = f"{policy:10}"
        for stories in (capitals, ordinary):
            tallies = (
                metric.tally(keys.get(result.story.id), metric.answer(result.events))
                for result in extractor.extract_all(stories)
            )
            row += f"{tallied(tallies).f:10.1f}"
        print(row)


if __name__ == "__main__":
    main()
