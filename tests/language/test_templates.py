"""Templates, entities, constraints and views, from the grammar to the merged result."""

import pytest

from tests import small_domain as d

BASE = """
    set Kind = MEETING | LUNCH < MEETING | DUEL
    words MEETING = met
    words LUNCH = fed
    words DUEL = fought
    alias [Name] of [Name] by part
    entity Human
        name: text = first(names(it))
        aliases: many text = rest(names(it))
    template Special < Meeting
    phase preprocess
    rule name -> Name { (capitalised | initial)+ }
    phase domain
    rule both a:Name? k:(MEETING | DUEL) b:Name? => Meeting(host = a, guests = b, kind = k)
    rule special a:Name "shone" => Special(host = a)
    template Meeting
        host: Human
        guests: many Human
        kind: Kind
    """


def extract(folder, more, text):
    return d.load(folder, d.joined(BASE, more)).extract(text)


def test_subtypes_narrower_values_and_many_slots_unify(tmp_path):
    [event] = extract(tmp_path, "", "Ann Lee met Bo. Lee fed Cy. Lee shone.").events
    assert event.type == "Special"
    assert d.leaves(event) == {
        "host.name": ["Ann Lee"],
        "host.aliases": ["Lee"],
        "guests.name": ["Bo", "Cy"],
        "kind": ["LUNCH"],
    }


@pytest.mark.parametrize(
    ("constraint", "merged", "apart"),
    [
        ("", "Ann met Bo. Ann fed Bo.", "Ann met Bo. Ann fought Bo."),
        ("", "Ann met Bo. Ann met.", "Ann met Bo. Cy met Bo."),
        ("differ host, guests", "Ann met, we met Bo.", "Ann met, we met Ann."),
        ("agree guests", "Ann met Bo. Ann met.", "Ann met Bo. Ann met Cy."),
        ("overlap guests.name", "Ann met Bo. Ann met Bo.", "Ann met Bo. Ann met Cy."),
        ("share host, guests", "Ann met, Ann met Bo.", "Ann met, we met Bo."),
        ("within 1", "Ann met. Ann met.", "Ann met. It was late. Ann met."),
        ("within 1", "Ann shone. Ann shone.", "Ann shone. It was late. Ann shone."),
    ],
)
def test_what_keeps_templates_apart(tmp_path, constraint, merged, apart):
    counts = [len(extract(tmp_path, f"    {constraint}", text).events) for text in (merged, apart)]
    assert counts == [1, 2]


def test_phrases_with_a_key_in_common_are_one_entity(tmp_path):
    more = """
        entity Clan
            key family: text = last(tokens(it))
        template Feud
            clans: many Clan
        rule feud (x:Name ","?)+ "feud" => Feud(clans = x)
        """
    [event] = extract(tmp_path, more, "so Ann Lee, Bo Lee, Cy Wu feud").events
    assert d.leaves(event) == {"clans.family": ["Lee", "Wu"]}


def test_entities_may_describe_each_other_along_a_long_chain(tmp_path):
    more = """
        entity Link
            name: text = it
            next: Link = first(after(it)[Figure]) or first(opening(1)[Figure])
        shape Figure = /\\d+/
        rule link "from" x:Figure => Link(x)
        """
    [event] = extract(tmp_path, more, "from 1 2").events
    assert d.leaves(event) == {"name": ["1"], "next.name": ["2"]}
    result = extract(tmp_path, more, "from " + " ".join(map(str, range(600))))
    assert result.to_dict()["events"][0]["slots"]["name"][0]["value"] == "0"


def test_a_view_joins_objects_by_their_keys_and_keeps_the_evidence(tmp_path):
    more = """
        template Card
            key who: text
            did: many Kind
        view m: Meeting => Card(who = m.host.name, did = tagged(m.kind, m.guests.name))
        """
    text = "Ann fed Bo. Ann fought Cy. Di shone."
    result = extract(tmp_path, more, text)
    assert len(result.templates) == 3
    assert list(map(d.leaves, result.events)) == [
        {"who": ["Ann"], "did": ["LUNCH", "DUEL"]},
        {"who": ["Di"]},
    ]
    did = result.events[0].fills("did")
    assert [str(fill.tag.value) for fill in did] == ["Bo", "Cy"]
    spans = [(text[e.start : e.end], e.rule) for fill in did for e in fill.evidence]
    assert spans == [("fed", "both"), ("fought", "both")]
