"""What can be told about a shape from its regular expression, without trying it on a word.

Only the common syntax is understood. A shape that uses any other gets bounds that always hold.
"""

from __future__ import annotations

import math
import re
import string
from functools import lru_cache, reduce
from typing import NamedTuple

import regex

SHORT_WORD = 16
"""In characters."""
_MOST_ROUNDS = 2 * SHORT_WORD
_ELEMENT = re.compile(
    r"""(?P<open> \( (?: \?(?:-?i)?: | (?P<look> \?<?[=!] ) | (?![?*]) ) )
      | (?P<atom> \[\^?+(?:\\.|[^][\\])+\] | \\[pP]\{\w+\} | \\[dwsDWS\W] | [^][\\(){}|?*+^$] )
      | (?: (?P<sign>[?*+]) | \{(?P<least>\d+)(?:,(?P<most>\d*))?\} ) [?+]?
      | [|)]
      | (?P<other> . )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_SIGNS = {"?": (0, 1), "*": (0, math.inf), "+": (1, math.inf)}


class Bounds(NamedTuple):
    capitals: float
    """The fewest capitals in a match of ASCII letters and given signs, or infinity if none is."""
    small_letters: float
    """Likewise, the fewest letters in lower case."""
    paths: float
    """The most ways that matching can try on a short word."""
    longest: float = 0
    """The most characters in a match."""
    endings: frozenset[str] = frozenset()
    """The ASCII characters that a match may end with."""
    may_be_empty: bool = True

    def then(self, other: Bounds) -> Bounds:
        return Bounds(
            self.capitals + other.capitals,
            self.small_letters + other.small_letters,
            self.paths * other.paths,
            self.longest + other.longest,
            self.endings | other.endings if other.may_be_empty else other.endings,
            self.may_be_empty and other.may_be_empty,
        )

    def repeated(self, least: int, most: float) -> Bounds:
        # Each round after the required ones takes a character.
        rounds = range(least, int(min(most, least + SHORT_WORD)) + 1)
        return Bounds(
            least and least * self.capitals,
            least and least * self.small_letters,
            sum(min(self.paths, 1e9) ** min(count, _MOST_ROUNDS) for count in rounds),
            most and self.longest and most * self.longest,
            self.endings,
            self.may_be_empty or not least,
        )


_ASCII = "".join(map(chr, range(128)))
_EMPTY = Bounds(0, 0, 1.0)
_UNKNOWN = Bounds(0, 0, math.inf, math.inf, frozenset(_ASCII))


@lru_cache(maxsize=4096)
def bounds(expression: str, signs: str) -> Bounds:
    """The bounds of an expression that compiles, for words of ASCII letters and these signs."""
    ignores_case = "(?i" in expression
    # Each open group is a list of branches, and each branch is a list of its elements' bounds.
    groups: list[list[list[Bounds]]] = [[[]]]
    is_look: list[bool] = []
    for element in _ELEMENT.finditer(expression.removeprefix("(?i)")):
        branch = groups[-1][-1]
        if element["other"]:
            return _UNKNOWN
        if element["atom"]:
            branch.append(_of_atom(element[0], ignores_case, signs))
        elif element["open"]:
            groups.append([[]])
            is_look.append(bool(element["look"]))
        elif element[0] == "|":
            groups[-1].append([])
        elif element[0] == ")":
            inner = _of_choice(groups.pop())
            groups[-1][-1].append(Bounds(0, 0, inner.paths) if is_look.pop() else inner)
        else:
            branch.append(branch.pop().repeated(*_counts(element)))
    return _of_choice(groups[0])


def _counts(repeat: re.Match[str]) -> tuple[int, float]:
    if repeat["sign"]:
        return _SIGNS[repeat["sign"]]
    least = int(repeat["least"])
    return least, least if repeat["most"] is None else float(repeat["most"] or math.inf)


def _of_choice(branches: list[list[Bounds]]) -> Bounds:
    totals = (reduce(Bounds.then, branch, _EMPTY) for branch in branches)
    capitals, small_letters, paths, longest, endings, empty = zip(*totals, strict=True)
    any_ending = frozenset().union(*endings)
    return Bounds(
        min(capitals), min(small_letters), sum(paths), max(longest), any_ending, any(empty)
    )


@lru_cache(maxsize=4096)
def _of_atom(atom: str, may_ignore_case: bool, signs: str) -> Bounds:
    """The bounds of an element that matches one character."""
    taken = frozenset(regex.findall(f"{atom}|(?i:{atom})" if may_ignore_case else atom, _ASCII))
    no_capital, no_small = map(taken.isdisjoint, (string.ascii_uppercase, string.ascii_lowercase))
    capitals: float = no_small
    small_letters: float = no_capital
    if not taken.isdisjoint(signs):
        capitals = small_letters = 0
    elif no_capital and no_small:
        capitals = small_letters = math.inf
    return Bounds(capitals, small_letters, 1.0, 1, taken, may_be_empty=False)
