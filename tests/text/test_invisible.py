"""Invisible characters and long runs of combining marks change no fact."""

import unicodedata

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import cascade
from cascade.authoring.explaining import explain
from cascade.text.invisible import visible
from cascade.text.spelling import fold, single_spaced

STORY = (
    "New head for Ambit\n\nAmbit Tools Inc. said Zoë Lund resigned as president on May 3, 2021. "
    "She will be succeeded by Bo Diaz, 51.\n\nDiaz was chairman of Norvale Corp."
)
INVISIBLE = "\xad\u061c\u200b\u200c\u200d\u200e\u200f\u202b\u2060\u2066\ufe0f\ufeff\U000e0101"
INSERTIONS = st.lists(st.tuples(st.integers(0, len(STORY)), st.text(INVISIBLE, min_size=1)))


@pytest.fixture(scope="module")
def extractor():
    return cascade.load("succession")


def quoted(data, text):
    """A result's data, with the visible words of each span in place of its offsets."""
    if isinstance(data, list):
        return [quoted(each, text) for each in data]
    if not isinstance(data, dict):
        return data
    if isinstance(data.get("start"), int):
        words = text[data["start"] : data["end"]]
        assert words == words.strip(INVISIBLE)
        if "anchor" in data:
            data = data | {"anchor": visible(text[slice(*data["anchor"])])}
        return data | {"start": len(visible(text[: data["start"]])), "end": visible(words)}
    return {name: quoted(each, text) for name, each in data.items()}


@settings(max_examples=40, deadline=None)
@given(INSERTIONS)
def test_invisible_characters_change_nothing_but_offsets(extractor, insertions):
    text = STORY
    for at, characters in sorted(insertions, reverse=True):
        text = text[:at] + characters + text[at:]
    clean, result = extractor.extract(STORY), extractor.extract(text)
    assert clean.events
    assert result.story.text == text
    assert quoted(result.to_dict(), text) == quoted(clean.to_dict(), STORY)
    assert extractor.domain.grammar.rules().triggers.possible(text)


def test_decisions_have_offsets_into_the_given_text(extractor):
    clean, shifted = extractor.extract(STORY), extractor.extract(f"\u200e{STORY}")
    starts = [each.later.sources[0].start + 1 for each in clean.decisions]
    assert starts
    assert [each.later.sources[0].start for each in shifted.decisions] == starts


def test_explain_sees_through_them(extractor):
    assert list(explain(extractor, "\xad".join(STORY))) == list(explain(extractor, STORY))


def test_every_default_ignorable_character_is_invisible():
    everything = "".join(map(chr, range(0xE1000)))
    assert not visible("".join(regex.findall(r"\p{Default_Ignorable_Code_Point}", everything)))


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f73\u0f71", "\uff9e\u0334"])
def test_a_long_run_of_marks_is_never_sorted_whole(monkeypatch, marks):
    lengths, normalize = [], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    assert fold(f"A{marks * 5000}") == "a"
    assert single_spaced(f"Zoe\u0308 x{marks * 5000}").startswith("Zoë x")
    assert max(lengths) < 100
