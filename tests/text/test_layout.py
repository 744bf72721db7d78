"""Layout that changes no fact: crossheads, bullets, lost spaces, broken words and titles."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cascade
from cascade.text.invisible import OriginalOffsets, visible
from cascade.text.story import Story

GRAMMAR = """
import english
words Buying = verb(buy)
template Deal
    buyer: text
    bought: text
    price: text
phase domain
rule deal head:VG[Buying] => Deal(
    buyer = headline(Buying, "subject"), bought = headline(Buying, "object"),
    price = headline(Money))
"""


@pytest.fixture(scope="module")
def extractor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deals")
    (folder / "domain.toml").write_text('format = 2\nname = "deals"\npolicy = "baseline"\n')
    (folder / "deals.grammar").write_text(GRAMMAR)
    return cascade.load(str(folder))


@pytest.mark.parametrize(
    "marked",
    [
        "Sales slid. |PRICE WORRIES |Lindor AG said so.",
        "Sales slid. |OUTLOOK |The firm said so.",
        "Sales slid. |MORE GAS IN STORAGE |A trader said so.",
        "Sales slid. |PRICE WORRIES |ZRP said so.",
        "Sales slid. |ZRP CEO Ann Lee said so.",
        "Sales slid. |GENERAL TOOLS Corp said so.",
        "Sales slid. |GENERAL TOOLS Chairman Bo Ek said so.",
        "The terms: |* Acme pays cash |* Bolt keeps its name",
        "The terms:\n|- Acme pays cash\n|- Bolt keeps its name",
        "The terms\n|• cash for Acme\n|• shares for Bolt",
        "It is 3 * 4 metres\n- or so they say.",
        "She is president.|She succeeds him.|Lee left Acme Co.|He is 60.",
        "It found Trojan.Agent in ASP.Net and at acme.com/a.The page.",
        "She lives at 4 Larch Rd., Apt. #7, or Apt. 8, in Bldg. C now.",
        "He runs Tarn Mfg. & Eng. Co. today.",
        "Keld Corp.\n\n( KLD.N ) said it will grow to\n\nwiden its range.",
        "Keld Corp.\n\nsaid so.",
        "It bought Keld Inc. |Terms were not given.",
        "It bought Keld Inc. |Shares of both rose.",
        "It said Keld Inc. Chairman Bo Ek had left.",
        "The figure came from Keld A/B/C. |Sales rose.",
        "They hired Tom Ruiz.\n|see the notes",
        "They hired Tom Ruiz.\t|see the notes",
        "They hired Tom Ruiz. |eBay said so.",
    ],
)
def test_where_sentences_end(extractor, marked):
    text = marked.replace("|", "")
    document = extractor.domain.grammar.read(text).document
    found = [text[start:end] for start, end, _ in document.sentences]
    assert found == [each.strip() for each in marked.split("|")]


def test_an_abbreviation_that_lost_its_space_is_a_token(extractor):
    document = extractor.domain.grammar.read("They met Mr.Lee").document
    assert [document.spelling(each) for each in document.tokens(0)][2:] == ["Mr.", "Lee"]


@pytest.mark.parametrize(
    ("text", "joined"),
    [
        ("was ap-\npointed head", "was appointed\nhead"),
        ("was ap\u00ad\r\npointed head", "was appointed\r\nhead"),
        ("WAS AP-\nPOINTED.", "WAS APPOINTED."),
        ("a state-\nowned firm", "a state-owned\nfirm"),
        ("at Rolls-\nRoyce now", "at Rolls-Royce\nnow"),
        ("at Vol-\ntrenne now", "at Voltrenne\nnow"),
        ("in short-\nand long-term debt", "in short-\nand long-term debt"),
    ],
)
def test_a_broken_word_is_joined(text, joined):
    assert visible(text) == joined


@given(st.lists(st.sampled_from(["ap", "pointed", "-\n", " ", "\n", "\u00ad", "\u200b", "Lee"])))
def test_each_letter_keeps_its_place_in_the_original(pieces):
    text = "".join(pieces)
    offsets = OriginalOffsets(text)
    for at, letter in enumerate(visible(text)):
        if letter.isalpha():
            assert text[slice(*offsets.span(at, at + 1))] == letter


HEADLINE, BODY = "Acme to buy Bolt for $2 bln", "The toolmaker said it will buy Bolt, a rival."


@pytest.mark.parametrize("story", [Story(BODY, title=HEADLINE), Story(f"{HEADLINE}\n\n{BODY}")])
def test_a_grammar_can_ask_for_the_headline(extractor, story):
    fills = dict(extractor.extract(story).events[-1].walk())
    assert [str(fill.value) for fill in fills.values()] == ["Acme", "Bolt", "$2 bln"]
    (evidence,) = list(fills.values())[1].evidence
    assert (evidence.start, evidence.end) == (story.text.rindex("Bolt"), story.text.rindex(","))


def test_a_ticker_is_not_split_like_an_abbreviation(extractor):
    document = extractor.domain.grammar.read("Mr.Lee left Morgan (MS.N) today").document
    assert "MS.N" in [document.spelling(each) for each in document.tokens(0)]


def test_a_story_with_only_a_title_is_read():
    story = Story("", title="Ann Lee named president of Acme Corp")
    (event,) = cascade.load("succession").extract(story).events
    assert "Ann Lee" in [str(fill.value) for _, fill in event.walk()]
