"""The `alias` and `refer` statements."""

import pytest

from tests import small_domain as d

BASE = """
    class Short
    words NameFiller = of, inc
    words Animal = noun(cat, dog)
    template T
        v: text
    phase preprocess
    rule name -> Name { capitalised+ ("of" capitalised)? }
    phase domain
    rule r x:any "!" => T(v = referent(x))
    """


@pytest.mark.parametrize(
    ("statement", "text", "wanted"),
    [
        ("alias [Name] of [Name] by part", "so Lee ! is Ann Lee", "Ann Lee"),
        ("alias [Name] of [Name] by start", "so Lee ! is Ann Lee", "Lee"),
        ("alias [Name] of [Name] by start", "so Ann Lee is Ann !", "Ann Lee"),
        ("alias [Name] of [Name] by initials", "so Bank of Mars is BM !", "Bank of Mars"),
        ("alias [Name] of [Name] by spelling", "so Acme Inc is Acme !", "Acme Inc"),
        ("alias [Name] of [Short] by part", "so Lee ! is Ann Lee", "Lee"),
        ('refer ["it"] to [Animal] within 1', "A cats. A dog cat. So it !", "dog"),
        ('refer ["it"] to [Animal] within 1', "A cat. So. So it !", "it"),
        ('refer ["it"] to first [Animal] within 1', "A cats. A dog. So it !", "cats"),
        ("refer [Animal] to [Animal] with same head within 1", "A dog cats. A cat !", "cats"),
    ],
)
def test_a_referent(tmp_path, statement, text, wanted):
    assert d.made(d.load(tmp_path, d.joined(BASE, statement)), text) == [{"v": [wanted]}]


def test_a_short_name_gets_the_tags_of_its_alias_statement(tmp_path):
    more = "alias [Name] of [Name] by part -> Short\nrule s Short[alias] => T(v = match)"
    assert d.made(d.load(tmp_path, d.joined(BASE, more)), "so Lee is Ann Lee") == [{"v": ["Lee"]}]
