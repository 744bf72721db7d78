"""Shapes that would take very long to compile or to match."""

import pytest

from cascade import GrammarError
from tests import small_domain as d

RULE = """
    shape Code = /{}/
    template T v: text
    phase domain
    rule r c:Code => T(v = c)
"""


@pytest.mark.parametrize(
    "shape",
    [
        "(?:(?:x{900}){900}){900}",
        "x{999999999}",
        "(?x)(x{9 00}) {900,}",
        "(" * 30 + "x" + ")+" * 30,
    ],
)
def test_a_shape_that_explodes_is_refused_at_its_place(tmp_path, shape):
    with pytest.raises(GrammarError, match=r"main\.grammar:1:14: The shape .* more than 20,000"):
        d.load(tmp_path, RULE.format(shape))


def test_counts_in_a_row_add_up_and_do_not_multiply(tmp_path):
    extractor = d.load(tmp_path, RULE.format(r"x[a-f)]{4}\d{4}" + "(?:[a-f]{90})?" * 9))
    assert d.made(extractor, "See xbeef1234 now") == [{"v": ["xbeef1234"]}]


def test_a_shape_that_backtracks_is_named(tmp_path):
    extractor = d.load(tmp_path, RULE.format("(x|xx)+y"))
    assert d.made(extractor, "See xxxy") == [{"v": ["xxxy"]}]
    with pytest.raises(GrammarError, match=r"main\.grammar:1:14: The shape .* backtracks"):
        extractor.extract("See " + "x" * 90)
