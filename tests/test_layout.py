"""The rules of the tree that `lint-imports` cannot see."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
DOMAIN_WORDS = re.compile(r"(?i)\b(victim|perpetrator|chairman|stepper|purchaser)s?\b")


def test_grammars_and_domains_hold_no_python():
    assert not [path for name in ("grammars", "domains") for path in (ROOT / name).rglob("*.py")]


def test_no_word_of_a_domain_is_in_the_engine_or_the_merger():
    sources = [path for name in ("cascade", "merger") for path in (ROOT / name).rglob("*.py")]
    assert sources
    assert not [path for path in sources if DOMAIN_WORDS.search(path.read_text(encoding="utf-8"))]
