"""Every expression and function, through a slot that it fills."""

import datetime

import pytest

from tests import small_domain as d

BASE = r"""
    class NG, Date
    set Kind = ATTACK | ARSON < ATTACK | CAR_BOMB "CAR BOMB"
    words Animal = noun(cat, dog)
    words ARSON = arson
    words Pronoun = she
    words Land = dutch = Holland
    words Tall = dutch = tall
    words numeric = one = 1, two = 2, six = 6, twelve = 12, dozen = 12, hundred = 100,
        thousand = 1000, million = 1000000
    words number_joiner = and
    words Month numeric = February = 2, May = 5, December = 12
    words Weekday numeric = Monday = 1, Friday = 5
    words Offset numeric = yesterday = -1, last = -1, next = 1, ago = -1
    words Unit numeric = days = 1, week = 7, month = 30, year = 365
    shape Figure numeric = /\d[\d,.]*/
    alias [Name] of [Name] by part
    refer [Pronoun] to [Name] within 1
    table long = ceo = "chief executive", file("rows.tsv")
    define both(a, b = "none") = [a, b]
    define subject = x
    entity Human
        name: text = first(names(it))
    template Pair
        one: text
    template T
        v: many text
        kind: many Kind
        one: text

    phase preprocess
    rule name -> Name { capitalised[!numeric]+ }
    phase parse
    rule group -> NG { "the" size:("big" | "small")? head:Animal }
    rule aged -> NG { head:Name "aged" age:Figure }
    rule date -> Date {
        day:Figure? month:Month year:Figure? | offset:Offset? weekday:Weekday
        | offset:Offset (unit:Unit | month:Month)? | amount:numeric unit:Unit offset:Offset
    }
    phase domain
    """
WEDNESDAY = datetime.date(1990, 1, 31)


def fills(folder, action, text, date=WEDNESDAY):
    """Each phrase between the braces is captured as `x`, and all of them together as `all`."""
    rule = f'rule r "{{" all:(x:(!"}}"))+ "}}" absent:"?"? => {action}'
    extractor = d.load(folder, d.joined(BASE, rule), {"rows.tsv": "vp\tvice\tdeputy"})
    text = text if "{" in text else f"so {{ {text} }}"
    return [value for each in d.made(extractor, text, date) for v in each.values() for value in v]


@pytest.mark.parametrize(
    ("expression", "text", "wanted"),
    [
        ("x", "a b", ["a", "b"]),
        ("[head, match]", "a", ["{", "{ a }"]),
        ('["text", 3, CAR_BOMB, nothing, absent]', "a", ["text", "3", "CAR BOMB"]),
        ("x.size", "the cat the big dog", ["big"]),
        ("x.plurality", "cats a the dog", ["plural", "singular"]),
        ("x.Kind", "arson", ["ARSON"]),
        ("Human(x).name", "Lee", ["Lee"]),
        ("x[Animal, !plural]", "cats a dog", ["dog"]),
        ('absent or x or "z"', "a", ["a"]),
        ('[x and "yes", absent and "no"]', "a", ["yes"]),
        ('["yes" if not absent, "no" if not x]', "a", ["yes"]),
        ('"p" if absent else "q" if x else "r"', "a", ["q"]),
        ('text(x) == ["B", "c"]', "a b", ["b"]),
        ('text(x) != ["B", "c"]', "a b", ["a"]),
        ("x == first(x)", "Ann Lee met Bo and Lee", ["Ann Lee", "Lee"]),
        ('"same" if Pair(one = x) == Pair(one = "A")', "a", ["same"]),
        ('"same" if Pair(one = x) == Pair(one = "b")', "a", []),
        ("number(x) < 10", "9 10 11", ["9"]),
        ("x > x[Animal]", "a cat b", ["b"]),
        ("date(x) > today()", "yesterday , next Friday", ["1990-02-02"]),
        ('join([a, b], "") for a in x for b in x != a', "p q", ["pq", "qp"]),
        ('[both(subject), both(b = "c", a = "b")]', "a", ["a", "none", "b", "c"]),
        ("long(x)", "CEO a vp", ["chief executive", "vice", "deputy"]),
        ("[last(x), first(x), count(x), count(absent)]", "a b c", ["c", "a", "3", "0"]),
        ("rest(x)", "a b c", ["b", "c"]),
        ("lemma(x)", "the big cats", ["cat"]),
        ("[lemma(x, Tall), lemma(x, Land)]", "dutch", ["tall", "Holland"]),
        ("core(x)", "the cat , Ann Lee aged 7", ["cat", ",", "Ann Lee"]),
        ("tokens(x)", "the cat", ["the", "cat"]),
        ("phrases(x)", "Ann Lee aged 7", ["Ann Lee aged 7", "aged", "7"]),
        ("span([last(x), first(x)])", "a b c", ["a b c"]),
        ("referent(x).age", "so Ann Lee aged 7 left. So { she } said.", ["7"]),
        ("names(x)", "so { Lee } is Ann Lee", ["Ann Lee", "Lee"]),
        ("mentions(x).age", "so { Ann Lee } and Lee aged 7", ["7"]),
        ("before(x)[Animal]", "A cats. A cat dog { a } dogs", ["dog", "cat"]),
        ("before(x, 1)[Animal]", "A cats. A cat dog { a } dogs", ["dog", "cat", "cats"]),
        ("after(x, 1)[Animal]", "dog { a } cat. A dogs. A cats.", ["cat", "dogs"]),
        ("opening(1)[Animal]", "A cat. A dog { a }", ["cat"]),
        ("upper(join(x))", "a b", ["A B"]),
        ('without(["Ohio-based", "Utah", "-based"], "-based")', "a", ["Ohio", "Utah"]),
        ('digits(["a 2.50-inch pipe", "none"])', "a", ["2.50"]),
        ("[before(absent), after(absent), span(absent), join(absent)]", "a", []),
        ("[today(), today(-31)]", "a", ["1990-01-31", "1989-12-31"]),
        ("today(999999999)", "a", []),
        ("period(x, today())", "last week", ["1990-01-22/1990-01-31"]),
        ("[period(nothing, x), period(today(), x)]", "yesterday", ["../1990-01-30"]),
        ("past_date(x)", "3 May , Friday", ["1989-05-03", "1990-01-26"]),
    ],
)
def test_an_expression(tmp_path, expression, text, wanted):
    found = fills(tmp_path, f'T(one = join({expression}, "|"))', text)
    assert found == (["|".join(wanted)] if wanted else [])


def test_a_slot_holds_each_fill_once_in_the_order_of_the_text(tmp_path):
    assert fills(tmp_path, "T(v = [last(x), x])", "b a b c") == ["b", "a", "c"]


def test_texts_with_one_key_are_equal(tmp_path):
    assert fills(tmp_path, 'T(v = keyed(x, "chief") == "Chief")', "boss") == ["boss"]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("1,200", "1200"),
        ("1.5 million", "1500000"),
        ("two hundred and six", "206"),
        ("one hundred twelve", "112"),
        ("two dozen", "24"),
        ("one million two hundred thousand", "1200000"),
        ("two thousand million", "2000000000"),
        ("some six of two", "6"),
    ],
)
def test_a_number(tmp_path, text, wanted):
    assert fills(tmp_path, "T(v = number(all))", text) == [wanted]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("3 May 1987", ["1987-05-03"]),
        ("3 May 87", ["1987-05-03"]),
        ("February 1988", ["1988-02-01/1988-02-29"]),
        ("3 May", ["1990-05-03"]),
        ("3 December", ["1989-12-03"]),
        ("last May", ["1989-05-01/1989-05-31"]),
        ("Monday", ["1990-01-29"]),
        ("next Monday", ["1990-02-05"]),
        ("two days ago", ["1990-01-29"]),
        ("last month", ["1989-12-01/1989-12-31"]),
        ("next year", ["1991-01-01/1991-12-31"]),
        ("30 February 1990", []),
        ("999999999999 days ago", []),
    ],
)
def test_a_date(tmp_path, text, wanted):
    assert fills(tmp_path, "T(v = date(x))", text) == wanted


def test_an_undated_story_has_only_absolute_dates(tmp_path):
    found = fills(tmp_path, "T(v = [date(x), today()])", "yesterday , 3 May 1987", None)
    assert found == ["1987-05-03"]


def test_values_turn_into_what_a_slot_needs(tmp_path):
    action = 'T(kind = [x, "car bomb"], one = x)'
    assert fills(tmp_path, action, "a arson") == ["CAR BOMB", "ARSON", "a"]


def test_an_action_can_make_several_templates(tmp_path):
    action = "[T(one = last(x)), Pair(one = each) for each in x, T(one = absent)]"
    assert fills(tmp_path, action, "a b") == ["b", "a", "b"]
