"""Each question must be true of the pairs that the manual describes, and false of others."""

import pytest

from merger import Fill, Schema, Slot, Source, Template, TemplateType, Text
from merger.workspace import Workspace

SLOTS = {name: Slot(name, "text") for name in ("place", "name")}
SCHEMA = Schema({"Storm": TemplateType("Storm", SLOTS)})


def storm(start=0, sentence=0, paragraph=0, rule="hit", trigger="hit", **slots):
    fills = {name: (Fill(Text(value)),) for name, value in slots.items()}
    return Template(
        "Storm", fills, (Source(start, start + 10, rule, sentence, paragraph, trigger),)
    )


def answers(later):
    return Workspace(SCHEMA, [storm(place="Port Arden"), later], "").questions(0, 1)


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [
        ("same:place", {"place": "PORT ARDEN"}, {"place": "Keld"}),
        ("different:place", {"place": "Keld"}, {"name": "Ida"}),
        ("only-later:name", {"name": "Ida"}, {"place": "Keld"}),
        ("only-earlier:place", {"name": "Ida"}, {"place": "Keld"}),
        ("later-subsumes", {"place": "Port Arden", "name": "Ida"}, {"name": "Ida"}),
        ("earlier-subsumes", {"place": "Port Arden"}, {"place": "Port Arden", "name": "Ida"}),
        ("some-overlap-in-content", {"place": "Port Arden"}, {"place": "Arden"}),
        ("shared-word", {"name": "Arden"}, {"name": "Ida"}),
        ("overlapping-text", {"start": 9}, {"start": 10}),
        ("less-than-50-chars", {"start": 59}, {"start": 60}),
        ("less-than-2-sentences", {"sentence": 1}, {"sentence": 2}),
        ("sentence-internal", {"sentence": 0}, {"sentence": 1}),
        ("same-paragraph", {"sentence": 1}, {"sentence": 1, "paragraph": 1}),
        ("same-rule", {"trigger": "batter"}, {"rule": "landfall"}),
        ("same-trigger", {"rule": "landfall"}, {"trigger": "batter"}),
    ],
)
def test_a_question_tells_two_pairs_apart(question, yes, no):
    assert question in answers(storm(**yes))
    assert question not in answers(storm(**no))
