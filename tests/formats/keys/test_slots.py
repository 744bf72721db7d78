import datetime
import io
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import example, given
from hypothesis import strategies as st

from cascade.errors import InputError
from cascade.extraction.result import Result
from cascade.formats import WRITERS
from cascade.formats.keys.slots import layout_of, read, records
from cascade.language.domain import load_domain
from cascade.text.story import Story
from merger import Fill, Period, Template, Text

DAY, EARLIER = datetime.date(1989, 1, 21), datetime.date(1989, 1, 5)
AWKWARD = st.text(st.sampled_from('?/:()-*"\\; \n\rAu05c') | st.characters(), max_size=12)


@pytest.fixture(scope="module")
def domain():
    return load_domain("terrorism")


@pytest.fixture(scope="module")
def reread(domain, tmp_path_factory):
    path = tmp_path_factory.mktemp("slots") / "file"

    def reread(text, *, is_key=False):
        path.write_bytes(text.encode())
        return read(path, layout_of(domain), is_key=is_key)

    return reread


def event(**fills):
    return Template("INCIDENT", {name: (fill,) for name, fill in fills.items()})


def written(domain, *events, id="s1"):
    stream = io.StringIO()
    WRITERS["muc"]([Result(Story("", id), events=events)], domain, stream)
    return stream.getvalue()


def column(text):
    return [line[36:] for line in text.splitlines() if line]


def with_line(domain, number, fill):
    lines = written(domain, event()).split("\n")
    lines[number] = lines[number][:36] + fill
    return "\n".join(lines)


def test_a_story_without_events_gets_a_placeholder(domain):
    assert column(written(domain)) == ["s1"] + ["*"] * 24


def test_fills_are_written_in_the_official_forms(domain):
    mill = Fill(Text('the "Old\nMill"'))
    fire = event(
        inc_loc=Fill(Text("Peru: Lima (city) - Ica (city)")),
        inc_type=Fill("ARSON"),
        inc_instr_type=Fill("FIRE"),
        phys_tgt_effect=Fill("SOME DAMAGE", tag=mill),
    )
    lines = column(written(domain, fire))
    assert lines[:8] == ["s1", "1", "-", "PERU: LIMA (CITY) - ICA (CITY)", "ARSON", "-", "*", "*"]
    assert lines[16] == r'SOME DAMAGE: "THE \"OLD MILL\""'


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        (DAY, DAY, "21 JAN 89"),
        (EARLIER, DAY, "05 JAN 89 - 21 JAN 89"),
        (None, DAY, "- 21 JAN 89"),
        (DAY, None, "21 JAN 89 -"),
        (None, None, "-"),
    ],
)
def test_periods(domain, first, last, expected):
    assert column(written(domain, event(inc_date=Fill(Period(first, last)))))[2] == expected


@given(AWKWARD.filter(bool), AWKWARD, st.none() | AWKWARD)
@example("a b\\u0041", "-", None)
@example("1", "<error>", None)
@example("1", 'x" / "y\\', "z\\")
@example("1", "A: B-C-D", None)
def test_what_is_written_reads_back(domain, reread, id, text, tag):
    fill = Fill(Text(text), tag=None if tag is None else Fill(Text(tag)))
    names = ["inc_date", "inc_loc", "perp_ind_id", "hum_tgt_num", "hum_tgt_nation"]
    events = [event(**dict.fromkeys(names, fill))]
    file = reread(written(domain, *events, id=id))
    assert not file.warnings
    (record,), (expected,) = file.messages[id], records(events, layout_of(domain))
    for name in names:
        assert record.slots[name] == (expected.slots[name][0]._replace(fill=None),)
    for name in ("perp_ind_id", "hum_tgt_nation"):
        (entry,) = record.slots[name]
        assert entry.alternatives == (" ".join(text.split()).upper(),)
        assert entry.tags == (() if tag is None else (" ".join(tag.split()).upper(),))


def test_line_ends_and_a_byte_order_mark_change_nothing(domain, reread):
    text = with_line(domain, 20, '? civilian / diplomat: "A/B" / "C"')
    file = reread(text, is_key=True)
    assert reread("\ufeff" + text.replace("\n", "\r\n"), is_key=True) == file
    (entry,) = file.messages["s1"][0].slots["hum_tgt_type"]
    assert entry.optional
    assert (entry.alternatives, entry.tags) == (("CIVILIAN", "DIPLOMAT"), ("A/B", "C"))


@pytest.mark.parametrize(
    ("number", "fill", "line", "words"),
    [
        (9, '"MEN" "WOMEN"', 10, "cannot be parsed"),
        (9, "(" * 5000 + ")" * 5000, 10, "cannot be parsed"),
        (9, '"MEN" / "WOMEN"', 10, "hedges"),
        (9, '? "MEN"', 10, "hedges"),
        (1, "1 (OPTIONAL)", 2, "hedges"),
        (9, "-\nNIL", 11, "not a new label"),
        (9, "", 10, "Nothing follows"),
        (24, "-\n\nThe end", 27, "outside a template"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_warnings_give_the_line(domain, reread, number, fill, line, words):
    (warning,) = reread(with_line(domain, number, fill)).warnings
    assert warning.place.line == line
    assert words in warning.message


def test_a_last_line_without_a_newline_is_read_whole(domain, reread):
    file = reread(with_line(domain, 24, "12").rstrip())
    assert file.messages["s1"][0].slots["hum_tgt_total_num"][0].text == "12"
    assert [warning.place.line for warning in file.warnings] == [25]


def test_files_that_cannot_be_scored(domain, reread):
    with pytest.raises(InputError, match=r"file:2: .* no '4\.  INCIDENT: TYPE'"):
        reread("\n" + written(domain).replace("4.  INCIDENT", "4.  EVENT"))
    with pytest.raises(InputError, match="file:1: No template"):
        reread('{"id": "s1"}\n')


@given(st.lists(st.tuples(st.integers(0, 25), st.integers(0, 40), AWKWARD), max_size=5))
def test_damaged_files_are_read_or_refused_with_a_line(domain, reread, edits):
    lines = written(domain, event()).split("\n")
    for number, keep, text in edits:
        lines[number] = lines[number][: max(keep, 36) if keep > 4 else keep] + text
    try:
        places = [
            w.place for w in reread("\n".join(lines).encode(errors="replace").decode()).warnings
        ]
    except InputError as error:
        places = [error.place]
    assert all(Path(place.file).name == "file" and place.line for place in places)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"form": "slot"}, "Did you mean 'slots'"),
        ({"pairings": []}, "Did you mean 'pairing'"),
        ({"type": "inc_typ"}, "Did you mean 'inc_type'"),
        ({"slots": [{"name": "inc_date"}]}, "Each slot needs 'label'"),
        ({"broader": {"inc_type": {"ATTACK": "ARSON"}}}, "'ATTACK' must be a list"),
        ({"roles": {"Victim": "name"}}, "no slot 'name'"),
    ],
)
def test_mistakes_in_the_manifest(domain, change, words):
    with pytest.raises(InputError, match=f"domain.toml: .*{words}"):
        layout_of(evolve(domain, muc={**domain.muc, **change}))
