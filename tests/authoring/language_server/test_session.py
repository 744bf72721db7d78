"""The protocol: one whole session over standard input and output, and positions."""

import asyncio

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient

from cascade.authoring.language_server.positions import Positions
from cascade.errors import Place
from tests.command import CASCADE
from tests.small_domain import write


def span(line, start, end):
    return lsp.Range(lsp.Position(line, start), lsp.Position(line, end))


@pytest.mark.parametrize(("encoding", "start"), [("utf-8", 10), ("utf-16", 6), ("utf-32", 5)])
def test_positions_are_in_the_agreed_units(tmp_path, encoding, start):
    path = tmp_path.resolve() / "a.grammar"
    positions = Positions(encoding, {path: '\ufeff"😀" Name\r\n'})
    assert positions.range(Place(str(path), 1, 5, '"😀" Name')) == span(0, start, start + 4)
    assert positions.cursor(path, lsp.Position(0, start)) == (1, 5)
    assert positions.cursor(path, lsp.Position(0, 99)) == (1, 9)


def test_an_editor_session(tmp_path):
    folder = write(tmp_path / "my domain", "", {"other.grammar": "\ufeffclass Firm"})
    asyncio.run(asyncio.wait_for(session(folder.resolve()), 60))


async def session(folder):
    client, published = LanguageClient("test", "1"), asyncio.Queue()
    uri, other = ((folder / f"{name}.grammar").as_uri() for name in ("main", "other"))
    document = lsp.TextDocumentIdentifier(uri)

    @client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def _published(params):
        if params.uri == uri:
            published.put_nowait([(each.severity, each.range) for each in params.diagnostics])

    await client.start_io(*CASCADE, "lsp", "--stdio")
    try:
        await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
        client.initialized(lsp.InitializedParams())
        text = '# A\u2028comment\r\nlet firm = "😀" Frim\r\n'
        client.text_document_did_open(
            lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "cascade", 1, text))
        )
        assert await published.get() == [(lsp.DiagnosticSeverity.Error, span(1, 16, 20))]
        at = {"text_document": document, "position": lsp.Position(1, 17)}
        offered = await client.text_document_completion_async(lsp.CompletionParams(**at))
        [item] = [each for each in offered if each.label == "Firm"]
        assert item.text_edit.range == span(1, 16, 17)
        item = await client.completion_item_resolve_async(item)
        assert "class Firm" in item.documentation.value

        for number, name in enumerate(("Fi", "Fir", "Firm"), 2):
            change = lsp.TextDocumentContentChangeWholeDocument(text.replace("Frim", name))
            edited = lsp.VersionedTextDocumentIdentifier(version=number, uri=uri)
            client.text_document_did_change(lsp.DidChangeTextDocumentParams(edited, [change]))
        assert await published.get() == []
        assert await published.get() == [(lsp.DiagnosticSeverity.Warning, span(1, 4, 8))]

        declared, used = lsp.Location(other, span(0, 6, 10)), lsp.Location(uri, span(1, 16, 20))
        assert [*await client.text_document_definition_async(lsp.DefinitionParams(**at))] == [
            declared
        ]
        asked = lsp.ReferenceParams(lsp.ReferenceContext(include_declaration=False), **at)
        assert [*await client.text_document_references_async(asked)] == [used]
        shown = await client.text_document_hover_async(lsp.HoverParams(**at))
        assert "class Firm" in shown.contents.value
        [symbol] = await client.text_document_document_symbol_async(
            lsp.DocumentSymbolParams(document)
        )
        assert (symbol.name, symbol.range) == ("firm", span(1, 0, 20))
        edit = await client.text_document_rename_async(lsp.RenameParams(new_name="Bank", **at))
        assert {file: list(edits) for file, edits in edit.changes.items()} == {
            each.uri: [lsp.TextEdit(each.range, "Bank")] for each in (declared, used)
        }
        with pytest.raises(JsonRpcException, match="already a macro 'firm'"):
            await client.text_document_rename_async(lsp.RenameParams(new_name="firm", **at))
        client.text_document_did_close(lsp.DidCloseTextDocumentParams(document))
        assert await published.get() == []
        await client.shutdown_async(None)
    finally:
        client.exit(None)
        await client.stop()
