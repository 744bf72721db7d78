"""How words are used in news, from the CoNLL-2000 training file."""

from collections import Counter
from pathlib import Path

PARTS = {"NN": "noun", "VB": "verb", "JJ": "adjective", "RB": "adverb"}


class Usage:
    def __init__(self, path: Path) -> None:
        self.by_part: Counter[tuple[str, str]] = Counter()
        self.as_word: Counter[str] = Counter()
        self.as_name: Counter[str] = Counter()
        for line in path.read_text(encoding="utf-8").splitlines():
            if not line.strip():
                continue
            form, tag, _ = line.split()
            if tag.startswith("NNP"):
                self.as_name[form.lower()] += 1
            elif form.islower():
                self.as_word[form] += 1
                if tag[:2] in PARTS:
                    self.by_part[form, PARTS[tag[:2]]] += 1
