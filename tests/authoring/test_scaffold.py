import pytest

import cascade
from cascade.authoring.checking.check import check
from cascade.authoring.scaffold import new_domain
from cascade.files.locations import DOMAINS
from cascade.regression import Suite

KEY = """
<TEMPLATE-a-1> :=
    CONTENT: <TRIP-a-1>
<TRIP-a-1> :=
    BY: <BUS-a-1>
        <BOAT-a-1>
    SHARE: "half"
         / "a half"
    STATE: ON TIME
    YEAR: 1990
    ODD-ONE: "x"
<BUS-a-1> :=
    STOPS: "Elm"
           "Oak"
<BOAT-a-1> :=
    NAME: "Gull"
"""


def test_the_sample_is_clean_and_passes(tmp_path):
    folder = new_domain(tmp_path / 'my "own"').folder
    assert list(check(folder).lines()) == ["0 errors, 0 warnings."]
    report = Suite(cascade.load(folder)).run()
    assert report.passed
    assert cascade.coverage(cascade.load(folder)).unneeded == []
    assert report.stories == {"heaters": []}


def names_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_a_copy_has_its_own_name(tmp_path):
    folder = new_domain(tmp_path / "chips", "microelectronics").folder
    assert cascade.load(folder, "baseline").domain.name == "chips"
    assert names_in(folder) == names_in(DOMAINS / "microelectronics")


def test_a_schema_from_keys(tmp_path):
    key = tmp_path / "a.key"
    key.write_text(KEY)
    made = new_domain(tmp_path, keys=[key])
    assert ["TRIP.ODD-ONE" in each.message for each in made.warnings] == [True]
    schema = cascade.load(tmp_path).domain.schema
    slots = {name: (s.type, s.many) for name, s in schema.types["TRIP"].slots.items()}
    assert slots == {
        "by": ("BY", True),
        "Share": ("text", False),
        "state": ("State", False),
        "year": ("text", False),
    }
    assert schema.types["BUS"].parent == schema.types["BOAT"].parent == "BY"
    assert list(schema.sets["State"].parents) == ["ON TIME"]
    warning, count = check(tmp_path).lines()
    assert "cascade learn" in warning and count == "0 errors, 1 warning."
    assert set(cascade.score(tmp_path, key, key).stories) == {"a"}


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "rules.grammar").write_text("mine")
    with pytest.raises(cascade.InputError, match="exists already"):
        new_domain(tmp_path)
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [("rules.grammar", "mine")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("0.  MESSAGE: ID   A-1\n", "--from terrorism"),
        ("Some prose.", "Expected linked objects"),
        ("<TEMPLATE-a-1> :=", "fill no slot"),
    ],
)
def test_keys_that_give_no_schema(tmp_path, text, said):
    (tmp_path / "a.key").write_text(text)
    with pytest.raises(cascade.InputError, match=said):
        new_domain(tmp_path / "new", keys=[tmp_path / "a.key"])
    assert not (tmp_path / "new").exists()


def test_a_slot_of_iso_days_is_a_date(tmp_path):
    key = tmp_path / "a.key"
    key.write_text('<STORM-a-1> :=\n WHEN: "2024-03-05"\n NAME: "Ada"\n')
    new_domain(tmp_path / "storms", keys=[key])
    assert "when: date\n    name: text" in (tmp_path / "storms/schema.grammar").read_text()
