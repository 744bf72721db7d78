"""Counts the short arguments of annotated events that are exactly one of general English's phrases.

A rule can fill a slot only with a phrase or a part of one, so this bounds the recall of a domain
that is scored by exact span. The stories are annotated JSON Lines, such as CASIE's.

- An argument is a distinct span among the slots of a story's events, of up to five words as spaces
  divide them.
- A phrase is anything that a rule of the early phases built, at any depth: a name, a number, a
  date, a noun or verb group, or a larger group. A word that no rule took is not a phrase.
- A part is anything that such a rule captured: `head`, `modifier`, `count`, `nominal` and so on.
  Runs of words that no rule captured do not count.
- A leading "a", "an" or "the" is taken off both sides. Otherwise the offsets must be equal.

The share that whole phrases reach, without their parts, is given too.
"""

import argparse
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import cascade
from cascade.engine.items import Item
from cascade.extraction.discourse.document import Document

Span = tuple[int, int]

MOST_WORDS = 5
ARTICLE = re.compile(r"(?:an?|the)\s+", re.IGNORECASE)


def without_article(text: str, start: int, end: int) -> Span:
    article = ARTICLE.match(text, start, end)
    return article.end() if article else start, end


def arguments(story: dict[str, Any]) -> set[Span]:
    return {
        without_article(story["text"], fill["start"], fill["end"])
        for event in story["events"]
        for fills in event["slots"].values()
        for fill in fills
        if len(fill["text"].split()) <= MOST_WORDS
    }


def built_phrases(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        if item.children:
            yield item
            yield from built_phrases(item.children)


def phrases_and_parts(document: Document) -> tuple[set[Span], set[Span]]:
    sentences = range(len(document.sentences))
    document.analyse(sentences)
    phrases = [phrase for number in sentences for phrase in built_phrases(document.items(number))]
    parts = [
        part
        for phrase in phrases
        for name in phrase.division.captures
        for part in phrase.captured(name)
    ]
    text = document.original
    return (
        {without_article(text, item.start, item.end) for item in phrases},
        {without_article(text, item.start, item.end) for item in parts},
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("stories", type=Path, help="annotated stories, as JSON Lines")
    parser.add_argument("--domain", default="acquisitions", help="whose grammar to use")
    parser.add_argument("--misses", action="store_true", help="print each miss and its sentence")
    options = parser.parse_args()
    if not options.stories.is_file():
        parser.error(f"{options.stories} is not a file")
    grammar = cascade.load(options.domain).domain.grammar
    total = whole = reached = 0
    for line in options.stories.read_text(encoding="utf-8").splitlines():
        story = json.loads(line)
        document = grammar.read(story["text"]).document
        phrases, parts = phrases_and_parts(document)
        wanted = arguments(story)
        total += len(wanted)
        whole += len(wanted & phrases)
        reached += len(wanted & (phrases | parts))
        for start, end in sorted(wanted - phrases - parts) if options.misses else ():
            for number, (first, last, _) in enumerate(document.sentences):
                if first <= start < last:
                    print(f"{story['text'][start:end]!r}\t{document.bracketed(number)}")
    print(f"A phrase            {whole / max(total, 1):.1%}  of {total}")
    print(f"A phrase or a part  {reached / max(total, 1):.1%}  of {total}")


if __name__ == "__main__":
    main()
