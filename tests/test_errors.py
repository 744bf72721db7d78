import pickle

import pytest

from cascade.errors import GrammarError, InputError, Place, Problem, suggestion

PLACE = Place("a.grammar", 3, 4, "\tx nuon")


@pytest.mark.parametrize("error", [GrammarError([Problem("No.", PLACE)]), InputError("No.", PLACE)])
def test_an_error_points_at_its_column_even_after_pickling(error):
    shown = str(pickle.loads(pickle.dumps(error)))
    assert shown.splitlines() == ["a.grammar:3:4: No.", "        x nuon", "          ^"]


def test_only_a_near_name_is_suggested():
    assert suggestion("nuon", ["Noun", "verb"]) == " Did you mean 'Noun'?"
    assert suggestion("xyz", ["Noun", "verb"]) == ""
