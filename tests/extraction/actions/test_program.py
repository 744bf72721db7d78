"""Actions run as Python functions, and nothing in a grammar may show that they do."""

import pickle

import pytest

from tests import small_domain as d

BASE = """
    words Animal = cat, dog, hen
    template T
        v: many text
    phase domain
    """


def load(folder, action, more=""):
    return d.load(folder, d.joined(BASE, more, f'rule r "see" (x:Animal)+ => {action}'))


def values(extractor):
    return [value for each in d.made(extractor, "we see cat dog") for value in each["v"]]


@pytest.mark.parametrize("text", ["'); raise SystemExit #", "{scope}", "(scope.it,)", "c0"])
def test_a_string_is_never_code(tmp_path, text):
    assert values(load(tmp_path, f'T(v = "{text}" if "{text}" == "{text}")')) == [text]


@pytest.mark.parametrize("name", ["scope", "lambda", "v0", "f0", "c0"])
def test_a_name_is_never_code(tmp_path, name):
    more = f"define {name}_of({name}) = {name}\ndefine {name} = first(x)"
    action = f"T(v = [{name}_of({name}), {name} for {name} in last(x)])"
    assert values(load(tmp_path, action, more)) == ["cat", "dog"]


def test_loops_nest_deeper_than_pythons(tmp_path):
    loops = " ".join(f"for a{n + 1} in a{n}" for n in range(40))
    assert values(load(tmp_path, f"T(v = [a0, a40] for a0 in x {loops})")) == ["cat", "dog"]


def test_choices_nest_deeper_than_pythons(tmp_path):
    chain = '"no" if x["hen"] else ' * 110
    assert values(load(tmp_path, f"T(v = {chain} last(x))")) == ["dog"]


@pytest.mark.parametrize("count", [2, 40])
def test_a_filter_of_any_size(tmp_path, count):
    options = " | ".join(f'Animal["w{n}", !"hen"]' for n in range(count))
    assert values(load(tmp_path, f'T(v = x[{options} | any[!"cat"]])')) == ["dog"]


def test_reading_the_first_value_leaves_the_others_for_later(tmp_path):
    more = "define all = x[Animal]\ndefine these(p) = p[Animal]"
    action = 'T(v = [all if first(all), "both" if these(x) and rest(these(x))])'
    assert sorted(values(load(tmp_path, action, more))) == ["both", "cat", "dog"]


def test_actions_pickle_before_and_after_use(tmp_path):
    extractor = load(tmp_path, "T(v = x)")
    for _ in range(2):
        extractor = pickle.loads(pickle.dumps(extractor))
        assert values(extractor) == ["cat", "dog"]
