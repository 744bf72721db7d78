import json

import pytest

import cascade
from cascade.formats.result_lines import read_events, render

APPOINTMENT = (
    "Keld Paper Co., a maker of boxes, said Ms. Ana Ruiz, a former banker, was named president. "
    "Ruiz joined the company in May. She praised Keld."
)
ATTACK = (
    "Guerrillas of the Farabundo Marti National Liberation Front (FMLN) bombed a rural school "
    "and killed two guards. The school was destroyed."
)
DEAL = "Keld Paper Co. agreed to buy Orvo Mills Inc for $5 million. "


def mentions(domain, text, path):
    result = cascade.load(domain, policy="baseline").extract(text)
    return [each for event in result.events[:1] for f in event.fills(path) for each in f.mentions]


@pytest.mark.parametrize(
    ("domain", "text", "path", "expected"),
    [
        ("succession", APPOINTMENT, "succession_org",
         "Keld Paper Co.:name|a maker of boxes:description|the company:nominal|Keld:name"),
        ("succession", APPOINTMENT, "in_and_out.io_person",
         "Ana Ruiz:name|a former banker:description|Ruiz:name"),
        ("terrorism", ATTACK, "perp_org_id",
         "Farabundo Marti National Liberation Front:name|FMLN:name"),
        ("terrorism", ATTACK, "phys_tgt_id", "rural school:nominal|The school:nominal"),
        ("terrorism", ATTACK, "hum_tgt_num", ""),
        ("terrorism", "Rebels burned a bus. The buses were idle.", "phys_tgt_id", "bus:nominal"),
        ("acquisitions", DEAL + "The company grew.", "purchaser",
         "Keld Paper Co.:name|The company:nominal"),
        ("acquisitions", DEAL, "dlramt", ""),
    ],
)  # fmt: skip
def test_an_entity_fill_has_its_mentions_in_text_order(domain, text, path, expected):
    found = mentions(domain, text, path)
    assert "|".join(f"{each.text}:{each.kind}" for each in found) == expected
    assert all(text[each.start : each.end] == each.text for each in found)


@pytest.mark.parametrize(("gaps", "count"), [((4, 4), 3), ((4, 5), 2), ((5, 4), 1)])
def test_a_chain_of_mentions_runs_as_far_as_each_link_reaches(gaps, count):
    later = "".join(" It rained." * gap + " The school is old." for gap in gaps)
    assert len(mentions("terrorism", "Rebels bombed a school." + later, "phys_tgt_id")) == count


def test_offsets_count_invisible_characters():
    text = APPOINTMENT.replace("boxes", "box\u00ades")
    found = mentions("succession", text, "in_and_out.io_person")
    assert [text[m.start : m.end] for m in found] == ["Ana Ruiz", "a former banker", "Ruiz"]


def test_json_lines_keep_mentions_and_open_without_them(tmp_path):
    result = cascade.load("succession").extract(APPOINTMENT)
    line = render(result)
    bare = json.loads(line, object_hook=lambda d: {k: v for k, v in d.items() if k != "mentions"})
    (tmp_path / "results.jsonl").write_text(line + json.dumps(bare))
    kept, without = (
        events[0].fills("succession_org")[0].mentions
        for _, events in read_events(tmp_path / "results.jsonl")
    )
    assert kept == result.events[0].fills("succession_org")[0].mentions != ()
    assert without == ()


def test_the_names_of_one_entity_are_limited():
    found = mentions("acquisitions", DEAL + "Keld grew. " * 150, "purchaser")
    assert len(found) == 100
