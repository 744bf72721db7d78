"""Counts the right rows in a sample of a domain's flat table over an archive of news.

The sample is of 100 rows from the archive's even-numbered stories. A row is chosen by the hash of
its values, so that most of the sample outlives an edit of the grammar.

The verdicts are in `verdicts/DOMAIN.jsonl`, and are model-labelled. A row is right if its story
tells of such an event, with those parties. A sampled row with no verdict yet is printed with its
sentence, and is not counted.

`terrorism` finds few incidents in general news, so it is not sampled. Every story of the archive
that has an incident is listed, with its verdict. A story is right if each of its incidents is
deliberate violence that was done, attempted or threatened, whatever its motive and its fills.
"""

import argparse
import json
import zlib
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import cascade
from cascade.formats import read_stories
from cascade.formats.rows import rows

SIZE = 100
VIOLENCE = "terrorism"
VERDICTS = {True: "violence", False: "no violence", None: "not judged"}
JUDGED_COLUMNS = {
    "succession": ("story_id", "person", "status", "post", "org"),
    "acquisitions": ("story_id", "purchaser", "acquired"),
    VIOLENCE: ("story_id",),
}


def identity(domain: str, row: dict[str, Any]) -> str:
    return json.dumps({name: row[name] for name in JUDGED_COLUMNS[domain]}, ensure_ascii=False)


def sample(domain: str, stories: Iterable[cascade.Story]) -> dict[str, str]:
    """The sentence of each sampled row, by the row's identity."""
    extractor = cascade.load(domain, view="flat")
    table = rows(extractor.extract_all(islice(stories, 1, None, 2)), extractor.domain)
    sentences = {identity(domain, row): row["sentence"] for row in table}
    chosen = sorted(sentences, key=lambda each: (zlib.crc32(each.encode()), each))[:SIZE]
    return {each: sentences[each] for each in chosen}


def with_incidents(stories: Iterable[cascade.Story]) -> dict[str, str]:
    """The sentences in which `terrorism` finds incidents, by the identity of each such story."""
    found = {}
    for result in cascade.load(VIOLENCE, view="flat").extract_all(stories):
        if result.events:
            spans = sorted({(each.start, each.end) for each in result.sentences})
            told = (" ".join(result.story.text[start:end].split()) for start, end in spans)
            found[identity(VIOLENCE, {"story_id": result.story.id})] = " | ".join(told)
    return found


def stored_verdicts(domain: str) -> dict[str, bool]:
    lines = (Path(__file__).parent / "verdicts" / f"{domain}.jsonl").read_text(encoding="utf-8")
    return {identity(domain, row): row["right"] for row in map(json.loads, lines.splitlines())}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.archive_sample",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("domain", choices=JUDGED_COLUMNS)
    parser.add_argument("archive", type=Path)
    options = parser.parse_args()
    try:
        stories = read_stories(options.archive)
        is_violence = options.domain == VIOLENCE
        sampled = with_incidents(stories) if is_violence else sample(options.domain, stories)
    except cascade.CascadeError as error:
        parser.error(str(error))
    verdicts = stored_verdicts(options.domain)
    for row, sentence in sampled.items():
        if row not in verdicts or is_violence:
            verdict = [VERDICTS[verdicts.get(row)]] if is_violence else []
            print(row, *verdict, json.dumps(sentence, ensure_ascii=False), sep="\t")
    judged = [verdicts[row] for row in sampled if row in verdicts]
    if is_violence:
        print(
            f"No deliberate violence: {judged.count(False)} of {len(judged)} judged, "
            f"among {len(sampled)} stories with an incident"
        )
    else:
        print(f"Right: {sum(judged)} of {len(judged)} judged, in a sample of {len(sampled)}")


if __name__ == "__main__":
    main()
