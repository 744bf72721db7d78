"""Score the English grammar's names, dates and money on the Worldwide corpus: exact span and type.

A leading "the", a possessive, the "s" of a decade and a last full stop are left out of both the key
and the response.
The corpus marks only calendar dates, so ours are cut to those words: "last Friday night" counts as
"Friday", and "yesterday" does not count.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from cascade.engine.items import Item
from cascade.extraction.discourse.document import Document
from cascade.language.cache import load_grammar
from cascade.language.grammar_files import GENERAL_ENGLISH

NAMES = ("Person", "Organization", "Location")
VALUES = ("Date", "Money")
HALVES = {"all": slice(None), "even": slice(0, None, 2), "odd": slice(1, None, 2)}
CORE = re.compile(r"(?:the\s+)?(.+?)(?:['\u2019]s?|(?<=\d0)s)?\.?", re.IGNORECASE | re.DOTALL)
CALENDAR_PARTS = (
    "figures",
    "decade",
    "year",
    "month",
    "day",
    "last_year",
    "last_month",
    "last_day",
)
CONTEXT = 40

Span = tuple[int, int, str]


def trimmed(text: str, start: int, end: int, label: str) -> Span:
    core = CORE.fullmatch(text, start, end)
    return (*core.span(1), label) if core else (start, end, label)


def stories(path: Path, half: str = "all") -> Iterator[tuple[str, set[Span]]]:
    """The text of each story, and its key's spans of every label."""
    for line in path.read_bytes().splitlines()[HALVES[half]]:
        story = json.loads(line)
        text = story["text"]
        yield text, {trimmed(text, s["start"], s["end"], s["label"]) for s in story["spans"]}


def offsets(document: Document, text: str) -> list[int]:
    """Where each character of the document is in the text, which may have invisible ones too."""
    characters = enumerate(text)
    return [next(at for at, each in characters if each == kept) for kept in document.original]


def calendar_words(date: Item) -> list[Item]:
    weekdays = [token for token in date.tokens() if "Weekday" in token.symbol.tags]
    return weekdays + [word for name in CALENDAR_PARTS for word in date.part(name)]


def response(document: Document, text: str) -> set[Span]:
    places, found = offsets(document, text), set()
    for sentence in range(len(document.sentences)):
        for item in document.preprocessed(sentence):
            tags = item.symbol.tags
            for label in tags.intersection(NAMES if "Name" in tags else VALUES):
                # The key leaves honorifics outside a name.
                words = calendar_words(item) if label == "Date" else item.part("name")[:1] or [item]
                if words:
                    start, end = min(w.start for w in words), max(w.end for w in words)
                    found.add(trimmed(text, places[start], places[end - 1] + 1, label))
    return found


def errors(text: str, key: set[Span], found: set[Span], label: str) -> Iterator[str]:
    """Each missed or spurious span of a label, with what the other side has in its place."""
    for verdict, spans, others in (("missed", key - found, found), ("spurious", found - key, key)):
        for start, end, _ in sorted(span for span in spans if span[2] == label):
            instead = [
                f"{text[a:b]}/{its}" for a, b, its in sorted(others) if a < end and start < b
            ]
            before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
            columns = verdict, text[start:end], " + ".join(instead) or "-", f"{before}[]{after}"
            yield "\t".join(" ".join(column.split()) for column in columns)


def tally(key: set[Span], found: set[Span]) -> Counter[tuple[str, str]]:
    columns = (("key", key), ("found", found), ("right", key & found))
    return Counter((label, column) for column, spans in columns for *_, label in spans)


def table(counts: Counter[tuple[str, str]]) -> Iterator[str]:
    yield f"{'':16}{'key':>8}{'P':>8}{'R':>8}{'F':>8}"
    rows = {label: (label,) for label in NAMES + VALUES}
    for title, labels in (rows | {"names": NAMES, "dates and money": VALUES}).items():
        key, found, right = (
            sum(counts[label, column] for label in labels) for column in ("key", "found", "right")
        )
        shares = right / max(found, 1), right / max(key, 1), 2 * right / max(key + found, 1)
        yield f"{title:16}{key:8}" + "".join(f"{100 * share:8.1f}" for share in shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="stories with their spans, as JSON Lines")
    parser.add_argument("--half", choices=HALVES, default="all", help="counting stories from 0")
    parser.add_argument("--errors", choices=NAMES + VALUES, help="list the errors of this label")
    options = parser.parse_args()
    analyser = load_grammar(GENERAL_ENGLISH).analyser
    counts: Counter[tuple[str, str]] = Counter()
    for text, key in stories(options.file, options.half):
        found = response(Document(analyser, text, with_headline=True), text)
        counts += tally(key, found)
        if options.errors:
            for line in errors(text, key, found, options.errors):
                print(line)
    print("\n".join(table(counts)))


if __name__ == "__main__":
    main()
