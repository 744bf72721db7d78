"""The rules of the tree that `lint-imports` cannot see."""

import ast
import re
from pathlib import Path

import pytest

from cascade.language.domain import built_in_domains, load_domain
from cascade.text import tags

ROOT = Path(__file__).parents[1]
SOURCES = [path for name in ("cascade", "merger") for path in (ROOT / name).rglob("*.py")]


def strings_in(path):
    """The string constants of a module, without its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
    return {value for value in constants if isinstance(value, str)}


def test_grammars_and_domains_hold_no_python():
    assert not [path for name in ("grammars", "domains") for path in (ROOT / name).rglob("*.py")]


@pytest.mark.parametrize("name", built_in_domains())
def test_the_code_names_no_domain_and_none_of_its_rules(name):
    folder = str(ROOT / "domains" / name)
    places = load_domain(name).grammar.places
    # A rule with a one-word name, such as "group", may share it with something of ours.
    rules = {
        rule for rule, place in places.items() if place.file.startswith(folder) and "_" in rule
    }
    assert rules
    assert {path: found for path in SOURCES if (found := strings_in(path) & {name, *rules})} == {}


def test_the_code_has_no_string_with_a_domains_word():
    word = re.compile(r"(?i)\b(victim|perpetrator|chairman|stepper|purchaser)s?\b")
    assert [(path, s) for path in SOURCES for s in strings_in(path) if word.search(s)] == []


def test_no_domain_can_rename_a_class_that_the_engine_reads():
    opened = (ROOT / "grammars/english/open.grammar").read_text("utf-8").partition("\nopen ")[2]
    built_in = {*tags.PARENTS, *tags.FEATURES, *(v for f in tags.FEATURES.values() for v in f)}
    parts = {*tags.DESCRIBING_PARTS, tags.MODIFIER, tags.ORIGIN, tags.YEAR, tags.DAY, tags.CUE}
    parts |= {tags.SUBJECT, tags.OWN_VERB, tags.UPPER_BOUND, tags.BARE_NAME}
    # A domain that declares its own `nonfactual` is dealt with by the compiler.
    read = strings_in(Path(tags.__file__)) - parts - {tags.NONFACTUAL}
    # To the learned phase these are only features, which it can do without.
    read -= set(tags.FACTUALITIES)
    assert read - built_in - set(re.findall(r"\w+", opened)) == set()


@pytest.mark.parametrize(
    "module",
    [
        *(f"text/{name}" for name in ("front_matter", "headlines", "lines", "sentences", "tokens")),
        "extraction/discourse/untold",
    ],
)
def test_english_is_read_through_tags(module):
    """These modules hold no string that is an English word or a list of them."""
    group_names = {"space", "opener", "words"}
    strings = strings_in(ROOT / "cascade" / f"{module}.py") - group_names
    english = re.compile(r"^ ?[A-Za-z]{2,}\.? ?$|[A-Za-z]{2}\|[A-Za-z]{2}")
    assert [each for each in strings if english.search(each)] == []


def test_modules_are_imported_by_name_only_at_the_top():
    """An import by a string is hidden from the import contracts."""
    found = {p.relative_to(ROOT) for p in SOURCES if "import_module(" in p.read_text("utf-8")}
    assert found == {Path("cascade/__init__.py"), Path("cascade/cli/__init__.py")}
