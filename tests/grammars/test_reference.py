"""Which company a pronoun or a definite phrase stands for, when a story has several."""

import pytest

from tests import small_domain as d

GRAMMAR = """
    import english
    template T
        v: text
    phase domain
    rule grew x:NG VG[verb(grow)] => T(v = first(names(x.owner[neuter] or x)))
    """
DEAL = "Acme Corp sued Swiss drugmaker Brixo AG and then Corvane Bancorp Inc. "


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return d.load(tmp_path_factory.mktemp("reference"), GRAMMAR)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (DEAL + "The company grew.", "Acme Corp"),
        (DEAL + "The drugmaker grew.", "Brixo AG"),
        (DEAL + "The Swiss company grew.", "Brixo AG"),
        (DEAL + "The lender grew.", "Corvane Bancorp Inc."),
        ("French bank Acme SA sued German bank Bolt AG. The German bank grew.", "Bolt AG"),
        ("Acme Corp sued Bolt Inc, a gold producer. The miner grew.", "Bolt Inc"),
        ("Acme Corp left after Bolt Inc said its sales grew.", "Bolt Inc"),
        ("Acme Corp, which owns Bolt Inc, said its sales grew.", "Acme Corp"),
        ("Acme AG's Zorblat unit grew.", "Zorblat"),
        ("Acme AG's Zorblat unit said it grew.", "Zorblat"),
        ("Acme AG's Zorblat unit hired staff. The unit grew.", "Zorblat"),
    ],
)
def test_the_company_that_is_meant(domain, text, wanted):
    assert d.made(domain, text) == [{"v": [wanted]}]
