"""Counts the right rows in a sample of a domain's flat table over an archive of news.

The sample is of 100 rows from the archive's even-numbered stories. A row is chosen by the hash of
its values, so that most of the sample outlives an edit of the grammar.

The verdicts are in `verdicts/DOMAIN.jsonl`, and are model-labelled. A row is right if its story
tells of such an event, with those parties. A sampled row with no verdict yet is printed with its
sentence, and is not counted.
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
JUDGED_COLUMNS = {
    "succession": ("story_id", "person", "status", "post", "org"),
    "acquisitions": ("story_id", "purchaser", "acquired"),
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
        sampled = sample(options.domain, read_stories(options.archive))
    except cascade.CascadeError as error:
        parser.error(str(error))
    verdicts = stored_verdicts(options.domain)
    for row, sentence in sampled.items():
        if row not in verdicts:
            print(row, json.dumps(sentence, ensure_ascii=False), sep="\t")
    judged = [verdicts[row] for row in sampled if row in verdicts]
    print(f"Right: {sum(judged)} of {len(judged)} judged, in a sample of {len(sampled)}")


if __name__ == "__main__":
    main()
