"""Whether the lines above a story tell something that the story below them does not.

A true headline repeats the story in fewer words, and reading both would risk two events for one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from cascade.extraction.discourse.document import Document
from cascade.text import tags
from cascade.text.spelling import TOKEN, bare_words, is_cased
from merger import Evidence, Template, Text

STEM_LENGTH = 4
"""Words that agree this far count as one, so that "Corp" is found in "Corporation"."""


def tells_more(
    whole: Document, body_start: int, above: Sequence[Template], below: Sequence[Template]
) -> bool:
    """`above` are the templates of those lines, and `below` those of the body read alone."""
    if not below:
        return True
    headline = whole.text[:body_start]
    names = [name for name in _names(whole, above) if not name.isupper() or headline.isupper()]
    if not is_cased(headline):
        # Here a name may have run into the next word, so only a wholly new name is evidence.
        known = _stems([whole.text[body_start:]])
        return any(known.isdisjoint(_stems([name])) for name in names)
    known = _stems(f"{text.text} {text.key}" for text, _ in _text_fills(below))
    if not _stems(names) <= known:
        return True
    # A headline is in the present tense, so a line in the past or future is an ordinary sentence.
    readings = [whole.lexicon.cased[word].tags for word in TOKEN.findall(headline)]
    if any(
        tags.MODAL in each or (tags.PAST in each and tags.PARTICIPLE not in each)
        for each in readings
    ):
        return True
    # "Named" may be either, as in "Lee named head of Acme", so the other fills decide.
    keys = _stems(text.key for text, _ in _text_fills(above))
    return any(tags.PAST in each for each in readings) and not keys <= known


def _names(document: Document, templates: Sequence[Template]) -> Iterator[str]:
    """The proper names that the templates' fills were taken from."""
    spans = [span for _, evidence in _text_fills(templates) for span in evidence]
    for sentence in {template.sources[0].sentence for template in templates}:
        for item in document.preprocessed(sentence):
            is_used = any(span.start < item.end and item.start < span.end for span in spans)
            if is_used and tags.NAME in item.symbol.tags:
                yield document.spelling(item)


def _text_fills(templates: Iterable[Template]) -> Iterator[tuple[Text, Sequence[Evidence]]]:
    for template in templates:
        for _, fill in template.walk():
            if isinstance(fill.value, Text):
                yield fill.value, fill.evidence


def _stems(texts: Iterable[str]) -> set[str]:
    return {word[:STEM_LENGTH] for text in texts for word in bare_words(text).split()}
