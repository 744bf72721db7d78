"""The spaCy component `cascade`. Only spaCy imports this module, by its entry point."""

# spaCy 3.7 cannot check a factory whose annotations are postponed, so these are not.

import datetime
from collections.abc import Iterator

from attrs import define
from spacy.language import Language
from spacy.tokens import Doc, Span

from cascade.errors import InputError
from cascade.extraction.extractor import Extractor
from cascade.extraction.result import Result
from cascade.language.loading import load
from cascade.text.story import Story
from merger import Template


@define(eq=False)
class Component:
    extractor: Extractor
    name: str
    """Of its span group and its extension, so that one pipeline can hold several domains."""

    def __call__(self, doc: Doc) -> Doc:
        # A worker process that was spawned has the component, but never ran the factory.
        _add_extensions(self.name)
        result = self.extractor.extract(Story(doc.text, date=_date(doc._.story_date)))
        # Plain data, which `Doc.to_bytes` can write.
        doc._.set(self.name, result.to_dict())
        doc.spans[self.name] = list(_spans(doc, result))
        return doc


@Language.factory("cascade", default_config={"policy": None, "model": None})
def make_component(
    nlp: Language, name: str, domain: str, policy: str | None, model: str | None
) -> Component:
    _add_extensions(name)
    return Component(load(domain, policy, model), name)


def _add_extensions(name: str) -> None:
    for extension in (name, "story_date"):
        if not Doc.has_extension(extension):
            Doc.set_extension(extension, default=None)


def _date(given: str | None) -> datetime.date | None:
    try:
        return datetime.datetime.fromisoformat(given).date() if given else None
    except (TypeError, ValueError):
        message = f"'story_date' must be an ISO string, like '1987-02-26', not {given!r}."
        raise InputError(message) from None


def _spans(doc: Doc, result: Result) -> Iterator[Span]:
    for number, event in enumerate(result.events):
        stretches = {
            (evidence.start, evidence.end, path)
            for path, fill in event.walk()
            if not isinstance(fill.value, Template)
            for evidence in fill.evidence
        }
        for start, end, path in sorted(stretches):
            span = doc.char_span(start, end, path, alignment_mode="expand", span_id=str(number))
            if span:
                yield span
