import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cascade import InputError
from cascade.formats import read_stories

MESSAGES = (
    "\nEX-MUC3-0001 (LAB)\n\n   LIMA, 4 SEPT 89 (WIRE) -- [TEXT] IT RAINED ON 1 MAY 88.\n\n"
    "EX-MUC3-0002\n\n   QUITO, NO DATE -- [TEXT] IT SNOWED ON 2 MAY 88.\n"
)
SGML = (
    "<DOC>\n<DOCNO> 940101-0001. </DOCNO>\n<HL> Rain\n Falls </HL>\n<DD> 01/02/94 </DD>\n"
    "<TXT>\n<p>\n<s> Rain &amp; hail fell. </s>\n</p>\n<p>It stopped.</p>\n</TXT>\n</DOC>\n"
)


def stories(tmp_path, text):
    (tmp_path / "news").write_bytes(text.encode())
    return list(read_stories(tmp_path / "news"))


@pytest.mark.parametrize("text", [MESSAGES, "\ufeff" + MESSAGES.replace("\n", "\r\n")])
def test_messages(tmp_path, text):
    first, second = stories(tmp_path, text)
    assert (first.id, first.date) == ("EX-MUC3-0001", datetime.date(1989, 9, 4))
    assert first.text == "   LIMA, 4 SEPT 89 (WIRE) -- [TEXT] IT RAINED ON 1 MAY 88."
    assert (second.id, second.date) == ("EX-MUC3-0002", None)


def test_a_header_and_a_dateline_from_a_word_processor(tmp_path):
    text = MESSAGES.replace(" ", "\u00a0").replace("--", "—").replace("[TEXT]", "")
    found = [(story.id, story.date) for story in stories(tmp_path, text)]
    assert found == [("EX-MUC3-0001", datetime.date(1989, 9, 4)), ("EX-MUC3-0002", None)]


def test_sgml(tmp_path):
    first, _ = stories(tmp_path, SGML * 2)
    assert (first.id, first.title, str(first.date)) == ("940101-0001", "Rain Falls", "1994-01-02")
    assert first.text.split() == ["Rain", "&", "hail", "fell.", "It", "stopped."]


def test_a_document_that_is_cut_short_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"news:13: This <DOC> is never closed"):
        stories(tmp_path, SGML + SGML[:40])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_keys_in_a_folder_are_not_stories(tmp_path, end):
    (tmp_path / "a.txt").write_text("It rained.")
    (tmp_path / "b.key").write_text('; keys\n<TEMPLATE-a-1> :=\n    DOC_NR: "a"\n', newline=end)
    assert [story.id for story in read_stories(tmp_path)] == ["a"]


@given(st.sampled_from([MESSAGES, SGML]), st.integers(0, 200), st.integers(0, 9), st.text())
def test_damaged_corpora_are_read_or_refused(tmp_path_factory, text, at, cut, insertion):
    try:
        found = stories(tmp_path_factory.getbasetemp(), text[:at] + insertion + text[at + cut :])
    except InputError as error:
        assert error.place.line
    else:
        assert all(story.id for story in found)


def test_all_of_muc4(corpora):
    texts = [*corpora.glob("muc4/dev/dev-muc3-*"), *corpora.glob("muc4/tst?/tst?-muc?")]
    found = list(read_stories(*texts))
    assert len({story.id for story in found}) == 1500
    assert sum(not (story.date or "NO DATE" in story.text[:80]) for story in found) < 15


@pytest.mark.parametrize("corpus", [MESSAGES.lstrip(), SGML])
def test_text_above_a_corpus_does_not_make_it_one_story(tmp_path, corpus):
    with pytest.raises(InputError, match=r"news:3: This line starts a MUC story"):
        stories(tmp_path, f"My stories\n\n{corpus}")
