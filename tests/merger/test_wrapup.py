"""Each stage, on templates built by hand from the examples of Soderland and Lehnert (1994).

The classifiers here are written out, so each test shows what its stage does with an answer.
"""

import json

import pytest

from merger import (
    ClosedSet,
    Evidence,
    Fill,
    Gated,
    Schema,
    Slot,
    Source,
    Template,
    TemplateType,
    Text,
    WrapUp,
)
from merger.policies.classifiers import Linear
from merger.policies.wrapup.migration import from_format_1


def kind(name, *slots):
    return name, TemplateType(name, {slot.name: slot for slot in slots})


DEVICES = Slot("device", "Device", many=True)
SCHEMA = Schema(
    dict(
        [
            kind("Entity", Slot("name", "text")),
            kind("Device", Slot("function", "text")),
            kind(
                "Equipment",
                Slot("kind", "text"),
                Slot("maker", "Entity"),
                Slot("status", "Status"),
            ),
            kind("Packaging", Slot("kind", "text"), Slot("material", "text"), DEVICES),
            kind(
                "Lithography",
                Slot("kind", "text"),
                Slot("equipment", "Equipment", many=True),
                DEVICES,
            ),
        ]
    ),
    {"Status": ClosedSet("Status", {"IN_USE": None, "AVAILABLE": None})},
)


def mention(type_name, sentence=0, **slots):
    start = 100 * sentence + len(str(slots))
    evidence = (Evidence(start, start + 5, "keyword"),)
    fills = {name: (Fill(Text(value), evidence),) for name, value in slots.items()}
    return Template(type_name, fills, (Source(start, start + 5, "keyword", sentence),))


def when(*features):
    """Says yes if any of the features holds, or always if there are none."""
    return Gated(Linear(-2 if features else 2, dict.fromkeys(features, 4)))


def run(stages, *mentions):
    """The stages are named as in a model of format 1, so every test also covers its migration."""
    data = {
        stage: {q: gated.to_data() for q, gated in its.items()} for stage, its in stages.items()
    }
    policy = WrapUp.from_data(from_format_1(data))
    assert WrapUp.from_data(json.loads(json.dumps(policy.to_data()))) == policy
    return policy.merge(SCHEMA, mentions, " " * 600)


def values(merged, type_name, path):
    found = (each for each in merged.templates if each.type == type_name)
    return [[str(fill.value) for fill in each.fills(path)] for each in found]


def test_the_filters_drop_a_spurious_name_and_a_spurious_material():
    merged = run(
        {
            "template filter": {"discard Entity": when("name~division")},
            "slot filter": {"discard Packaging.material": when("fill=epoxy")},
        },
        mention("Entity", name="Semiconductor Division"),
        mention("Entity", name="Mitsubishi Electronics America"),
        mention("Packaging", kind="SOJ", material="epoxy"),
    )
    assert values(merged, "Entity", "name") == [["Mitsubishi Electronics America"]]
    assert values(merged, "Packaging", "material") == [[]]
    _, first, second = merged.rulings
    assert (first.stage, first.accepted, second.accepted) == ("template filter", True, False)
    assert first.probability == pytest.approx(0.88, abs=0.01)
    assert first.reasons == ("name~division +4.00",)


def test_slot_merge_gives_plastic_to_tsop_and_not_to_soj():
    merged = run(
        {"slot merge": {"slot merge": when("sentence-internal")}},
        mention("Packaging", 0, kind="SOJ"),
        mention("Packaging", 2, material="plastic"),
        mention("Packaging", 2, kind="TSOP"),
    )
    assert values(merged, "Packaging", "kind") == [["SOJ"], ["TSOP"]]
    assert values(merged, "Packaging", "material") == [[], ["plastic"]]


def test_links_are_made_lowest_level_first():
    merged = run(
        {
            "links, level 2": {"link equipment": when("own-distance=-1")},
            "links, level 1": {"link maker": when("own-distance=0")},
        },
        mention("Entity", name="GCA"),
        mention("Equipment", kind="stepper"),
        mention("Lithography", 1, kind="UV"),
        mention("Lithography", 4, kind="e-beam"),
    )
    assert values(merged, "Lithography", "equipment.maker.name") == [["GCA"], []]


def test_links_merge_splits_by_equipment_and_keeps_the_devices():
    merged = run(
        {
            "links, level 2": {"link equipment": when(), "link device": when()},
            "links merge, level 2": {"split equipment": when()},
        },
        mention("Equipment", kind="Ultratech stepper"),
        mention("Equipment", kind="GCA stepper"),
        mention("Lithography", 1, kind="mix-and-match"),
        *(mention("Device", 1, function=each) for each in ("DRAM", "SRAM", "ASIC")),
    )
    steppers = values(merged, "Lithography", "equipment.kind")
    assert steppers == [["Ultratech stepper"], ["GCA stepper"]]
    assert values(merged, "Lithography", "device.function") == [["DRAM", "SRAM", "ASIC"]] * 2


def test_an_orphan_gets_a_parent_which_is_linked_and_defaults_reach_inside_it():
    merged = run(
        {
            "orphans, level 2": {"infer Lithography.equipment": when("kind=stepper")},
            "links of inferred parents, level 2": {"link device": when()},
            "slot defaults": {"fill Equipment.status=AVAILABLE": when("kind=stepper")},
        },
        mention("Equipment", kind="stepper"),
        mention("Equipment", kind="bonder"),
        mention("Device", function="DRAM"),
    )
    assert values(merged, "Lithography", "equipment.status") == [["AVAILABLE"]]
    assert values(merged, "Lithography", "device.function") == [["DRAM"]]
    assert values(merged, "Equipment", "status") == [["AVAILABLE"], []]
