"""The way that a story is laid out does not change its facts."""

import textwrap
import unicodedata
from functools import cache

import pytest

import cascade
from tests.small_domain import leaves

STORIES = {
    "succession": (
        "Acme Corp. said on Monday that José Peña, 47, was named president of the company, "
        "succeeding Mike O'Neil, who resigned. Chairman Ann Lee will step down in May."
    ),
    "acquisitions": (
        "Norvale Corp said it has agreed to acquire Peña Tools Inc, a maker of drill bits, from "
        'O\'Neil Industries Inc for 42 mln dlrs. The price is "fair", it said.'
    ),
    "terrorism": (
        "Guerrillas of the FMLN kidnapped Mayor José Peña in San Salvador yesterday, the police "
        'said. The mayor\'s driver called it "a disgrace".'
    ),
    "microelectronics": (
        "Quillon Circuits Inc. has ordered three steppers from Obermatt Optik AG. "
        "The company will use them for i-line lithography on 4-Mbit SRAMs."
    ),
}
LAYOUTS = {
    "narrow": lambda text: wrapped(text, 26),
    "wrapped": lambda text: wrapped(text, 50),
    "windows": lambda text: "\ufeff" + wrapped(text, 50).replace("\n", "\r\n"),
    "returns": lambda text: "Changes at the top\r\r" + wrapped(text, 50).replace("\n", "\r"),
    "narrow, double-spaced": lambda text: wrapped(text, 26).replace("\n", "\r\n\r\n"),
    "double-spaced": lambda text: wrapped(text, 50).replace("\n", "\r\n\r\n"),
    "indented": lambda text: textwrap.indent(wrapped(text, 50), "   "),
    "blank lines": lambda text: f"\n \n\n{text}\n\n\n",
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "curly": lambda text: text.replace("'", "’").replace(' "', " “").replace('"', "”"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "capitals": str.upper,
    "title": lambda text: "Board Shake-Up At Acme\n" + text,
    "title in capitals": lambda text: "BOARD SHAKE-UP AT ACME\n" + wrapped(text, 70),
    "title and byline": lambda text: "Shares Slide As Talks Stall\n\nBy Bo Diaz\n\n" + text,
    "title apart": lambda text: "Changes at the top\n\n" + text,
}


def wrapped(text, width):
    return textwrap.fill(text, width, break_on_hyphens=False)


@cache
def extractor(domain):
    return cascade.load(domain, None if domain == "microelectronics" else "baseline")


def facts(domain, text):
    events = extractor(domain).extract(text).events
    return [
        {k: [v.upper().replace("’", "'") for v in vs] for k, vs in leaves(e).items()}
        for e in events
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("domain", STORIES)
def test_a_layout(domain, layout):
    story = STORIES[domain]
    assert facts(domain, LAYOUTS[layout](story)) == facts(domain, story) != []


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("headline", ["Norvale to buy toolmaker", "Norvale Corp. Buys Peña Inc."])
def test_a_headline_does_not_take_the_place_of_the_lead(headline, gap):
    story = STORIES["acquisitions"]
    assert facts("acquisitions", headline + gap + story) == facts("acquisitions", story)
