"""The values of number phrases. The grammar supplies the words, as tags and lemmas."""

from __future__ import annotations

from decimal import Decimal

import regex

from cascade.engine.items import Item
from cascade.extraction.discourse.document import Document
from cascade.text import tags

_FIGURE = regex.compile(r"(-?[0-9]{1,15}(?:\.[0-9]{1,9})?)(\p{L}*)")
_NUMERIC = frozenset([tags.NUMERIC])


def number(document: Document, item: Item) -> Decimal | None:
    """The value of the first run of number words and figures, as in "two hundred and six"."""
    total, group = Decimal(0), None
    for token in item.tokens()[:20]:
        lemma = document.lemma(token, _NUMERIC)
        figure = _FIGURE.fullmatch(lemma.replace(",", ""))
        if figure is None or (figure[2] and not _has_tag(document, figure[0], tags.ORDINAL)):
            if group is not None and not _has_tag(document, lemma, tags.NUMBER_JOINER):
                break
            continue
        value = Decimal(figure[1])
        is_scale = value >= 12 and document.text[token.start].isalpha()
        if is_scale and value >= 1000:
            if 0 < total < value:  # "two thousand million"
                total, group = Decimal(0), total + (group or 0)
            total, group = total + (group or 1) * value, Decimal(0)
        elif is_scale and value in (12, 100) and group and group < 100:
            group *= value
        else:
            group = (group or 0) + value
    return None if group is None else (total + group).normalize()


def _has_tag(document: Document, word: str, tag: str) -> bool:
    return bool(word) and tag in document.lexicon.cased[word].tags
