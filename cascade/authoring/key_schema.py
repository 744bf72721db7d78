"""The schema that some keys imply, as the text of a grammar file."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from attrs import define, field, frozen

from cascade.errors import InputError, Place, Problem
from cascade.files.reading import read_unpacked
from cascade.formats.keys import objects
from cascade.formats.keys.annotated import AnnotatedStory
from cascade.formats.keys.annotated_names import legal_name, spelling_in
from cascade.formats.keys.annotated_reader import read_annotated
from cascade.formats.keys.objects import ROOT, LinkedObject
from cascade.language.parser import quoted
from cascade.scoring.metrics import all_key_files, are_annotated
from merger import DATE, TEXT

MOST_MEMBERS = 60
"""Bare fills of more kinds than this are text, and no closed set."""
_NAME = re.compile(r"[^\W\d]\w*")
_NUMBERED_SLOT = re.compile(r"(?m)^0\.\s+\S")
_DAY = r"\d{4}-\d\d-\d\d"
_DATE = re.compile(rf"{_DAY}|(?:{_DAY}|\.\.)/(?:{_DAY}|\.\.)")
_KEYWORDS = frozenset(
    ["key", "many", "differ", "agree", "overlap", "share", "within", "merge", "choice"]
)
_ENGLISH_TAGS = frozenset(["NG", "VG"])


@define
class _Use:
    """How the keys fill one slot."""

    many: bool = False
    strings: int = 0
    dates: int = 0
    members: Counter[str] = field(factory=Counter)
    targets: Counter[str] = field(factory=Counter)

    @property
    def points(self) -> bool:
        return self.targets.total() > self.strings + self.members.total()

    @property
    def is_closed(self) -> bool:
        is_worded = any(member[0].isalpha() for member in self.members)
        is_bare = self.members.total() > self.strings + self.targets.total()
        return is_bare and is_worded and len(self.members) <= MOST_MEMBERS


_Types: TypeAlias = dict[str, dict[str, _Use]]


@frozen
class KeySchema:
    grammar: str
    slots: Sequence[str]
    """Those to score, each as `TYPE.SLOT`, if the keys are linked objects."""
    warnings: Sequence[Problem]


def schema_of(keys: Iterable[Path]) -> KeySchema:
    types: _Types = {}
    warnings: list[Problem] = []
    files = all_key_files(keys)
    if are_annotated(files):
        return _annotated_schema([story for file in files for story in read_annotated(file)])
    for file in files:
        text = read_unpacked(file)
        if _NUMBERED_SLOT.search(text) and not objects.HEADER.search(text):
            raise InputError(
                "These keys have numbered slots, as in MUC-4, and a schema is derived only from "
                "linked objects. Start from a domain that reads this form: --from terrorism.",
                Place(str(file)),
            )
        found = objects.read(file, is_key=True)
        warnings += found.warnings
        for story in found.stories.values():
            _count(story, types)
    warnings += _drop_unnameable(types)
    slots = [f"{type_name}.{slot}" for type_name, uses in types.items() for slot in uses]
    if not slots:
        raise InputError("These keys fill no slot, so they imply no schema.")
    return KeySchema("\n\n".join(_Writer(types).paragraphs()) + "\n", slots, warnings)


def _annotated_schema(stories: Sequence[AnnotatedStory]) -> KeySchema:
    """A template for each type, whose slots hold text unless their fills are dates or labels."""
    types: _Types = {}
    values: dict[tuple[str, str], Counter[str]] = {}
    for each in stories:
        text = " ".join(each.story.text.upper().split())
        for event in each.events:
            type_name = spelling_in(types, event.type) or _type_name(event.type)
            uses = types.setdefault(type_name, {})
            for name, fills in event.slots.items():
                slot = spelling_in(uses, name) or legal_name(name)
                use = uses.setdefault(slot, _Use())
                use.many |= len(fills) > 1
                for best, *_ in fills:
                    value = " ".join(best.text.upper().split())
                    is_label = best.start is None and not _occurs(value, text)
                    is_date = is_label and bool(_DATE.fullmatch(value))
                    if best.start is None:
                        values.setdefault((type_name, slot), Counter())[value] += 1
                    if is_label and not is_date:
                        use.members[value] += 1
                    else:
                        use.strings += 1
                        use.dates += is_date
    if not types:
        raise InputError("These keys have no event, so they imply no schema.")
    for type_name, uses in types.items():
        for slot, use in uses.items():
            bare = values.get((type_name, slot), Counter())
            if use.is_closed and len(bare) <= min(MOST_MEMBERS, bare.total() / 2):
                use.members, use.strings, use.dates = bare, 0, 0
            else:
                use.strings += use.members.total()
                use.members.clear()
                use.many |= 2 * use.dates <= use.strings
    return KeySchema("\n\n".join(_Writer(types).paragraphs()) + "\n", (), ())


def _occurs(value: str, text: str) -> bool:
    return value in text and re.search(rf"(?<!\w){re.escape(value)}(?!\w)", text) is not None


def _type_name(name: str) -> str:
    """The grammar's own words are in lower case, so a capital keeps a type apart from them."""
    legal = legal_name(name)
    return legal[0].upper() + legal[1:]


def _count(story: Sequence[LinkedObject], types: _Types) -> None:
    type_of = {one.name: one.type for one in story if one.type != ROOT}
    for one in (one for one in story if one.type != ROOT):
        uses = types.setdefault(one.type, {})
        for name, entries in one.slots.items():
            use = uses.setdefault(name, _Use())
            use.many |= any(len(alternative) > 1 for alternative in entries.lists)
            for entry in (entry for alternative in entries.lists for entry in alternative):
                if entry.kind == "string":
                    use.strings += 1
                    use.dates += bool(_DATE.fullmatch(entry.value))
                elif entry.kind == "member":
                    use.members[" ".join(entry.value.upper().split())] += 1
                elif entry.value in type_of:
                    use.targets[type_of[entry.value]] += 1


def _drop_unnameable(types: _Types) -> Iterator[Problem]:
    reason = "is left out: a name has only letters, digits and '_', and starts with no digit."
    for type_name in [type_name for type_name in types if not _NAME.fullmatch(type_name)]:
        del types[type_name]
        yield Problem(f"The type {type_name} {reason}")
    for type_name, uses in types.items():
        for slot, use in list(uses.items()):
            use.targets = Counter({t: n for t, n in use.targets.items() if t in types})
            if not _NAME.fullmatch(slot):
                del uses[slot]
                yield Problem(f"The slot {type_name}.{slot} {reason}")


class _Writer:
    def __init__(self, types: _Types) -> None:
        self._types = types
        self._taken = set(types)
        self._parents: dict[str, str] = {}
        self._sets: dict[str, Counter[str]] = {}
        self._set_of: dict[tuple[str, str], str] = {}
        self._find_parents()
        self._find_sets()

    def paragraphs(self) -> Iterator[str]:
        yield "# What to extract, in the shape of the keys.\nimport english\nrestore case"
        if self._sets:
            yield "\n".join(_set(name, members) for name, members in self._sets.items())
        declared = set()
        for type_name, uses in self._types.items():
            if (parent := self._parents.get(type_name)) and parent not in declared:
                declared.add(parent)
                yield f"# Stands for any of the types below it.\ntemplate {parent}"
            heading = f"template {type_name} < {parent}" if parent else f"template {type_name}"
            yield "\n".join([heading, *(self._slot(type_name, slot) for slot in uses)])

    def _slot(self, type_name: str, slot: str) -> str:
        use = self._types[type_name][slot]
        holds = self._set_of.get((type_name, slot), DATE if 2 * use.dates > use.strings else TEXT)
        if use.points:
            first, *others = use.targets
            holds = self._parents[first] if others else first
        # Output has slot names in capitals, so any case will do for one that is a keyword.
        name = slot.capitalize() if slot.lower() in _KEYWORDS else slot.lower()
        return f"    {name}: {'many ' * use.many}{holds}"

    def _find_parents(self) -> None:
        """A slot has one type, so all the types that it points to need one parent."""
        families: list[tuple[str, set[str]]] = []
        for slot, use in (each for uses in self._types.values() for each in uses.items()):
            if use.points and len(use.targets) > 1:
                related = [family for family in families if family[1] & use.targets.keys()]
                families = [family for family in families if family not in related]
                type_names = set(use.targets).union(*(type_names for _, type_names in related))
                families.append((related[0][0] if related else slot, type_names))
        for slot, type_names in families:
            self._parents |= dict.fromkeys(type_names, _fresh([slot, f"ANY_{slot}"], self._taken))

    def _find_sets(self) -> None:
        """Slots of one name share a set if their types can unify, or if they share a value."""
        shared: dict[str, list[list[str]]] = {}
        for type_name, uses in self._types.items():
            for slot in (slot for slot, use in uses.items() if use.is_closed):
                groups = shared.setdefault(slot, [])
                if akin := [g for g in groups if self._akin(slot, g[0], type_name)]:
                    akin[0].append(type_name)
                else:
                    groups.append([type_name])
        for slot, groups in shared.items():
            for group in groups:
                owner = self._parents.get(group[0], group[0]) if group[1:] else group[0]
                names = [_camel(slot), _camel(f"{owner}_{slot}")]
                name = _fresh(names[len(groups) > 1 :], self._taken)
                self._sets[name] = sum((self._types[t][slot].members for t in group), Counter())
                self._set_of |= {(each, slot): name for each in group}

    def _akin(self, slot: str, one: str, other: str) -> bool:
        if self._parents.get(one, one) == self._parents.get(other, other):
            return True
        mine, theirs = (self._types[type_name][slot].members.keys() for type_name in (one, other))
        return 2 * len(mine & theirs) > min(len(mine), len(theirs))


def _set(name: str, members: Mapping[str, int]) -> str:
    taken = set(_ENGLISH_TAGS)
    values = []
    for member in sorted(members, key=lambda member: (-members[member], member)):
        word = re.sub(r"\W+", "_", member).strip("_")
        tag = _fresh([word if _NAME.fullmatch(word) else f"_{word}"], taken)
        values.append(tag if tag == member else f"{tag} {quoted(member)}")
    # Lines break only before a bar.
    glued = " |\0".join(value.replace(" ", "\0") for value in values)
    lines = textwrap.wrap(
        f"set\0{name}\0=\0{glued}",
        100,
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join(lines).replace("\0", " ")


def _camel(name: str) -> str:
    return name.title().replace("_", "") if name[0] != "_" else name.title()


def _fresh(wishes: Sequence[str], taken: set[str]) -> str:
    numbered = (f"{wishes[-1]}_{number}" for number in range(2, len(taken) + 3))
    name = next(name for name in (*wishes, *numbered) if name not in taken)
    taken.add(name)
    return name
