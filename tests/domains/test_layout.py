"""The way that a story is laid out does not change its facts."""

import textwrap

import pytest

import cascade
from tests.small_domain import leaves

STORY = (
    "Acme Corp. said on Monday that John Smith, 47, was named president of the company, "
    "succeeding Mike Jones, who resigned. Chairman Ann Lee will step down in May."
)
LAYOUTS = [
    *(textwrap.fill(STORY, width) for width in (26, 50)),
    *(textwrap.fill(STORY, width).replace("\n", "\r\n\r\n") for width in (26, 50)),
    textwrap.indent(textwrap.fill(STORY, 50), "   "),
    "Board Shake-Up At Acme\n" + STORY,
    "BOARD SHAKE-UP AT ACME\n" + textwrap.fill(STORY, 70),
    "Changes at the top\n\n" + STORY,
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_a_layout(text):
    extractor = cascade.load("succession", "baseline")
    found, clean = (list(map(leaves, extractor.extract(each).events)) for each in (text, STORY))
    assert found == clean != []
