"""A tagger as the learned phase of a grammar: from a document to mentions with offsets."""

from __future__ import annotations

from collections.abc import Sequence

from cascade.extraction.discourse.document import Document
from cascade.extraction.grammar import Grammar
from cascade.extraction.learned_mentions import LearnedFill, LearnedMention, Marked
from cascade.extraction.tagger.mentions import Mention
from cascade.extraction.tagger.model import Tagger
from cascade.extraction.tagger.table import Table
from cascade.extraction.tagger.tokens import TokenReader
from cascade.extraction.tagger.vocabulary import Vocabulary


class TaggerFinder:
    def __init__(self, tagger: Tagger, grammar: Grammar) -> None:
        self.tagger = tagger
        self._reader = token_reader(grammar, tagger.vocabulary)

    @property
    def types(self) -> Sequence[str]:
        return self.tagger.labels.types

    def table(self, document: Document, marked: Sequence[Marked]) -> Table:
        """A story's tokens, as the tagger reads them."""
        return Table([self._reader.read(document, marked)], self.tagger.vocabulary)

    def find(self, document: Document, marked: Sequence[Marked]) -> Sequence[LearnedMention]:
        table = self.table(document, marked)
        return [with_offsets(table, mention) for mention in self.tagger.mentions(table)]


def token_reader(grammar: Grammar, vocabulary: Vocabulary) -> TokenReader:
    return TokenReader(vocabulary, grammar.analyser.tokenizer.lexicon, grammar.own_classes)


def with_offsets(table: Table, mention: Mention) -> LearnedMention:
    start, end = table.offsets(mention.first, mention.last)
    fills = [
        LearnedFill(each.role, *table.offsets(each.first, each.last), each.chance, each.reasons)
        for each in mention.arguments
    ]
    fills += [LearnedFill(a.slot, start, end, a.chance, value=a.value) for a in mention.attributes]
    anchor = table.offsets(mention.anchor, mention.anchor)
    return LearnedMention(mention.type, start, end, anchor, mention.chance, mention.reasons, fills)
