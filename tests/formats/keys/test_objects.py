from hypothesis import given
from hypothesis import strategies as st

from cascade.errors import InputError
from cascade.extraction.result import Result
from cascade.formats.keys import objects
from cascade.text.story import Story
from merger import Fill, Schema, Slot, Template, TemplateType, Text

SLOTS = {name: Slot(name, "text") for name in "bc"}
PIECES = ["<A-1-1>", " :=", "\n", "\r\n", "B:", " ", "/", '"', "\\", "x", "OBJ_STATUS: OPTIONAL"]


@given(st.lists(st.sampled_from(PIECES)), st.booleans())
def test_any_text_is_read_or_refused_with_its_line(tmp_path_factory, pieces, is_key):
    path = tmp_path_factory.getbasetemp() / "fuzz.key"
    path.write_bytes(("<A-1-2> :=\n" + "".join(pieces)).encode())
    try:
        assert list(objects.read(path, is_key=is_key).stories) == ["1"]
    except InputError as error:
        assert error.place.line


@given(st.text(min_size=1), st.text())
def test_what_is_written_reads_back(tmp_path_factory, story, text):
    event = Template("A", {"b": (Fill(Text(text)),), "c": (Fill(text),)})
    schema = Schema({"A": TemplateType("A", SLOTS)})
    written = objects.render(schema, Result(Story("", story), events=(event,)))
    path = tmp_path_factory.getbasetemp() / "written.key"
    path.write_bytes(written.replace("\n", "\r\n").encode("utf-8-sig"))
    file = objects.read(path, is_key=False)
    assert not file.warnings
    assert [its.lists[0][0].value for its in file.stories[story][1].slots.values()] == [text, text]
