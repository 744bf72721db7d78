"""Where each name of a grammar is declared and used.

Making an index only parses. A name is resolved when it is asked about, so an answer takes
milliseconds where compiling the domain would take a second.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from cascade.authoring.language_server.mentions import DECLARING, Mention
from cascade.authoring.language_server.outline import Outline, Symbol
from cascade.authoring.language_server.project import Unsaved, files_of, root_of
from cascade.authoring.language_server.scopes import Scopes
from cascade.engine.memo import Memo
from cascade.errors import GrammarError
from cascade.files.locations import GRAMMAR_SUFFIX
from cascade.language.namespaces import PREFIX, separate_names
from cascade.language.nodes import Node
from cascade.language.sources import read_sources


class Index:
    """Of the grammar that a file belongs to. Lines and columns count characters from 1."""

    def __init__(self, path: Path, unsaved: Unsaved) -> None:
        self.path = path
        self.files = files_of(root_of(path), unsaved)
        self.sources = separate_names(read_sources(self.files))
        self.outline = Outline(self.sources)
        self.scopes = Scopes(self.outline)
        self.meaning = Memo[Mention, frozenset[Symbol]](self.scopes.meaning)
        self.path_of = cache(lambda file: Path(file).resolve())

    def statements(self) -> list[Node]:
        """Those of the file itself."""
        nodes = self.outline.statements
        own = [node for node in nodes if self.path_of(node.place.file) == self.path]
        phases = [n for n in self.sources.reader.parsed.get(self.path, ()) if n.kind == "phase"]
        return sorted([*own, *phases], key=lambda node: node.place.line)

    def lines(self, path: Path) -> list[str]:
        return self.sources.reader.text(path).split("\n")

    def mention_at(self, line: int, column: int) -> Mention | None:
        """The name that the cursor is in, or just after."""
        begun = [node for node in self.statements() if node.place.line <= line]
        for each in self.outline.mentions[begun[-1]] if begun else ():
            if each.place.line == line and 0 <= column - each.place.column <= len(each.written):
                return each
        return None

    def file_named_at(self, line: int, column: int) -> Path | None:
        """The file that an `import`, a `lexicon` or a `file("...")` under the cursor names."""
        reader = self.sources.reader
        for node in (n for each in reader.parsed.get(self.path, ()) for n in each.walk()):
            if node.kind in ("import_", "lexicon", "word_file"):
                name = node.parts[-1]
                if name.place.line == line and 0 <= column - name.place.column < len(name.text) + 2:
                    suffix = GRAMMAR_SUFFIX if node.kind == "import_" else ""
                    with suppress(GrammarError):
                        return reader.find(name, name.text, suffix).resolve()
        return None

    def written(self, name: str) -> list[Mention]:
        """Every mention with this spelling, whatever it means."""
        mentions = (m for node in self.outline.naming(name) for m in self.outline.mentions[node])
        return [each for each in mentions if each.written == name]

    def declarations(self, symbols: Iterable[Symbol]) -> list[Mention]:
        wanted = frozenset(symbols)
        names = {symbol.name.removeprefix(PREFIX) for symbol in wanted}
        declaring = (m for name in names for m in self.written(name) if m.role in DECLARING)
        return [each for each in declaring if self.meaning[each] & wanted]

    def references(self, mention: Mention) -> list[Mention]:
        """The mentions that must be spelt as this one is, with its declarations and itself."""
        groups = self.groups(self.written(mention.written))
        return next((group for group in groups if mention in group), [mention])

    def groups(self, mentions: list[Mention]) -> list[list[Mention]]:
        """Mentions are in one group if they share a symbol, directly or through others."""
        groups: list[tuple[set[Symbol], set[Mention]]] = []
        for mention in mentions:
            symbols, members = set(self.meaning[mention]), {mention}
            for group in [each for each in groups if not each[0].isdisjoint(symbols)]:
                groups.remove(group)
                symbols |= group[0]
                members |= group[1]
            groups.append((symbols, members))
        order = {mention: number for number, mention in enumerate(mentions)}
        return [sorted(members, key=order.__getitem__) for _, members in groups]
