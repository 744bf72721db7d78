import pytest

from merger import Constraint, Fill, Schema, Slot, Source, Template, TemplateType, combine

SLOTS = {"to": Slot("to", "Agent"), "by": Slot("by", "Agent"), "all": Slot("all", "Agent", True)}


def schema(constraint):
    types = [
        TemplateType("Agent", {}, entity=True),
        TemplateType("Base", SLOTS, constraints=(constraint,)),
        TemplateType("Event", SLOTS, parent="Base"),
        TemplateType("Outer", {"inner": Slot("inner", "Event")}),
    ]
    return Schema({kind.name: kind for kind in types})


def event(sentence=0, **slots):
    filled = {
        slot: tuple(Fill(Template("Agent", identity=frozenset(n))) for n in names.split())
        for slot, names in slots.items()
    }
    return Template("Event", filled, (Source(0, 1, "rule", sentence),))


@pytest.mark.parametrize(
    ("constraint", "a", "allowed", "barred"),
    [
        (Constraint("differ", ("to", "by")), event(to="ab"), event(by="c"), event(by="bc")),
        (Constraint("agree", ("all",)), event(all="a b"), event(all="b ax"), event(all="a")),
        (Constraint("overlap", ("all",)), event(1, all="a b"), event(all="b c"), event(all="c")),
        (Constraint("overlap", ("all",)), event(1, all="a"), event(), event(all="c")),
        (Constraint("overlap", ("all",)), event(all="a"), event(all="c"), event(1, all="c")),
        (Constraint("share", ("to", "by")), event(by="a"), event(by="ab"), event(to="a")),
        (Constraint("within", limit=2), event(1), event(3), event(4)),
    ],
)
def test_each_kind(constraint, a, allowed, barred):
    assert isinstance(combine(schema(constraint), a, allowed), Template)
    assert not isinstance(combine(schema(constraint), a, barred), Template)


def test_a_nested_type_keeps_its_constraints():
    a, b = (Template("Outer", {"inner": (Fill(e),)}) for e in (event(to="a"), event(by="a")))
    clash = combine(schema(Constraint("differ", ("to", "by"))), a, b)
    assert str(clash) == "inner.by: must differ from to"
