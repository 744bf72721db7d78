"""The ways in which a rule can take a fill from the phrase that it captured."""

from __future__ import annotations

NAMED = "full_name"
FORMS = {
    NAMED: "first(names(referent(one))) for one in each({0})",
    "head_word": "core({0}[!pronoun])",
    "modified_head": "span([{0}.modifier, core({0})]) if not {0}[pronoun]",
    "whole_phrase": "{0}[!pronoun]",
    "name_before_head": "first(names(first([{0}.modifier, {0}.owner][Name])))",
    "name_after_of": "first(names(first([{0}.of, {0}.description.of][Name])))",
    "words_after_of": "first([{0}.of, {0}.description.of][!Name])",
    "modifiers_alone": "span({0}.modifier[!Name, !Nationality, !participle])",
    "place_within": "first([tokens({0})[Nationality], phrases({0})[Name, Location]])",
    "count_before_head": "{0}.count",
}
"""Each is an expression, with a place for the phrase. The earlier wins a tie."""
CLASSES = ("NG", "Name", "Person", "Organization", "Location", "Date", "Money", "Percentage")
"""What a rule may ask of the phrase."""


def test_for(tag: str) -> str:
    return tag if tag == CLASSES[0] else f"{CLASSES[0]}[{tag}]"
