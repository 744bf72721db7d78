"""Score the English grammar's names on the NIST IE-ER files: exact span and type."""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cascade
from cascade.extraction.grammar import Grammar

TYPES = {"PERSON": "Person", "ORGANIZATION": "Organization", "LOCATION": "Location"}
# Errors on these files were never looked at while the grammar was written.
UNREAD = ("APW_19980424", "NYT_19980403")
TEXT = re.compile(r"<TEXT>(.*?)</TEXT>", re.DOTALL)
NOTE = re.compile(r"<ANNOTATION>.*?</ANNOTATION>", re.DOTALL)
MARKUP = re.compile(r"(<[^>]*>)")
OPENING = re.compile(r'<b_enamex type="(\w+)"')

Span = tuple[int, int, str]


def stories(path: Path) -> Iterator[tuple[str, set[Span]]]:
    """The text of each story, and its names. Those marked optional count like the others."""
    for marked in TEXT.findall(path.read_text(encoding="ascii")):
        text, key, start, kind = "", set(), 0, ""
        for piece in MARKUP.split(NOTE.sub("", marked)):
            if opening := OPENING.match(piece):
                start, kind = len(text), opening[1]
            elif piece == "<e_enamex>" and kind in TYPES:
                key.add((start, len(text), kind))
            elif not piece.startswith("<"):
                text += piece.replace("&AMP;", "&")
        yield text, key


def response(grammar: Grammar, text: str) -> set[Span]:
    document = grammar.read(text).document
    found = set()
    for sentence in range(len(document.sentences)):
        for item in document.preprocessed(sentence):
            for kind, tag in TYPES.items():
                if {"Name", tag} <= item.symbol.tags:
                    # IE-ER leaves honorifics outside a name.
                    name = (item.part("name") or [item])[0]
                    found.add((name.start, name.end, kind))
    return found


def count(grammar: Grammar, path: Path, *, upper: bool) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for text, key in stories(path):
        found = response(grammar, text.upper() if upper else text)
        for column, spans in (("key", key), ("found", found), ("right", key & found)):
            counts.update((kind, column) for *_, its in spans for kind in (its, "ALL"))
    return counts


def row(counts: Counter[tuple[str, str]]) -> str:
    def share(part: int, whole: int) -> str:
        return f"{100 * part / max(whole, 1):14.1f}"

    right, key, found = (counts["ALL", column] for column in ("right", "key", "found"))
    scores = (
        share(2 * counts[kind, "right"], counts[kind, "key"] + counts[kind, "found"])
        for kind in ("ALL", *TYPES)
    )
    return f"{key:14}{share(right, found)}{share(right, key)}{''.join(scores)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the IE-ER files, as NLTK distributes them")
    folder = parser.parse_args().folder
    paths = sorted(folder.glob("*_1998*"))
    if not paths:
        parser.error(f"{folder} has no IE-ER files")
    grammar = cascade.load("succession").domain.grammar
    print(" " * 18 + "".join(f"{each:>14}" for each in ("names", "P", "R", "F", *TYPES)))
    for case in ("as written", "capitals"):
        halves: dict[str, Counter[tuple[str, str]]] = {"read": Counter(), "unread": Counter()}
        for path in paths:
            half = "unread" if path.name in UNREAD else "read"
            halves[half] += count(grammar, path, upper=case == "capitals")
        for half, counts in {**halves, "all": halves["read"] + halves["unread"]}.items():
            print(f"{case:11}{half:7}{row(counts)}")


if __name__ == "__main__":
    main()
