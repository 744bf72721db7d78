"""Word lists and tables in files, as people type them and as spreadsheets save them."""

import pytest

from cascade import GrammarError
from tests import small_domain as d

GRAMMAR = """
    words Colour = file("colours.txt")
    table hue = file("hues.tsv")
    template T v: text
    phase domain
    rule r c:Colour => T(v = hue(c))
"""
CLEAN = {"colours.txt": "red\ndark blue", "hues.tsv": "red\twarm, bright\ndark blue\tcold"}


@pytest.mark.parametrize(
    "saved",
    [
        {},
        {"colours.txt": "red,\ndark blue,"},
        {"colours.txt": 'red\ndark blue\nSienna, Burnt\n"teal, pale"\n1,000 greys\nHue, Inc.'},
        {"colours.txt": '"red"\r\n"dark blue"'},
        {"hues.tsv": '"red"\t"warm, bright"\t\n"dark blue"\t"cold"\t'},
    ],
)
def test_the_same_entries(tmp_path, saved):
    made = d.made(d.load(tmp_path, GRAMMAR, CLEAN | saved), "red and dark blue")
    assert made == [{"v": ["warm, bright"]}, {"v": ["cold"]}]


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        ({"hues.tsv": "# Hues\nred;warm\ndark blue;cold"}, "hues.tsv:2: No line .* has a tab"),
        ({"colours.txt": "red, green, dark blue"}, "colours.txt:1: Put each entry on a line"),
        ({"colours.txt": "red\ngreen\nteal, dark blue"}, "colours.txt:3: Put each entry"),
        ({"colours.txt": "Red; Green\nTeal; Dark Blue"}, "colours.txt:1: Put each entry"),
    ],
)
def test_other_separators_are_refused(tmp_path, saved, complaint):
    with pytest.raises(GrammarError, match=complaint):
        d.load(tmp_path, GRAMMAR, CLEAN | saved)
