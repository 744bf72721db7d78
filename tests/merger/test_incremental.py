from merger import (
    MAX_RECORDS,
    MAX_SIZE,
    Baseline,
    Fill,
    Schema,
    Slot,
    Source,
    Template,
    TemplateType,
    Text,
)

SLOTS = {"what": Slot("what", "text"), "notes": Slot("notes", "text", many=True)}
SCHEMA = Schema({"Event": TemplateType("Event", SLOTS)})


def merge(slots):
    templates = [
        Template("Event", {k: (Fill(Text(v)),) for k, v in s.items()}, (Source(n, n + 1, "r"),))
        for n, s in enumerate(slots)
    ]
    return Baseline().merge(SCHEMA, templates, "")


def test_each_template_joins_the_nearest_that_fits():
    merged = merge([{"what": "a"}, {"what": "b"}, {}, {"what": "a"}, {}])
    assert [[s.start for s in t.sources] for t in merged.templates] == [[0, 3, 4], [1, 2]]
    assert [d.merged for d in merged.decisions] == [False, True, False, True, True]
    assert merged.decisions[0].outcome.path == "what"


def test_nothing_to_merge():
    assert merge([]).templates == ()


def test_ten_thousand_repeats_make_one_template_of_bounded_size():
    merged = merge([{"what": "a"}] * 10_000)
    assert [len(template.sources) for template in merged.templates] == [MAX_RECORDS]
    assert len(merged.decisions) == 9_999


def test_a_full_template_takes_no_more_and_no_fill_is_lost():
    merged = merge([{"notes": str(n)} for n in range(MAX_SIZE + 5)])
    assert [len(template.fills("notes")) for template in merged.templates] == [MAX_SIZE, 5]


def test_a_template_that_is_made_huge_is_merged_with_none():
    notes = tuple(Fill(Text(str(n))) for n in range(MAX_SIZE))
    schema = Schema({"T": TemplateType("T", {n: Slot(n, "text", many=True) for n in "abcdef"})})
    for slots, left in (("abcde", 1), ("abcdef", 2)):
        templates = [Template("T", dict.fromkeys(slots, notes)), Template("T", {"a": notes[:1]})]
        assert len(Baseline().merge(schema, templates, "").templates) == left
