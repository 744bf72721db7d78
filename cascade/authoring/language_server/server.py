"""Answers an editor's requests, by the Language Server Protocol."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from cascade.authoring.language_server.checker import Checker
from cascade.authoring.language_server.completion import Completions, complete
from cascade.authoring.language_server.diagnostics import Diagnostic
from cascade.authoring.language_server.hover import describe, hover, statement_lines
from cascade.authoring.language_server.index import Index
from cascade.authoring.language_server.mentions import DECLARING, Mention, Role
from cascade.authoring.language_server.outline import Kind
from cascade.authoring.language_server.positions import Positions
from cascade.authoring.language_server.renaming import renamable, rename
from cascade.errors import InputError, Place
from cascade.language.nodes import Node

_ICONS = {
    Kind.TAG: "Class",
    Kind.FEATURE: "Enum",
    Kind.MACRO: "Constant",
    Kind.TYPE: "Struct",
    Kind.RULE: "Event",
    Kind.VIEW: "Interface",
    **dict.fromkeys((Kind.DEFINITION, Kind.GUARD, Kind.TABLE, Kind.FUNCTION), "Function"),
    **dict.fromkeys((Kind.SLOT, Kind.PART), "Field"),
    **dict.fromkeys((Kind.CAPTURE, Kind.PARAMETER, Kind.VARIABLE), "Variable"),
    **dict.fromkeys((Kind.BUILT_IN, Kind.KEYWORD), "Keyword"),
}
"""The protocol's name for each kind, both as a completion and in a file's outline."""
_IN_OUTLINE = (Role.DECLARATION, Role.NEW_TAG, Role.NEW_SLOT)
_Cursor = (
    lsp.HoverParams
    | lsp.DefinitionParams
    | lsp.ReferenceParams
    | lsp.PrepareRenameParams
    | lsp.RenameParams
)


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts are small, and pygls would break lines at characters that editors do not.
        super().__init__("cascade", version("cascade-ie"), lsp.TextDocumentSyncKind.Full)
        self.unsaved: dict[Path, str] = {}
        self.uris: dict[Path, str] = {}
        """The editor's own name for each open file, which may lead through a link."""
        self.checker = Checker(self.unsaved, self._publish)
        self.completions = Completions(1, [])
        """The last that were offered. An editor asks for their descriptions one by one."""

    @property
    def positions(self) -> Positions:
        agreed = self.workspace.position_encoding or lsp.PositionEncodingKind.Utf16
        return Positions(lsp.PositionEncodingKind(agreed).value, self.unsaved)

    def uri(self, path: Path) -> str:
        return self.uris.get(path) or path.as_uri()

    def open_file(self, uri: str) -> Path | None:
        path = _path(uri)
        return path if path in self.unsaved else None

    def index(self, uri: str) -> Index | None:
        """Made afresh, since a file can change on disk without the editor's saying so."""
        # The diagnostics report a domain whose files cannot be listed.
        with suppress(InputError):
            if path := self.open_file(uri):
                return Index(path, dict(self.unsaved))
        return None

    def name_at(self, params: _Cursor) -> tuple[Index, Mention] | None:
        if index := self.index(params.text_document.uri):
            mention = index.mention_at(*self.positions.cursor(index.path, params.position))
            return (index, mention) if mention else None
        return None

    def location(self, index: Index, mention: Mention) -> lsp.Location:
        return lsp.Location(self.uri(index.path_of(mention.place.file)), self.range(mention))

    def range(self, mention: Mention) -> lsp.Range:
        return self.positions.range(mention.place, len(mention.written))

    def _publish(self, path: Path, found: list[Diagnostic]) -> None:
        diagnostics = [
            lsp.Diagnostic(
                self.positions.range(problem.place or Place(str(path))),
                problem.message,
                lsp.DiagnosticSeverity.Error if is_error else lsp.DiagnosticSeverity.Warning,
                source="cascade",
            )
            for problem, is_error in found
        ]
        self.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(self.uri(path), diagnostics)
        )


def _path(uri: str) -> Path | None:
    name = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(name).resolve() if name else None


def _markdown(text: str) -> lsp.MarkupContent:
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, text)


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise JsonRpcException(error.message, lsp.LSPErrorCodes.RequestFailed) from None


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """A refusal is an answer, and pygls would log it with a traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], JsonRpcException))


logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_worth_logging)
server = Server()


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: lsp.DidOpenTextDocumentParams) -> None:
    if path := _path(params.text_document.uri):
        server.unsaved[path] = params.text_document.text
        server.uris[path] = params.text_document.uri
        server.checker.changed(path)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _edited(params: lsp.DidChangeTextDocumentParams) -> None:
    if (path := server.open_file(params.text_document.uri)) and params.content_changes:
        server.unsaved[path] = params.content_changes[-1].text
        server.checker.changed(path)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def _saved(params: lsp.DidSaveTextDocumentParams) -> None:
    if path := server.open_file(params.text_document.uri):
        server.checker.changed(path)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: lsp.DidCloseTextDocumentParams) -> None:
    if path := server.open_file(params.text_document.uri):
        del server.unsaved[path]
        server.checker.changed(path)


@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(params: lsp.DidChangeWatchedFilesParams) -> None:
    for path in filter(None, (_path(change.uri) for change in params.changes)):
        server.checker.changed(path)


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(params: lsp.DefinitionParams) -> list[lsp.Location]:
    if (index := server.index(params.text_document.uri)) is None:
        return []
    cursor = server.positions.cursor(index.path, params.position)
    if mention := index.mention_at(*cursor):
        return [server.location(index, each) for each in index.declarations(index.meaning[mention])]
    if file := index.file_named_at(*cursor):
        return [lsp.Location(server.uri(file), server.positions.range(Place(str(file))))]
    return []


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    if (found := server.name_at(params)) is None:
        return []
    index, mention = found
    return [
        server.location(index, each)
        for each in index.references(mention)
        if params.context.include_declaration or each.role not in DECLARING
    ]


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(params: lsp.HoverParams) -> lsp.Hover | None:
    if (found := server.name_at(params)) and (text := hover(*found)):
        return lsp.Hover(_markdown(text), server.range(found[1]))
    return None


@server.feature(
    lsp.TEXT_DOCUMENT_COMPLETION,
    lsp.CompletionOptions(trigger_characters=[".", "(", "[", "@"], resolve_provider=True),
)
def _completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    if (path := server.open_file(params.text_document.uri)) is None:
        return []
    line, column = server.positions.cursor(path, params.position)
    with _refusals():
        found = server.completions = complete(path, line, column, dict(server.unsaved))
    typed = server.positions.between(path, line, found.column, column)
    return [
        lsp.CompletionItem(
            text.strip(),
            kind=lsp.CompletionItemKind[_ICONS[symbol.kind]],
            detail=symbol.kind.value,
            sort_text=f"{rank}{text}",
            text_edit=lsp.TextEdit(typed, text),
        )
        for text, symbol, rank in found.items
    ]


@server.feature(lsp.COMPLETION_ITEM_RESOLVE)
def _described(item: lsp.CompletionItem) -> lsp.CompletionItem:
    _, offered, index = server.completions
    for text, symbol, _ in offered:
        if index and text.strip() == item.label and symbol.kind is not Kind.KEYWORD:
            item.documentation = _markdown(describe(index, [symbol]))
    return item


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _symbols(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    if (index := server.index(params.text_document.uri)) is None:
        return []
    lines = index.lines(index.path)
    return [each for node in index.statements() for each in _declared(index, node, lines)]


def _declared(index: Index, statement: Node, lines: list[str]) -> list[lsp.DocumentSymbol]:
    """A template holds its slots, and a feature its values."""
    names = [each for each in index.outline.mentions[statement] if each.role in _IN_OUTLINE]
    symbols = []
    for name in names:
        at = server.range(name)
        for kind, _, _ in index.meaning[name]:
            icon = lsp.SymbolKind[_ICONS[kind]]
            symbols.append(lsp.DocumentSymbol(name.written, icon, at, at, kind.value))
    if not symbols or (len(symbols) > 1 and names[0].role is not Role.DECLARATION):
        return symbols
    numbers = statement_lines(lines, statement)
    last = lines[numbers[-1] - 1]
    end = server.positions.range(Place(str(index.path), numbers[-1], 1, last), len(last)).end
    symbols[0].range = lsp.Range(lsp.Position(numbers[0] - 1, 0), end)
    symbols[0].children = symbols[1:]
    return symbols[:1]


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _can_rename(params: lsp.PrepareRenameParams) -> lsp.Range | None:
    if (found := server.name_at(params)) is None:
        return None
    with _refusals():
        renamable(*found)
    return server.range(found[1])


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    if (found := server.name_at(params)) is None:
        return None
    changes: dict[str, list[lsp.TextEdit]] = {}
    with _refusals():
        for mention in rename(*found, params.new_name):
            at = server.location(found[0], mention)
            changes.setdefault(at.uri, []).append(lsp.TextEdit(at.range, params.new_name))
    return lsp.WorkspaceEdit(changes)
