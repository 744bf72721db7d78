"""The ways in which a rule can take a fill from the phrase that it captured."""

from __future__ import annotations

FORMS = {
    "full_name": "first(names(referent(one))) for one in each(p)",
    "head_word": "core(p[!pronoun])",
    "modified_head": "span([p.modifier, core(p)]) if not p[pronoun]",
    "whole_phrase": "p[!pronoun]",
    "name_before_head": "first(names(first([p.modifier, p.owner][Name])))",
    "name_after_of": "first(names(first([p.of, p.description.of][Name])))",
    "words_after_of": "first([p.of, p.description.of][!Name])",
    "modifiers_alone": "span(p.modifier[!Name, !Nationality, !participle])",
    "place_within": "first([tokens(p)[Nationality], phrases(p)[Name, Location]])",
}
"""Each is the body of a definition over a phrase `p`. The earlier wins a tie."""
CLASSES = ("NG", "Name", "Person", "Organization", "Location", "Date", "Money", "Percentage")
"""What a rule may ask of the phrase."""


def definition(form: str) -> str:
    return f"define {form}(p) = {FORMS[form]}"


def test_for(tag: str) -> str:
    return tag if tag == CLASSES[0] else f"{CLASSES[0]}[{tag}]"
