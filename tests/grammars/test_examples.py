"""General English's own examples hold. A domain's tests do not run them."""

from cascade.extraction.examples import check_example
from tests import small_domain as d


def test_every_example_of_general_english(tmp_path):
    grammar = d.load(tmp_path, "import english\ntemplate T v: text").domain.grammar
    assert len(grammar.examples) > 100
    assert [str(p) for each in grammar.examples if (p := check_example(grammar, each))] == []
