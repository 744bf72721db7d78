import copy
import datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from merger import (
    MAX_RECORDS,
    Clash,
    ClosedSet,
    Evidence,
    Fill,
    Period,
    Schema,
    Slot,
    Source,
    Template,
    TemplateType,
    Text,
    distinct,
    unify,
)


def declare(name, *slots, **options):
    return name, TemplateType(name, {slot.name: slot for slot in slots}, **options)


EVENT = [
    Slot("who", "Agent"),
    Slot("other", "Agent"),
    Slot("what", "text"),
    Slot("when", "date"),
    Slot("tool", "Tool"),
    Slot("crowd", "Agent", many=True),
    Slot("roles", "Role", many=True),
    Slot("notes", "text", many=True),
]
SCHEMA = Schema(
    dict(
        [
            declare("Agent", Slot("name", "text"), Slot("boss", "Agent"), entity=True),
            declare("Role", Slot("who", "Agent", key=True), Slot("what", "text")),
            declare("Event", *EVENT),
            declare("Sale", *EVENT, parent="Event"),
            declare("Gift", *EVENT, parent="Event"),
        ]
    ),
    {"Tool": ClosedSet("Tool", {"ANY": None, "SAW": "ANY", "AXE": "ANY"})},
)


def make(kind, identity="", **slots):
    def fill(value):
        return value if isinstance(value, Fill) else Fill(value)

    lists = {k: v if isinstance(v, list) else [v] for k, v in slots.items()}
    filled = {k: tuple(map(fill, v)) for k, v in lists.items()}
    return Template(kind, filled, identity=frozenset(identity))


def at(start, value, tag=None):
    return Fill(value, (Evidence(start, start + 1, "rule"),), tag)


def days(first, last):
    return Period(*(day and datetime.date(1987, 3, day) for day in (first, last)))


def values(template, path):
    return [str(fill.value) for fill in template.fills(path)]


def test_the_narrower_type_member_and_period_win():
    a = make("Event", tool="SAW", when=days(None, 9))
    b = make("Sale", tool="ANY", when=days(3, 20))
    assert unify(SCHEMA, a, b) == make("Sale", tool="SAW", when=days(3, 9))


def test_a_clash_says_where_and_why():
    a, b = (make("Event", who=make("Agent", n, name=Text(n))) for n in "AB")
    assert unify(SCHEMA, a, b) == Clash("who.name", "'A' does not unify with 'B'")
    assert unify(SCHEMA, make("Sale"), make("Gift")).path == ""
    assert unify(SCHEMA, make("Sale", tool="SAW"), make("Sale", tool="AXE")).path == "tool"
    assert unify(SCHEMA, *(make("Sale", when=days(n, n)) for n in (1, 2))).path == "when"


def test_the_earliest_spelling_stays_with_all_the_evidence():
    a, b = make("Event", what=at(9, Text("OIL"))), make("Event", what=at(2, Text("oil")))
    [fill] = unify(SCHEMA, a, b).fills("what")
    assert (fill.value.text, [e.start for e in fill.evidence]) == ("oil", [2, 9])


def test_entities_that_become_one_do_so_everywhere():
    unnamed, named = make("Agent", "x"), make("Agent", "y", name=Text("Ann"))
    a = make("Event", who=unnamed, other=unnamed, roles=make("Role", who=unnamed, what=Text("k")))
    merged = unify(SCHEMA, a, make("Event", who=named, roles=make("Role", who=named)))
    assert values(merged, "other.name") == values(merged, "roles.who.name") == ["Ann"]
    assert values(merged, "roles.what") == ["k"]


def test_an_entity_inside_itself_is_a_reference():
    a = make("Event", who=make("Agent", "x", boss=make("Agent", "y")))
    merged = unify(SCHEMA, a, make("Event", who=make("Agent", "y")))
    assert merged == make("Event", who=make("Agent", "xy", boss=make("Agent", "xy")))


def test_distinct_joins_chains_and_lets_the_first_win():
    agents = [
        make("Agent", "a", name=Text("Ann")),
        make("Agent", "b", name=Text("Bo")),
        make("Agent", "ab"),
    ]
    assert distinct(SCHEMA, map(Fill, agents)) == (Fill(make("Agent", "ab", name=Text("Ann"))),)


def test_distinct_keeps_different_tags_apart_in_text_order():
    fills = [at(5, "SAW", Fill(Text("a"))), at(1, "SAW", Fill(Text("b")))]
    assert distinct(SCHEMA, fills * 2) == tuple(reversed(fills))


def test_evidence_keeps_its_two_ends():
    [fill] = distinct(SCHEMA, (at(n, "SAW") for n in range(10_000)))
    starts = [evidence.start for evidence in fill.evidence]
    assert (len(starts), starts[0], starts[-1]) == (MAX_RECORDS, 0, 9_999)


def fills(values, tags=None):
    return st.builds(at, st.integers(0, 3), values, st.none() if tags is None else st.none() | tags)


def single(values):
    return st.tuples(fills(values))


def several(values, tags=None):
    lists = st.lists(fills(values, tags), min_size=1, max_size=3)
    return lists.map(lambda found: distinct(SCHEMA, found))


def record(**slots):
    return st.fixed_dictionaries({}, optional=slots)


def agents(letters, **slots):
    identities = st.frozensets(st.sampled_from(letters), min_size=1, max_size=2)
    return st.builds(Template, st.just("Agent"), record(**slots), identity=identities)


TEXTS = st.sampled_from(["a", "A", "a", "A", "b"]).map(Text)
AGENTS = agents("pqrst", name=single(TEXTS), boss=single(agents("xyz", name=single(TEXTS))))
ROLES = st.builds(Template, st.just("Role"), record(who=single(AGENTS), what=single(TEXTS)))
EVENTS = (
    st.builds(
        Template,
        st.sampled_from(["Event", "Event", "Sale", "Sale", "Gift"]),
        record(
            who=single(AGENTS),
            other=single(AGENTS),
            what=single(TEXTS),
            when=single(st.sampled_from([days(None, 5), days(3, None), days(4, 9), days(9, 9)])),
            tool=single(st.sampled_from(["ANY", "SAW", "AXE"])),
            crowd=several(AGENTS),
            roles=several(ROLES),
            notes=several(TEXTS, fills(TEXTS | AGENTS)),
        ),
        st.tuples(st.integers(0, 3).map(lambda n: Source(n, n + 1, "rule"))),
    )
    # The laws are about templates that already agree with themselves on each entity.
    .map(lambda event: unify(SCHEMA, event, Template("Event")))
    .map(lambda event: event if isinstance(event, Template) else Template("Event"))
)


def meet(a, b):
    outcome = a and b and unify(SCHEMA, a, b)
    return outcome if isinstance(outcome, Template) else None


@given(EVENTS)
def test_idempotent(a):
    assert unify(SCHEMA, a, copy.deepcopy(a)) == a


@given(EVENTS, EVENTS)
def test_commutative_and_changes_nothing(a, b):
    before = copy.deepcopy((a, b))
    assert meet(a, b) == meet(b, a)
    assert (a, b) == before


@settings(max_examples=200)
@given(EVENTS, EVENTS, EVENTS)
def test_associative(a, b, c):
    assert meet(meet(a, b), c) == meet(a, meet(b, c))
